"""Which of the rules' predicates are facts, which are commands, and which nothing supplies."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from nesta_core.episodes import Episode, Situation
from nesta_core.errors import nearest
from nesta_core.findings import Finding
from nesta_core.observation import Template
from nesta_core.rules.model import ANY_COMMAND, Clause, Constraint, RuleSet, quote
from nesta_core.rules.predicates import is_declared, templates_in

_SLIP = 0.8
"""How alike two names must be for one to count as a slip of the pen for the other."""


class Vocabulary:
    def __init__(self, rules: RuleSet, episodes: Sequence[Episode], declared: frozenset[Template]) -> None:
        self.rules = rules
        self.derived = rules.derived
        situations = [situation for episode in episodes for situation in episode.situations]
        offered = {command for situation in situations for command in situation.observation.commands}
        self.admissible = {command.template for command in offered}
        if offered and not rules.command_is_verb:
            self.admissible.add(ANY_COMMAND)
        self._things = {name for command in offered for name in command.args}
        self.facts = {*declared, *rules.predicates}
        """What components supply, as far as it is known."""
        for used in templates_in([*rules.clauses, *rules.constraints]):
            if is_declared(used, self.facts) or _occurs(used, situations):
                self.facts.add(used)
        heads = {clause.head.template for clause in rules.clauses} - self.derived
        self.commands = (heads | self.admissible | rules.pruned) - declared - self.derived
        """What a property reads as a command. Text can give a stray fact of the same name."""
        self._guessed = {t for constraint in rules.constraints if (t := self._likely_command(constraint))}
        self.commands |= self._guessed

    def findings(self) -> Iterator[Finding]:
        for clause in self.rules.clauses:
            yield from self._unknown(clause, self.facts | self.derived)
            yield from self._misspelt_names(clause)
            if (head := clause.head.template) in self.derived & self.admissible:
                why = "since a clause's body uses it, which makes it a derived predicate"
                message = f"The command {head} is never played by this clause, {why}. Remove that use."
                yield Finding("fault", "command-in-body", message, clause.line, "observed")
        for constraint in self.rules.constraints:
            yield from self.faults_of(constraint)
            for guess in self._guessed.intersection(templates_in([constraint])):
                message = f"{guess} is no known fact and heads no clause. It is read as a command."
                yield Finding("note", "unknown-command", message, constraint.line)

    def faults_of(self, constraint: Constraint) -> list[Finding]:
        """Why a property cannot mean what its author meant."""
        faults = list(self._unknown(constraint, self.facts | self.derived | self.commands))
        literals = [literal for literal in constraint.body if literal.atom.template in self.commands]
        commands = sorted({str(literal.atom.template) for literal in literals})
        if len(commands) > 1 and not all(literal.negated for literal in literals):
            message = (
                f"{' and '.join(commands)} are read as commands, and only one is played at a step. "
                "If one is meant as a derived predicate, write its body here instead."
            )
            faults.append(Finding("fault", "two-commands", message, constraint.line))
        return faults

    def _likely_command(self, constraint: Constraint) -> Template | None:
        """The one strange predicate of a property with no command, as in `:- verb(X).`"""
        used, known = set(templates_in([constraint])), self.facts | self.derived | self.commands
        strange = used - known
        if len(strange) != 1 or used & self.commands:
            return None
        template = strange.pop()
        return None if slip_for(template, known) else template

    def _misspelt_names(self, clause: Clause) -> Iterator[Finding]:
        for name in sorted(clause.names - self._things):
            for thing in sorted(self._things):
                if _loosely(thing) == _loosely(name):
                    message = f"Names match exactly, and the games write {quote(name)} as {quote(thing)}."
                    yield Finding("note", "spelling", message, clause.line, "observed")

    def _unknown(self, rule: Clause | Constraint, known: set[Template]) -> Iterator[Finding]:
        for template in templates_in([rule]):
            if template not in known:
                match = nearest(str(template), sorted(map(str, known)))
                hint = f"Did you mean {match}?" if match else f"Known: {', '.join(map(str, sorted(known)))}."
                message = f"Unknown predicate {template}: no component declares it. {hint}"
                yield Finding("fault", "unknown-predicate", message, rule.line)


def _occurs(template: Template, situations: Sequence[Situation]) -> bool:
    tables = (situation.facts.tables.get(template.verb, ()) for situation in situations)
    return any(len(args) == template.arity for table in tables for args in table)


def _loosely(name: str) -> str:
    return name.lower().replace("_", " ")


def slip_for(template: Template, known: Collection[Template]) -> Template | None:
    """The known template that this one is most likely a misspelling of."""
    by_name = {other.verb: other for other in sorted(known, key=lambda t: (t.arity == template.arity, t))}
    close = get_close_matches(template.verb.lower(), list(by_name), n=1, cutoff=_SLIP)
    return by_name[close[0]] if close else None
