"""Logs each run to MLflow: `nesta run --plugin examples/mlflow_logger.py`.

MLflow's own variables, such as `MLFLOW_TRACKING_URI`, say where the logs go.
"""

import mlflow

from nesta_core.hooks import hookimpl


@hookimpl
def nesta_run_started(run):
    mlflow.start_run(run_name=run.name)
    settings = {key: value for key, value in run.config.items() if key != "set"}
    mlflow.log_params(settings | run.config["set"])


@hookimpl
def nesta_metrics(event, step, metrics):
    mlflow.log_metrics({f"{event}/{name}": value for name, value in metrics.items()}, step=step)


@hookimpl
def nesta_run_ended(error):
    mlflow.end_run("FAILED" if error else "FINISHED")
