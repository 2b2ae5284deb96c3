"""The Python API. Names are imported on first use, so that listing plugins stays quick."""

from importlib import import_module
from typing import Any

_MODULES = {
    "Agent": "tools.agent",
    "Config": "config.settings",
    "Experiment": "runs.experiment",
    "Result": "runs.results",
    "Run": "runs.folder",
    "Session": "tools.play",
    "build": "runs.composition",
    "check_plugin": "discovery.conformance.checking",
    "diagnose": "tools.doctor",
    "check_rules": "tools.check",
    "explain": "tools.explain",
    "explain_loss": "tools.loss",
    "from_gymnasium": "environments.from_gymnasium",
    "load_agent": "tools.agent",
    "load_result": "runs.folder",
    "load_run": "runs.folder",
    "parse": "tools.parse",
    "new_plugin": "discovery.scaffolding.package",
    "report": "reports.report",
    "run": "runs.running",
    "show_plugin": "discovery.description",
    "sweep": "sweeps.running",
    "use_plugin": "discovery.catalog",
    "score_parser": "tools.parser_accuracy",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
