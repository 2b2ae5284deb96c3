"""Makes the docs' picture of the report's page from a sweep's folder. It needs Chromium and its driver.

python benchmarks/report_picture.py runs/results/ablations
"""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from nesta_core.errors import NestaError
from nesta_core.files import staged
from nesta_registry.reports.report import report

ROOT = Path(__file__).resolve().parents[1]
PATH = click.Path(path_type=Path)
WIDTH = 1360
# The whole page is too long for a picture. This keeps the scores, two curves, two rule sets and the episode.
EXCERPT = """<style>
* { scrollbar-width: none }
#results > :nth-child(n + 4), #learning > :nth-child(n + 4), #learning h3, #relevance,
#learning figure:nth-child(n + 3), .rules:nth-child(n + 3), .rules figure, #rules > .note { display: none }
</style>"""


@click.command(help=__doc__)
@click.argument("folder", type=PATH)
@click.option("--out", type=PATH, default=ROOT / "docs" / "report.png", help="[default: docs/report.png]")
@click.option("--run", default=1, show_default=True, help="Whose episode to show, in the page's order.")
@click.option("--step", default=2, show_default=True, help="The step of that episode to show.")
def main(folder: Path, out: Path, run: int, step: int) -> None:
    browsers = runpy.run_path(str(ROOT / "tests" / "browsers.py"))
    try:
        html = report(folder).html()
    except NestaError as error:
        raise click.ClickException(str(error)) from error
    with TemporaryDirectory() as scratch, browsers["chromium"]() as browser, staged(out) as draft:
        page = Path(scratch, "page.html")
        page.write_text(html + EXCERPT, encoding="utf-8")
        browsers["resize"](browser, WIDTH, 800)
        browser.get(f"{page.as_uri()}?run={run}&step={step}")
        browsers["resize"](browser, WIDTH, browser.execute_script("return document.body.scrollHeight"))
        draft.write_bytes(browser.get_screenshot_as_png())
    click.echo(f"Saved {out}")


if __name__ == "__main__":
    main()
