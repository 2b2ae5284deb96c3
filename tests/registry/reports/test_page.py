"""The page, used as a reader would use it. One sweep and one browser of each kind serve every test."""

import io
import re

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import browsers
from nesta_registry import report, sweep

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
VARIANTS = {
    "bold": {
        "told.rules": "climb(X). %! priority 2\nwait. %! priority 1\njump.",
        "told.odd": 'jump :- icy("rock").',
    },
    "twin": {"told.rules": "climb(X). %! priority 7\njump. %! priority 5\nwait."},
    "wary": {"told.rules": "climb(X) :- firm(X). %! bias 0.9 weights 0.75"},
    "timid": {"told.rules": 'wait :- icy("rock").', "cliffs.games": 25},
    HOSTILE: {"policy": "gazer", "max-steps": 230},
}


@pytest.fixture(scope="module")
def address(cliffs, tmp_path_factory):
    grid = {"seed": [0, 1], "level": ["dry", "wet"], "variant": VARIANTS}
    ended = sweep({"base": cliffs, "grid": grid}, tmp_path_factory.mktemp("page") / "sweep", jobs=1)
    assert not ended.failed, ended
    return report(ended).save()[0].as_uri()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    with getattr(browsers, request.param)() as started:
        yield started


class Reader:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def one(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector):
        return self.one(selector).text

    def choose(self, selector, words):
        options = Select(self.one(selector)).options
        next(option for option in options if words in option.get_attribute("textContent")).click()

    def press(self, key):
        ActionChains(self.browser).send_keys(key).perform()

    def box(self, selector):
        return self.browser.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.one(selector)
        )


@pytest.fixture
def page(browser, address):
    browsers.resize(browser, 1280, 800)
    browser.get(address)
    return Reader(browser)


def card(variant):
    return f'.rules[data-variant="{variant}"][data-games="dry"]'


def test_a_reader_steps_through_an_episode(page):
    page.choose("#run", "wary")
    assert page.text("#position").startswith("Step 1 of") and "Ledge 0" in page.text("#seen")
    assert "THE RULE THAT FIRED" in page.text("#why") and 'firm("rock")' in page.text("#why")
    assert "bias 0.90 weights 0.75" in page.text("#why")
    assert "firm(rock)" in page.text("#facts")
    assert "FACTS FROM KNOWLEDGE (0)\nIt gave none." in page.text("#facts")
    page.one("#next").click()
    page.one("#next").click()
    assert page.text("#position").startswith("Step 3 of") and "firm(rock)" not in page.text("#facts")
    assert "NO RULE FIRED; THE NEAREST" in page.text("#why")


def test_a_step_with_no_rule_says_how_its_command_was_picked(page):
    page.choose("#run", "timid")
    assert "NO RULE FIRED\n" in page.text("#why") and "least played" in page.text("#why")
    page.choose("#run", HOSTILE)
    assert "The policy 'gazer' chose it" in page.text("#why")
    assert "reads no facts" in page.text("#facts")


def test_an_ending_says_why_and_a_long_episode_says_what_is_left_out(page):
    endings = {"bold": "The game was won.", "timid": "ended without a win", HOSTILE: "step limit"}
    for variant, words in endings.items():
        assert not page.text("#cut")
        page.choose("#run", variant)
        page.one("#steps li:last-child button").click()
        assert words in page.text("#why") and page.text("#position").startswith("The end")
    assert "the first 200 of this episode's 230 steps" in page.text("#cut")


def test_the_arrow_keys_work_wherever_the_focus_is_and_a_reload_keeps_the_step(page):
    page.press(Keys.RIGHT)
    assert page.text("#position").startswith("Step 2 of")
    page.choose("#run", "twin")
    page.choose("#game", "test-low")
    page.browser.execute_script("arguments[0].focus()", page.one("#run"))
    for key in (Keys.RIGHT, Keys.RIGHT, Keys.LEFT):
        page.press(key)
    page.one('nav a[href="#rules"]').click()
    page.browser.refresh()
    assert page.text("#position").startswith("Step 2 of 2")
    assert "twin" in page.text("#run :checked") and "test-low" in page.text("#game :checked")


def test_a_phone_keeps_the_row_names_and_the_rule_in_sight(page):
    browsers.resize(page.browser, 390, 700)
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 390
    name, score = "#scores tr.c1 th", "#scores tr.c1 td"
    before = page.box(name)["left"]
    page.browser.execute_script("arguments[0].scrollLeft = 1000", page.one("#results .scroll"))
    assert page.box(score)["left"] < 0 and page.box(name)["left"] == pytest.approx(before, abs=1)
    page.one("#next").click()
    assert 0 < page.box("#why .clause")["bottom"] - page.box("#next")["top"] < 250


def test_rules_show_their_weights_their_differences_and_each_seed(page):
    assert re.search(r"firm\(X\)\s×0\.75\. bias\s0\.9", page.text(card("wary")))
    assert "Training loss" in page.text(card("wary")) and page.all(f"{card('wary')} .curve")
    assert "not in bold, seed 0" in page.text(f"{card('wary')} .added")
    assert re.search(r"climb\(X\)\.\s+only in bold", page.text(f"{card('wary')} .absent"))
    moved = [row.text for row in page.all(f"{card('twin')} .moved code")]
    assert moved == ["jump.", "wait."], "climb is only numbered differently"
    assert "icy" not in page.text(card("bold"))
    page.choose(f"{card('bold')} select", "seed 1")
    assert re.search(r'icy\("rock"\)\.\s+1 of 2', page.text(card("bold")))
    page.choose("#reference", "twin")
    assert "ranked otherwise in twin, seed 1: priority 5" in page.text(card("bold"))
    assert "bold" not in page.text(card("twin"))


def test_curves_that_coincide_are_all_seen(page):
    chart = page.one("#learning figure svg")
    assert chart.size["width"] > 500
    picture = Image.open(io.BytesIO(chart.screenshot_as_png)).convert("RGB")
    pixels = {colour: count for count, colour in picture.getcolors(picture.width * picture.height)}
    for variant in ("c0", "c1", "c2"):
        stroke = page.one(f"#learning .{variant} .curve").value_of_css_property("stroke")
        assert pixels.get(tuple(map(int, re.findall(r"\d+", stroke))), 0) > 100
    assert "1.00 after 18 steps and 0 replayed" in page.text("#learning")
    assert page.all("#learning circle.ring")


def test_the_list_of_episodes_starts_at_the_worst_and_says_how_many_it_holds(page):
    page.choose("#run", "timid")
    options = [option.get_attribute("textContent") for option in page.all("#game option")]
    assert f"test: {len(options)} of 50 episodes" in page.text("#kept") and len(options) < 50
    assert "lost, score 0.25" in options[0] and "lost, score 0.50" in options[-1]


def test_attention_is_shown_by_step_and_by_template(page):
    page.choose("#run", HOSTILE)
    assert "ATTENTION TO THE STATE GRAPH" in page.text("#why")
    assert re.search(r"wait/0\s+0\.250\s+0\.750", page.text("#relevance"))


def test_recorded_text_stays_text_and_nothing_is_fetched(page):
    page.choose("#run", HOSTILE)
    assert all(HOSTILE in page.text(part) for part in ("#why", "#seen", "#scores"))
    assert not page.all("img")
    assert page.browser.execute_script("return performance.getEntriesByType('resource').length") == 0
