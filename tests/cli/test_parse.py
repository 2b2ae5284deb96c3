import json

import pytest
from click.testing import CliRunner

from nesta_cli.main import main


def nesta_parse(*arguments):
    return CliRunner().invoke(main, ["parse", *map(str, arguments)])


@pytest.mark.parametrize("parser", ["amr", "spacy"])
def test_json_has_the_facts(parser):
    text = "You are carrying a wet tissue. There is an apple on the table."
    printed = json.loads(nesta_parse(text, "--parser", parser, "--json").stdout)
    assert printed["facts"] == [
        ["kind", "wet tissue", "tissue"],
        ["attribute", "wet tissue", "wet"],
        ["carry", "wet tissue"],
        ["be_located_at", "apple", "table"],
    ]


def test_plain_output_shows_the_graph_and_then_the_facts():
    output = nesta_parse("You hold a diced carrot.", "--name", "carrot").stdout
    assert "(h / hold-01" in output
    assert output.endswith("diced(carrot)\nattribute(carrot, diced)\ncarry(carrot)\n")


def test_scoring_on_games(shared_data, tmp_path):
    (tmp_path / "train").symlink_to(shared_data / "twc" / "hard" / "train")
    games = ["--games", tmp_path, "--max-steps", 15]
    printed = json.loads(nesta_parse(*games, "--json").stdout)
    train = printed["splits"]["train"]
    assert train["f1"] >= 0.99 and train["f1_with_unstated"] < train["f1"]
    assert {"be_located_at", "carry", "closed", "direction", "opened"} <= set(train["predicates"])


@pytest.mark.parametrize("arguments", [(), ("Hello.", "--suite", "coin")])
def test_it_needs_a_text_or_games_and_not_both(arguments):
    result = nesta_parse(*arguments)
    assert result.exit_code == 2 and "either a text" in result.stderr
