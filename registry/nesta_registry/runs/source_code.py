"""The code that shapes a run's result. What was stored is reused only while this code is unchanged."""

import platform
import sys
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from inspect import getmodule
from itertools import accumulate
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_registry.config.settings import Config
from nesta_registry.discovery.catalog import Listing, catalog

LIBRARIES = (
    "nesta",
    "textworld",
    "spacy",
    "amrlib",
    "numpy",
    "torch",
    "transformers",
    "clingo",
    "gymnasium",
    "textworld-express",
    "scienceworld",
)
# Reports, tools and the command line read results and do not shape them.
_OWN_PACKAGES = ("nesta_core", "nesta_plugins", "nesta_registry.config", "nesta_registry.runs")


class NoSourceError(NestaError):
    """A component is defined in no file, as in a notebook's cell."""


def versions() -> dict[str, str]:
    return {"python": platform.python_version(), "platform": sys.platform, **_library_versions()}


@cache
def _library_versions() -> dict[str, str]:
    return {name: found.version for name in LIBRARIES for found in metadata.distributions(name=name)}


def own_sources() -> dict[str, Path]:
    """The folder of each of nesta's packages that a run executes."""
    specs = {package: find_spec(package) for package in _OWN_PACKAGES}
    return {package: Path(spec.origin).parent for package, spec in specs.items() if spec and spec.origin}


def sources(config: Config) -> dict[str, Path]:
    """nesta's own folders, and the package or file of each outside component that the settings name."""
    named = [key.split(".")[:2] for key in config.set]
    listings = [catalog().find(kind, name) for kind, name in (*config.selection, *named)]
    outside = {listing.address: _source_of(listing) for listing in listings if not listing.built_in}
    return own_sources() | outside


def _source_of(listing: Listing) -> Path:
    module = listing.load().__module__
    # A namespace package has no file, so the outermost module that has one is taken.
    for name in accumulate(module.split("."), "{}.{}".format):
        if file := getattr(sys.modules.get(name), "__file__", None):
            return Path(file).parent if Path(file).stem == "__init__" else Path(file)
    raise NoSourceError(f"{listing.address} is in no file, so workers cannot load it. Move it to one.")


def outside_packages() -> set[str]:
    """The top-level names of the modules that outside plugins' components and watchers are in."""
    targets = [listing.offer.target for listing in catalog().listings if not listing.built_in]
    modules = [
        target.partition(":")[0] if isinstance(target, str) else target.__module__ for target in targets
    ]
    modules += [module.__name__ for module in map(getmodule, catalog().watchers.values()) if module]
    return {module.partition(".")[0] for module in modules}
