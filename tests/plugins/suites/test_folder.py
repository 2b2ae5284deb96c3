import json

import pytest

from nesta_core.errors import NestaError
from nesta_plugins.suites.folder import Folder

GAME = json.dumps({"world": [], "infos": [], "quests": []})


@pytest.fixture
def read(tmp_path, files):
    def read(tree):
        for name, text in tree.items():
            path = tmp_path / "my gämes" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return Folder(path=tmp_path / "my gämes").splits(files)

    return read


def names(splits):
    return [(split, [game.name for game in games]) for split, games in splits.items()]


def test_every_folder_of_games_is_a_split(read):
    tree = {
        "extra/d.json": GAME,
        "test/c.JSON": "\ufeff" + GAME,
        "Train/b.json": GAME,
        "Train/a.json": GAME,
        "Train/a.ulx": "",
        "Train/._a.json": "",
        "Train/entities.txt": "",
        "results/result.json": "{}",
        "config.json": "{}",
    }
    assert names(read(tree)) == [("train", ["a", "b"]), ("test", ["c"]), ("extra", ["d"])]


def test_loose_games_are_one_split_to_evaluate(read, tmp_path, files):
    assert names(read({"a.json": GAME, "train/b.json": GAME})) == [("train", ["b"]), ("my gämes", ["a"])]
    assert names(Folder(path=tmp_path / "my gämes" / "train").splits(files)) == [("games", ["b"])]


def test_games_are_found_at_any_depth(read, tmp_path):
    (tmp_path / "my gämes/test").mkdir(parents=True)
    (tmp_path / "my gämes/test/loop").symlink_to(tmp_path / "my gämes")
    tree = dict.fromkeys(["train/a.json", "train/1/a.json", "test/hard/2/b.json"], GAME)
    assert names(read(tree)) == [("train", ["1/a", "a"]), ("test", ["hard/2/b"])]


def test_graphs_are_found_wherever_people_put_them(read, caplog):
    tree = {
        "train/house.json": GAME,
        "train/Manual_Subgraph_Brief/all.tsv": "folder atlocation box",
        "train/Manual_Subgraph_Brief/README.md": "These graphs say where things belong.",
        "train/Manual_Subgraph_Brief/~$all.xlsx": "\0",
        "train/Manual_Subgraph_Brief/.~lock.all.tsv#": "x",
        "train/house.csv": "beside,atlocation,box",
        "train/conceptnet_subgraph.txt": "other atlocation box",
        "train/scores.csv": "1\n",
        "test/shed.json": GAME,
        "shed.tsv": "above atlocation box",
    }
    games = [game for split in read(tree).values() for game in split]
    assert [{edge.head for edge in game.supplied()} for game in games] == [{"folder", "beside"}, {"above"}]
    assert "scores.csv" in caplog.text


def test_a_game_gets_its_own_graph_and_those_of_no_game(read):
    tree = {f"train/{name}.json": GAME for name in ("tw-house-1", "tw-house-11", "tw-shed-1")}
    tree |= {
        f"train/manual_subgraph_brief/{name}": f"{head} atlocation box"
        for name, head in (("graph_house-1.tsv", "one"), ("tw-house-11.csv", "eleven"), ("all.txt", "shared"))
    }
    heads = {game.name: {edge.head for edge in game.supplied()} for game in read(tree)["train"]}
    assert heads == {
        "tw-house-1": {"one", "shared"},
        "tw-house-11": {"eleven", "shared"},
        "tw-shed-1": {"shared"},
    }


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({}, "No such file"),
        ({"notes.txt": ""}, "no TextWorld games"),
        ({"hard/train/a.json": GAME}, "Did you mean .*hard"),
        ({"train/a.json": GAME, "more/train/a.json": GAME}, "where they would be scored"),
        ({"train/a.json": GAME, "heldout/games.zip": ""}, "heldout: holds no TextWorld games"),
        ({"train/a.json": GAME, "test/notes.txt": ""}, "test: holds no TextWorld games"),
        ({"train/a.json": GAME, "train/b.ulx": ""}, r"b\.ulx: there is no b\.json"),
        ({"train/a.json": GAME[:20]}, r"a\.json: not a whole JSON file"),
        ({"train/caf\udce9.json": GAME}, "the name is not UTF-8"),
        ({"train/a.json": ""}, r"a\.json: not a whole JSON file"),
        ({"train/a.json": "[" * 100_000}, r"a\.json: not a whole JSON file"),
        ({"train/a.json": GAME, "train/b.json": "[1]"}, r"b\.json: not a TextWorld game"),
        ({"train/a.json": '{"world": []}'}, "no 'infos'"),
    ],
)
def test_bad_folders_are_explained(read, tree, message):
    with pytest.raises(NestaError, match=message):
        read(tree)


def test_a_game_keeps_its_digest_however_it_is_saved(read):
    reformatted = json.dumps(json.loads(GAME), indent=1, sort_keys=True)
    [original] = read({"train/a.json": reformatted})["train"]
    saved_on_windows = "\ufeff" + reformatted.replace("\n", "\r\n")
    other = GAME.replace("[]", "[1]")
    splits = read({"train/a.json": saved_on_windows, "test/b.json": GAME, "test/c.json": other})
    same = [game.digest == original.digest for games in splits.values() for game in games]
    assert same == [True, True, False]


def test_the_path_is_required(files):
    with pytest.raises(NestaError, match="--games DIR"):
        Folder().splits(files)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_official_game_gets_its_own_graph(shared_data, files, level):
    folder = shared_data / "twc" / level / "train"
    [games] = Folder(path=folder).splits(files).values()
    assert len(games) == 5
    for game in games:
        [graph] = folder.glob(f"*_brief/*{game.name.split('-')[-1]}.tsv")
        assert len(game.supplied()) == len(graph.read_text().splitlines())
