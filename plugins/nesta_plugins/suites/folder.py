"""The suite `folder`: a user's own TextWorld games."""

from pathlib import Path

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.games import Game, GameFile
from nesta_core.protocols import Engine
from nesta_plugins.suites.alfworld_layout import GAME_FILE, splits_folder
from nesta_plugins.suites.game_graphs import is_graph_folder
from nesta_plugins.suites.layout import GameTree, entries

_USUAL_SPLITS = ("train", "valid", "valid_seen", "valid_unseen", "test")


class Folder(Component):
    """Each folder of games in `path` is a split. Games that lie directly in `path` are one too."""

    class Options(Component.Options):
        path: Path | None = None
        """The folder that holds `train` and the splits to evaluate. `--games` sets it."""

    options: Options

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        if self.options.path is None:
            raise NestaError("The suite 'folder' needs a folder of games. Give one with --games DIR.")
        root = splits_folder(self.options.path)
        tree = GameTree(root, first=_rank)
        groups = _by_folder(tree.files, root)
        splits: dict[str, list[Game]] = {}
        for folder, files in groups.items():
            name = _split_name(folder, root)
            if name in splits:
                raise NestaError(f"{folder}: a second split named '{name}'. Rename one of the two.")
            splits[name] = tree.games(files, folder, engine)
        tree.report_skipped(root)
        _check_folders_without_games(root, groups, only_train=list(splits) == ["train"])
        if not splits:
            raise NestaError(f"{root}: no TextWorld games in it or in its folders. Put them in DIR/train.")
        return splits


def _rank(folder: Path) -> int:
    name = folder.name.lower()
    return _USUAL_SPLITS.index(name) if name in _USUAL_SPLITS else len(_USUAL_SPLITS)


def _by_folder(files: list[GameFile], root: Path) -> dict[Path, list[GameFile]]:
    places = [file.path.relative_to(root).parts for file in files]
    named = any(place[0].lower() in _USUAL_SPLITS for place in places)
    if places and not named and all(place[-1] == GAME_FILE and len(place) <= 3 for place in places):
        return {root: files}  # One of ALFWorld's splits, whose folders are TASK/TRIAL.
    _check_no_deeper_train(places, root)
    groups: dict[Path, list[GameFile]] = {}
    for file, place in zip(files, places, strict=True):
        groups.setdefault(root / place[0] if len(place) > 1 else root, []).append(file)
    return groups


def _check_no_deeper_train(places: list[tuple[str, ...]], root: Path) -> None:
    """Training games further down would be scored as part of another split."""
    parents = {
        str(root.joinpath(*place[:depth]))
        for place in places
        if place[0].lower() != "train"
        for depth in range(1, len(place) - 1)
        if place[depth].lower() == "train"
    }
    if parents:
        raise NestaError(
            f"{root}: it has training games below another folder, where they would be scored. "
            f"Did you mean {' or '.join(sorted(parents)[:5])}?"
        )


def _check_folders_without_games(root: Path, groups: dict[Path, list[GameFile]], only_train: bool) -> None:
    for folder in entries(root):
        if not folder.is_dir() or folder in groups or is_graph_folder(folder):
            continue
        # With no other split, the training games would be scored in this folder's place.
        may_be_split = only_train and entries(folder) and not any(folder.rglob("result.json"))
        if folder.name.lower() in _USUAL_SPLITS or may_be_split:
            raise NestaError(
                f"{folder}: holds no TextWorld games. Add their .json or .tw-pddl files, or move it away."
            )


def _split_name(folder: Path, root: Path) -> str:
    if folder == root:
        # Loose games are there to be evaluated, even those of a folder named train.
        name = root.resolve().name
        return name if name and name.lower() != "train" else "games"
    return folder.name.lower() if folder.name.lower() in _USUAL_SPLITS else folder.name
