"""Tunes a neural baseline with Optuna: `python examples/optuna_search.py`.

Each trial is scored on the split `valid`, so that `test` stays unseen.
"""

from statistics import fmean

import optuna

from nesta_core.hooks import hookimpl
from nesta_registry import run

SETTINGS = {"policy": "text", "level": "easy", "episodes": 10, "max-steps": 20, "evaluate": "valid"}
EPISODES_PER_REPORT = 10


class EarlyStopping:
    """Tells Optuna the recent training score, and ends a trial that lags behind the others."""

    def __init__(self, trial):
        self.trial = trial
        self.scores = []

    @hookimpl
    def nesta_metrics(self, event, metrics):
        if event != "episode":
            return
        self.scores.append(metrics["score"])
        if len(self.scores) % EPISODES_PER_REPORT == 0:
            self.trial.report(fmean(self.scores[-EPISODES_PER_REPORT:]), len(self.scores))
            if self.trial.should_prune():
                raise optuna.TrialPruned


def objective(trial):
    options = {
        "policy.text.learning_rate": trial.suggest_float("learning_rate", 1e-4, 1e-1, log=True),
        "policy.text.width": trial.suggest_int("width", 16, 64, step=16),
    }
    return run(SETTINGS, options, watchers=[EarlyStopping(trial)]).result.splits["valid"].score


if __name__ == "__main__":
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=0),
        pruner=optuna.pruners.MedianPruner(n_startup_trials=2),
    )
    study.optimize(objective, n_trials=6)
    print(study.best_value, study.best_params)
