"""clingo's reading of the rules in the situations that were played, set against the policy's."""

from collections.abc import Iterator, Sequence

from nesta_core.facts import Args
from nesta_core.findings import Finding
from nesta_core.rules.model import Atom, Clause, Constraint, RuleSet, Term
from nesta_core.rules.predicates import definitions_for
from nesta_core.wording import counted
from nesta_plugins.checkers.moments import Moment, Reading, readings
from nesta_plugins.checkers.solver import Solver
from nesta_plugins.checkers.translation import Translation, variables_of


def agreement(
    steps: Sequence[Moment], translation: Translation, solver: Solver, most: int
) -> Iterator[Finding]:
    """Whether clingo and the policy agree on what fires, at up to `most` steps that are evenly spread."""
    rules, count = translation.rules, min(most, len(steps))
    sample = [steps[number * len(steps) // count] for number in range(count)]
    read = readings(sample, translation, range(len(rules.clauses)), (), solver)
    disputes = [dispute for reading in read if (dispute := _dispute(rules, reading))]
    compared = counted(count, "step")
    if count < len(steps):
        compared += f" that were compared, of {len(steps)} played"
    if disputes:
        clause, example = disputes[0]
        message = f"clingo and the policy disagree at {len(disputes)} of {compared}."
        yield Finding("fault", "agreement", message, clause.line, "observed", example)
    else:
        yield Finding("passed", "agreement", f"clingo and the policy agree at all {compared}.", 0, "observed")


def _dispute(rules: RuleSet, reading: Reading) -> tuple[Clause, str] | None:
    moment, fires, clauses = reading.moment, reading.fires, rules.clauses
    index_of = {id(clause): index for index, clause in enumerate(clauses)}
    claimed = {
        (index_of[id(clause)], rules.arguments(clause.head.template, command) or ())
        for command, clause, _ in moment.firing
    }
    if fires != claimed:
        index, args = min(fires ^ claimed)
        who = "clingo" if (index, args) in fires else "the policy"
        atom = Atom(clauses[index].head.predicate, args)
        return clauses[index], f"Only {who} finds that it fires for {atom} {moment}."
    if not fires or rules.choice == "sample":
        return None
    top = max(clauses[index].priority for index, _ in fires)
    leaders = [(clauses[index], args) for index, args in sorted(fires) if clauses[index].priority == top]
    if any(rules.arguments(clause.head.template, moment.command) == args for clause, args in leaders):
        return None
    clause, args = leaders[0]
    return (
        clause,
        f"It asks for {Atom(clause.head.predicate, args)}, but the policy plays otherwise {moment}.",
    )


def observed_properties(
    moments: Sequence[Moment], translation: Translation, properties: Sequence[int], solver: Solver
) -> Iterator[Finding]:
    """Whether each property is kept in every moment, the episodes' last situations included."""
    if not properties:
        return
    rules = translation.rules
    definitions = definitions_for([rules.constraints[index] for index in properties], rules)
    violations: dict[int, list[tuple[Moment, Args]]] = {index: [] for index in properties}
    for reading in readings(moments, translation, definitions, properties, solver):
        for index, args in reading.violates.items():
            violations[index].append((reading.moment, args))
    steps = counted(sum(not moment.is_final for moment in moments), "step")
    for index, broken in violations.items():
        yield _verdict(rules.constraints[index], broken, steps)


def _verdict(constraint: Constraint, violations: list[tuple[Moment, Args]], steps: str) -> Finding:
    if not violations:
        return Finding(
            "passed", "property", f"`{constraint}` is kept at all {steps}.", constraint.line, "observed"
        )
    moment, args = min(violations, key=lambda violation: violation[0].number)
    binding: dict[Term, Term] = dict(zip(variables_of(constraint.body), args, strict=True))
    literals = [str(literal.replaced(binding)) for literal in constraint.body]
    example = f"It is broken {moment}: {' and '.join(literals)}."
    if not moment.is_final and (clause := moment.clause):
        example += f" Line {clause.line} chose the command."
    message = f"`{constraint}` is broken {counted(len(violations), 'time')} in {steps}."
    return Finding("fault", "property", message, constraint.line, "observed", example)
