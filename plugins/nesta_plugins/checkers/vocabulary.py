"""Which of the rules' predicates are facts, which are commands, and which nothing supplies."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from nesta_core.episodes import Episode, Situation
from nesta_core.errors import nearest
from nesta_core.findings import Finding
from nesta_core.observation import Template
from nesta_core.rules.model import ANY_COMMAND, Clause, Constraint, RuleSet
from nesta_core.rules.predicates import is_declared, templates_in

_SLIP = 0.8
"""How alike two names must be for one to count as a slip of the pen for the other."""


class Vocabulary:
    def __init__(self, rules: RuleSet, episodes: Sequence[Episode], declared: frozenset[Template]) -> None:
        self.rules = rules
        self.derived = rules.derived
        situations = [situation for episode in episodes for situation in episode.situations]
        offered = {command for situation in situations for command in situation.observation.commands}
        self.things = {name for command in offered for name in command.args}
        any_command = set() if rules.command_is_verb else {ANY_COMMAND}
        self._offered = {command.template for command in offered}
        self.admissible = self._offered | any_command
        self._attested = self.admissible | rules.commands
        self.facts = {*declared, *rules.predicates}
        """What components supply, as far as it is known."""
        for used in templates_in([*rules.clauses, *rules.constraints]):
            if is_declared(used, self.facts) or _occurs(used, situations):
                self.facts.add(used)
        self._heads = {clause.head.template for clause in rules.clauses} - self.derived
        self.commands = (self._heads | self._attested | rules.pruned) - declared - self.derived
        """What a property reads as a command. Text can give a stray fact of the same name."""
        self._guessed = {t for constraint in rules.constraints if (t := self._likely_command(constraint))}
        self.commands |= self._guessed

    def findings(self) -> Iterator[Finding]:
        for clause in self.rules.clauses:
            yield from self._unknown(clause, self.facts | self.derived)
            if (head := clause.head.template) not in self.derived:
                yield from self._misspelt(head, clause.line)
            elif head in self.admissible:
                why = "since a clause's body uses it, which makes it a derived predicate"
                message = f"The command {head} is never played by this clause, {why}. Remove that use."
                yield Finding("fault", "command-in-body", message, clause.line, "observed")
        for template in sorted(self.rules.pruned):
            yield from self._misspelt(template, self.rules.lines.get("pruned", 0))
        for constraint in self.rules.constraints:
            yield from self.faults_of(constraint)
            for guess in () if self._offered else self._guessed.intersection(templates_in([constraint])):
                message = f"{guess} is no known fact and heads no clause. It is read as a command."
                yield Finding("note", "unknown-command", message, constraint.line)

    def faults_of(self, constraint: Constraint) -> list[Finding]:
        """Why a property cannot mean what its author meant."""
        faults = list(self._unknown(constraint, self.facts | self.derived | self.commands))
        literals = [literal for literal in constraint.body if literal.atom.template in self.commands]
        commands = sorted({literal.atom.template for literal in literals})
        for command in commands:
            if self._offered and command in self._guessed:
                faults.append(self._unknown_command(command, self._closest(command), constraint.line))
            else:
                faults += self._misspelt(command, constraint.line)
        if len(commands) > 1 and not all(literal.negated for literal in literals):
            message = (
                f"{' and '.join(map(str, commands))} are read as commands, and only one is played at a step. "
                "If one is meant as a derived predicate, write its body here instead."
            )
            faults.append(Finding("fault", "two-commands", message, constraint.line))
        return faults

    def nearest_command(self, template: Template) -> Template | None:
        """The command of the games that this one resembles, if any."""
        return _slip_for(template, self._offered)

    def _misspelt(self, template: Template, line: int) -> Iterator[Finding]:
        """A command that no game offers is a fault if it is one slip away from a command that is known.

        Games may lack a command that is right for others, so a looser likeness is not enough.
        """
        if template in self._attested:
            return
        for known in sorted(self._attested):
            misspelt = known.arity == template.arity and _one_edit_apart(template.verb.lower(), known.verb)
            # A file that also has the verb in the games' form means to cover both forms.
            miscounted = known.verb == template.verb and known not in self._heads | self.rules.pruned
            if misspelt or miscounted:
                yield self._unknown_command(template, known, line)
                return

    def _unknown_command(self, template: Template, known: Template, line: int) -> Finding:
        why = "these games never offer it" if self._offered else "the header does not list it"
        message = (
            f"Unknown command {template}: {why}. Did you mean {known}? "
            "If it is right for other games, list it after '%! commands'."
        )
        return Finding("fault", "unknown-command", message, line, "observed" if self._offered else "proved")

    def _closest(self, template: Template) -> Template:
        """The offered command that is nearest, however far, of those with as many arguments if any has."""
        choices = {t for t in self._offered if t.arity == template.arity} or self._offered
        return self.nearest_command(template) or _slip_for(template, choices, cutoff=0) or min(choices)

    def _likely_command(self, constraint: Constraint) -> Template | None:
        """The one strange predicate of a property with no command, as in `:- verb(X).`"""
        used, known = set(templates_in([constraint])), self.facts | self.derived | self.commands
        strange = used - known
        if len(strange) != 1 or used & self.commands:
            return None
        template = strange.pop()
        return None if _slip_for(template, known) else template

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


def _slip_for(template: Template, known: Collection[Template], cutoff: float = _SLIP) -> Template | None:
    """The known template that this one is most likely a misspelling of."""
    by_name = {other.verb: other for other in sorted(known, key=lambda t: (t.arity == template.arity, t))}
    close = get_close_matches(template.verb.lower(), list(by_name), n=1, cutoff=cutoff)
    return by_name[close[0]] if close else None


def _one_edit_apart(first: str, second: str) -> bool:
    """Whether at most one letter is added, dropped or changed, or two neighbours are swapped."""
    same = 0
    while same < len(first) and first[same] == second[same : same + 1]:
        same += 1
    a, b = first[same:], second[same:]
    return a[1:] in (b[1:], b) or a == b[1:] or a == b[:2][::-1] + b[2:]
