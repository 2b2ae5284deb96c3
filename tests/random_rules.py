"""Random rule sets and situations over a small vocabulary, and a way to write situations briefly."""

from itertools import product

from hypothesis import strategies as st

from nesta_core.episodes import Situation
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation, Template
from nesta_core.rules.model import ANY_COMMAND, COMPARISONS, Atom, Clause, Literal, RuleSet, Variable

THINGS = ("10", 'café \\ "no. 1"', "9")
FACTS = (Template("p", 1), Template("p", 2), Template("q", 1), Template("r", 2), Template("flag", 0))
DERIVED = (Template("first", 1), Template("second", 2))
VERBS = (Template("wait", 0), Template("get", 1), Template("get", 2))
SIGNS = tuple(Template(sign, 2) for sign in COMPARISONS)
VARIABLES = tuple(map(Variable, "XYZ"))


def situation(facts=(), commands=(), history=(), description="", score=0.0, won=False):
    """Facts are tuples such as ("p", "box") or ("p", "box", 0.4), and commands are text."""
    graded = [fact if isinstance(fact[-1], float) else (*fact, 1.0) for fact in facts]
    known = Facts(Fact(predicate, tuple(args), truth) for predicate, *args, truth in graded)
    admissible = tuple(map(Command.parse, commands))
    observation = Observation("", description, "", "", "", admissible, score, won, won)
    return Situation(observation, known, {"text": known}, tuple(map(Command.parse, history)))


@st.composite
def atoms(draw, templates, terms):
    verb, arity = draw(st.sampled_from(templates))
    return Atom(verb, tuple(draw(st.sampled_from(terms)) for _ in range(arity)))


@st.composite
def clauses(draw, heads=VERBS, usable=FACTS, weighted=True):
    """A safe clause: what is negated, compared or derived is bound elsewhere."""
    terms = (*VARIABLES, *VARIABLES, THINGS[1])
    positive = draw(st.lists(atoms(usable, terms), max_size=3))
    bound = {variable for atom in positive for variable in atom.variables}
    head = draw(atoms(heads, terms if heads[0] in VERBS else (*sorted(bound), THINGS[0])))
    known = (*sorted(bound | head.variables), THINGS[0])
    negative = draw(st.lists(atoms((*usable, *SIGNS), known), max_size=2))
    equal = draw(st.lists(atoms(SIGNS, known), max_size=draw(st.sampled_from([0, 0, 1]))))
    numbers = st.sampled_from([1.0, 1.0, 0.25, 0.5, 2.0] if weighted else [1.0])
    body = [Literal(atom, False, draw(numbers)) for atom in positive + equal]
    body += [Literal(atom, True, draw(numbers)) for atom in negative]
    return Clause(head, tuple(draw(st.permutations(body))), draw(st.integers(0, 2)), draw(numbers))


@st.composite
def rule_sets(draw):
    """Actions over two layers of derived predicates. A definition that nothing uses is left out."""
    actions = draw(st.lists(clauses((*VERBS, ANY_COMMAND), FACTS + DERIVED), min_size=1, max_size=4))
    kept = list(actions)
    for layer in (1, 0):
        if any(literal.atom.template == DERIVED[layer] for clause in kept for literal in clause.body):
            kept += draw(st.lists(clauses([DERIVED[layer]], FACTS + DERIVED[:layer]), min_size=1, max_size=2))
    return RuleSet(tuple(kept))


@st.composite
def situations(draw):
    """Every command is admissible, and each possible fact has a random truth."""
    rng = draw(st.randoms(use_true_random=True))
    facts = Facts(
        Fact(verb, args, rng.choice([0, 0, 0, 0.25, 0.5, 0.75, 1, 1]))
        for verb, arity in FACTS
        for args in product(THINGS, repeat=arity)
    )
    commands = tuple(
        Command(" ".join([verb, *args]), verb, args)
        for verb, arity in VERBS
        for args in product(THINGS, repeat=arity)
    )
    history = tuple(rng.choices(commands, k=6))
    return Situation(Observation("", "", "", "", "", commands, 0.0), facts, {"text": facts}, history)
