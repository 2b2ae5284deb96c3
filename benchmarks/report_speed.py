"""Times a report on a large folder, which it makes of copies of one run under other seeds and settings.

nesta run --set household.games=100 --out big
python benchmarks/report_speed.py big
"""

import json
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from nesta_registry.reports.report import report


def copy_run(run: Path, root: Path, variants: int, seeds: int) -> None:
    result = json.loads((run / "result.json").read_text("utf-8"))
    for variant, seed in product(range(variants), range(seeds)):
        folder = root / f"{variant}-{seed}"
        folder.mkdir()
        config = result["config"] | {"episodes": variant + 1, "seed": seed}
        (folder / "result.json").write_text(json.dumps(result | {"config": config}, indent=2), "utf-8")
        (folder / "transcripts.jsonl").symlink_to(run.resolve() / "transcripts.jsonl")


@click.command(help=__doc__)
@click.argument("run", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--variants", default=60, show_default=True)
@click.option("--seeds", default=5, show_default=True)
def main(run: Path, variants: int, seeds: int) -> None:
    with TemporaryDirectory() as scratch:
        copy_run(run, Path(scratch), variants, seeds)
        started = time.process_time()
        made = report(scratch)
        str(made)
        compared = time.process_time()
        page, *_ = made.save()
        saved = time.process_time()
        click.echo(f"{variants * seeds} runs. CPU seconds: {compared - started:.1f} to compare, ", nl=False)
        click.echo(f"{saved - compared:.1f} to save. The page has {page.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
