"""The Python API. Names are imported on first use, so that listing plugins stays quick."""

lazy from nesta_registry.config.settings import Config
lazy from nesta_registry.discovery.catalog import use_plugin
lazy from nesta_registry.discovery.conformance.checking import check_plugin
lazy from nesta_registry.discovery.description import show_plugin
lazy from nesta_registry.discovery.scaffolding.package import new_plugin
lazy from nesta_registry.environments.from_gymnasium import from_gymnasium
lazy from nesta_registry.reports.report import report
lazy from nesta_registry.runs.composition import build
lazy from nesta_registry.runs.experiment import Experiment
lazy from nesta_registry.runs.folder import Run, load_result, load_run
lazy from nesta_registry.runs.results import Result
lazy from nesta_registry.runs.running import run
lazy from nesta_registry.sweeps.running import sweep
lazy from nesta_registry.tools.agent import Agent, load_agent
lazy from nesta_registry.tools.check import check_rules
lazy from nesta_registry.tools.doctor import diagnose
lazy from nesta_registry.tools.explain import explain
lazy from nesta_registry.tools.loss import explain_loss
lazy from nesta_registry.tools.parse import parse
lazy from nesta_registry.tools.parser_accuracy import score_parser
lazy from nesta_registry.tools.play import Session

__all__ = [
    "Agent",
    "Config",
    "Experiment",
    "Result",
    "Run",
    "Session",
    "build",
    "check_plugin",
    "check_rules",
    "diagnose",
    "explain",
    "explain_loss",
    "from_gymnasium",
    "load_agent",
    "load_result",
    "load_run",
    "new_plugin",
    "parse",
    "report",
    "run",
    "score_parser",
    "show_plugin",
    "sweep",
    "use_plugin",
]
