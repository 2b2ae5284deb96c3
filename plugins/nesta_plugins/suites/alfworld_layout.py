"""What is particular to ALFWorld's folders: which trials it leaves out, and its types of task."""

from collections.abc import Mapping, Sequence
from pathlib import Path

GAME_FILE = "game.tw-pddl"
_TRAJECTORY_FILE = "traj_data.json"
SIDE_FILES = (_TRAJECTORY_FILE, "receps.json")

# What only the goal of each type has in it.
_TASK_TYPES = {
    "(istoggled": "look_at_obj_in_light",
    "(isclean": "pick_clean_then_place_in_recep",
    "(ishot": "pick_heat_then_place_in_recep",
    "(iscool": "pick_cool_then_place_in_recep",
    "(not (=": "pick_two_obj_and_place",
    "(inreceptacle": "pick_and_place_simple",
}


def splits_folder(folder: Path) -> Path:
    """The folder that holds the splits. In a download of ALFWorld, that is `json_2.1.1`."""
    releases = sorted(child for child in folder.glob("json_2.*") if child.is_dir())
    return releases[0] if releases and not (folder / "train").is_dir() else folder


def reason_to_skip_folder(folder: Path, files: Sequence[Path]) -> str:
    """Why ALFWorld leaves out the trial in this folder, or nothing. The folder's path is a relative one."""
    names = {file.name for file in files}
    if names.isdisjoint((_TRAJECTORY_FILE, GAME_FILE)):
        return ""
    if "movable" in str(folder) or "Sliced" in str(folder):
        return "with movable or sliced things"
    return "" if GAME_FILE in names else "without a game file"


def reason_to_skip_game(path: Path, game: Mapping[str, object]) -> str:
    return "not marked as solvable" if not game.get("solvable", path.name != GAME_FILE) else ""


def task_type(problem: str) -> str:
    """ALFWorld's name for the type of a PDDL problem's goal, or nothing for a game of another domain."""
    start, _, goal = problem.lower().rpartition("(:goal")
    if "(:domain alfred)" not in start:
        return ""
    goal = " ".join(word for line in goal.splitlines() for word in line.partition(";")[0].split())
    return next((name for sign, name in _TASK_TYPES.items() if sign in goal), "")
