"""A result in plain text: the rules, what the checker found, and the scores."""

from tabulate import tabulate

from nesta_core.rules.syntax import parse_rules
from nesta_registry.runs.results import Result


def summary(result: Result) -> str:
    sections = [_rules(result), _faults(result), _scores(result), _conditions(result)]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _rules(result: Result) -> list[str]:
    if result.rules is None:
        return []
    rules = parse_rules(result.rules, "rules.lp")
    lines = ["Rules, by priority", *(f"{clause.priority:>4}  {clause}" for clause in rules.by_priority)]
    if not rules.clauses:
        lines.append("      None. If no training episode was rewarded, try more --episodes or --max-steps.")
    if rules.pruned:
        lines.append(f"Pruned: {', '.join(map(str, sorted(rules.pruned)))}")
    return lines


def _faults(result: Result) -> list[str]:
    return [
        f"Checker, {f'line {finding.line}' if finding.line else 'all rules'}: {finding.message}"
        for finding in result.findings
        if finding.severity == "fault"
    ]


def _scores(result: Result) -> list[str]:
    rows = [(name, len(s.games), s.score, s.steps, s.optimal_steps) for name, s in result.splits.items()]
    head = ["split", "games", "score", "steps", "optimal"]
    return [tabulate(rows, head, "plain", floatfmt=("", "", ".2f", ".1f", ".1f"), missingval="-")]


def _conditions(result: Result) -> list[str]:
    train = result.train
    engines = sorted({game.engine for split in result.splits.values() for game in split.games})
    conditions = [f"Knowledge: {', '.join(result.knowledge) or 'none'}.", f"Engine: {', '.join(engines)}."]
    if result.parser:
        conditions.append(f"Parser: {result.parser['backend']}.")
        if failed := result.parser.get("failed"):
            conditions.append(f"It failed on {failed} of {result.parser['sentences']} sentences.")
    trained = (
        f"Trained for {train.episodes} episodes: {train.steps} steps, "
        f"and {train.replay_steps} replayed by the pruner, in {train.seconds:.1f} s."
    )
    return [*([trained] if train.episodes else []), " ".join(conditions)]
