import json
import zipfile

import pytest

from loopback import serving
from nesta_core.errors import NestaError
from nesta_plugins.suites.alfworld import AlfWorld
from nesta_plugins.suites.folder import Folder


def trial(goal="(inReceptacle ?o ?r)", **marks):
    problem = f"(define (problem p) (:domain alfred) (:init (isHot a)) (:goal {goal}))"
    return json.dumps({"pddl_domain": "", "grammar": "", "pddl_problem": problem, **marks})


RELEASE = {
    "train/a/1/game.tw-pddl": trial(solvable=True),
    "train/a/1/traj_data.json": "{}",
    "train/a/2/traj_data.json": "{}",
    "train/a/3/game.tw-pddl": trial(),
    "train/a/4/game.tw-pddl": trial(solvable=False),
    "train/with_movable_recep/1/game.tw-pddl": trial(solvable=True),
    "train/AppleSliced/1/game.tw-pddl": trial(solvable=True),
    "valid_unseen/b/1/game.tw-pddl": trial("(and (isCool ?o) (inReceptacle ?o ?r))", solvable=True),
    "valid_unseen/c/1/game.tw-pddl": trial("(and (not\n (= ?a ?b)) ; (isHot ?o)\n)", solvable=True),
}
EXPECTED = {
    "train": [("a/1", "pick_and_place_simple")],
    "valid_unseen": [("b/1", "pick_cool_then_place_in_recep"), ("c/1", "pick_two_obj_and_place")],
}


def summary(splits):
    return {split: [(game.name, game.task) for game in games] for split, games in splits.items()}


@pytest.fixture(autouse=True)
def _no_own_copy(monkeypatch):
    monkeypatch.delenv("ALFWORLD_DATA", raising=False)


@pytest.fixture
def data(tmp_path):
    root = tmp_path / "movable disk"
    for name, text in RELEASE.items():
        (root / "json_2.1.1" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "json_2.1.1" / name).write_text(text)
    return root


@pytest.mark.parametrize("below", ["", "json_2.1.1"])
def test_a_download_opens_without_the_trials_that_alfworld_skips(data, below, files, caplog):
    assert summary(Folder(path=data / below).splits(files)) == EXPECTED
    assert "skipped 5 of its trials" in caplog.text


def test_one_split_can_be_given_alone(data, files):
    splits = Folder(path=data / "json_2.1.1" / "valid_unseen").splits(files)
    assert summary(splits) == {"valid_unseen": EXPECTED["valid_unseen"]}


def test_the_suite_reads_the_folder_that_alfworld_data_names(data, files, monkeypatch):
    monkeypatch.setenv("ALFWORLD_DATA", str(data))
    assert summary(AlfWorld().splits(files)) == EXPECTED
    monkeypatch.setenv("ALFWORLD_DATA", str(data / "missing"))
    with pytest.raises(NestaError, match="no ALFWorld games"):
        AlfWorld().splits(files)


def test_the_suite_downloads_once(tmp_path, files, empty_cache):
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        for name, text in RELEASE.items():
            archive.writestr(f"json_2.1.1/{name}", text)
    with serving(tmp_path) as url:
        suite = AlfWorld(url=f"{url}/games.zip")
        assert suite.downloads() == {"the ALFWorld games": False}
        assert summary(suite.splits(files)) == EXPECTED
        (tmp_path / "games.zip").unlink()
        assert suite.downloads() == {"the ALFWorld games": True}
        assert summary(suite.splits(files)) == EXPECTED


@pytest.mark.parametrize(("name", "message"), [("page.zip", "not ALFWorld's archive"), ("gone.zip", "404")])
def test_a_failed_download_says_what_to_do(tmp_path, files, empty_cache, name, message):
    (tmp_path / "page.zip").write_text("<html>")
    with serving(tmp_path) as url:
        suite = AlfWorld(url=f"{url}/{name}")
        with pytest.raises(NestaError, match=f"{message}.*set ALFWORLD_DATA"):
            suite.splits(files)
    assert suite.downloads() == {"the ALFWorld games": False}
