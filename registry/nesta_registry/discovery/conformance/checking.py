"""Runs the cases of a component's kind, each on two fresh components with one seed."""

import shutil
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nesta_registry.config.settings import Config, Settings
from nesta_registry.discovery.catalog import Listing, catalog
from nesta_registry.discovery.conformance import deciding, perceiving, playing, samples
from nesta_registry.discovery.conformance.expectations import ProtocolError, expect
from nesta_registry.runs.composition import Composition

Case = Callable[[Any], object]

CASES: Mapping[str, tuple[Case, ...]] = {
    "parser": (perceiving.parses_plain_sentences, perceiving.survives_odd_sentences_and_none),
    "extractor": (perceiving.extracts_valid_facts, perceiving.survives_odd_graphs),
    "knowledge": (
        perceiving.keeps_earlier_facts,
        perceiving.survives_odd_names_and_none,
        perceiving.infers_valid_facts,
        perceiving.loads_what_it_fitted,
    ),
    "memory": (perceiving.starts_each_episode_afresh, perceiving.survives_empty_turns),
    "pruner": (deciding.keeps_rewarded_templates, deciding.prunes_nothing_without_evidence),
    "learner": (
        deciding.learns_playable_rules,
        deciding.keeps_pinned_clauses,
        deciding.survives_no_reward_and_no_episodes,
    ),
    "checker": (deciding.reports_findings, deciding.survives_no_rules),
    "policy": (deciding.trains_and_plays_each_episode_afresh, deciding.survives_an_empty_turn),
    "suite": (
        playing.keeps_training_games_apart,
        playing.its_games_replay_alike,
        playing.shows_gold_paths_in_training_only,
    ),
    "engine": (playing.plays_and_replays_alike,),
}


@dataclass(frozen=True, repr=False)
class Conformance:
    address: str
    faults: dict[str, str | None]
    """By case, how the component failed it, or None."""

    def __repr__(self) -> str:
        lines = [
            f"  FAILED  {case}: {why}" if why else f"  ok      {case}" for case, why in self.faults.items()
        ]
        verdict = "does not conform" if any(self.faults.values()) else "conforms"
        return "\n".join([f"{self.address} {verdict}", *lines])


class ConformanceError(AssertionError):
    """A component failed a case. pytest shows it as a failed test."""


def check_plugin(name: str, /, *settings: Settings, **options: Any) -> Conformance:
    """Check the component `NAME` or `KIND.NAME`, and raise `ConformanceError` if it fails a case.

    Keywords are its options. `settings` may give the options of other components, as a run's do.
    """
    listing = catalog().resolve(name)
    with _default_settings(listing) as defaults:
        own = {f"{listing.address}.{key}": value for key, value in options.items()}
        config = Config.of(defaults, *settings, own)

        def fresh() -> Any:
            return Composition(config).component(listing.kind, listing.offer.name)

        fresh()  # A wrong option or a missing method is an error in use, and no case can run.
        faults = {case.__name__.replace("_", " "): _fault(case, fresh) for case in CASES[listing.kind]}
    conformance = Conformance(listing.address, faults)
    if any(faults.values()):
        raise ConformanceError(conformance)
    return conformance


def _fault(case: Case, fresh: Callable[[], Any]) -> str | None:
    try:
        expect(
            case(fresh()) == case(fresh()),
            "one seed gave two results; draw random numbers only from self.context.rng(...)",
        )
    except ProtocolError as violation:
        return str(violation)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
    return None


@contextmanager
def _default_settings(listing: Listing) -> Iterator[Settings]:
    """The suite behind `--games` has no games of its own, so it is given a folder of samples."""
    if listing.address != "suite.folder":
        yield {}
        return
    with TemporaryDirectory() as folder:
        for file in samples.game_files():
            shutil.copy(file.path, Path(folder, f"{file.digest[:8]}.json"))
        yield {"suite.folder.path": folder}
