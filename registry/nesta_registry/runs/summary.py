"""A result in plain text: the rules, what the checker found, and the scores."""

from tabulate import tabulate

from nesta_core.rules.syntax import format_clause, parse_rules
from nesta_core.wording import counted
from nesta_registry.runs.results import Result, TrainResult


def summary(result: Result) -> str:
    sections = [_rules(result), _findings(result), _scores(result), _conditions(result)]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _rules(result: Result) -> list[str]:
    if result.rules is None:
        return []
    rules = parse_rules(result.rules, "rules.lp")
    lines = [
        "Rules, by priority",
        *(f"{clause.priority:>4}  {format_clause(clause)}" for clause in rules.by_priority),
    ]
    if not rules.clauses:
        lines.append("      None. If no training episode was rewarded, try more --episodes or --max-steps.")
    if rules.pruned:
        lines.append(f"Pruned: {', '.join(map(str, sorted(rules.pruned)))}")
    return lines


def _findings(result: Result) -> list[str]:
    labels = {"fault": "Checker", "warning": "Checker's warning"}
    return [
        f"{labels[found.severity]}, {f'line {found.line}' if found.line else 'all rules'}: {found.message}"
        for found in result.findings
        if found.severity in labels
    ]


def _scores(result: Result) -> list[str]:
    splits = result.splits
    columns: dict[str, tuple[str, list[object]]] = {
        "split": ("", [*splits]),
        "games": ("", [len(split.games) for split in splits.values()]),
        "score": (".2f", [split.score for split in splits.values()]),
        "points": (".1f", [split.points for split in splits.values()]),
        "won": (".2f", [split.won for split in splits.values()]),
        "steps": (".1f", [split.steps for split in splits.values()]),
        "optimal": (".1f", [split.optimal_steps for split in splits.values()]),
    }
    if all(split.score is not None for split in splits.values()):
        del columns["points"]
    table = {heading: values for heading, (_, values) in columns.items()}
    formats = [number_format for number_format, _ in columns.values()]
    lines = [tabulate(table, "keys", "plain", floatfmt=formats, missingval="-")]
    if "train" in splits and result.train.games:
        lines.append("The agent was trained on the games of 'train', so that row says nothing of new games.")
    return lines


def _training(train: TrainResult) -> list[str]:
    if not (train.episodes or train.demonstrations):
        return []
    played = f"for {counted(train.episodes, 'episode')}"
    steps = f"{train.steps} steps"
    if train.demonstrations:
        played = f"on {counted(train.demonstrations, 'demonstration')} and {played}"
        steps += f" ({train.demonstration_steps} demonstrated)"
    return [f"Trained {played}: {steps} and {train.replay_steps} replayed steps, in {train.seconds:.1f} s."]


def _conditions(result: Result) -> list[str]:
    engines = sorted({game.engine for split in result.splits.values() for game in split.games})
    conditions = [f"Knowledge: {', '.join(result.knowledge) or 'none'}.", f"Engine: {', '.join(engines)}."]
    if result.device == "cuda":
        conditions.append("Device: cuda.")
    if result.parser:
        conditions.append(f"Parser: {result.parser['backend']}.")
        if failed := result.parser.get("failed"):
            conditions.append(f"It failed on {failed} of {result.parser['sentences']} sentences.")
    usage = ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in result.usage.items())
    return [*_training(result.train), *([f"Usage: {usage}."] if usage else []), " ".join(conditions)]
