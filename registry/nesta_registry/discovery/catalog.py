"""Finds plugins and lists their components, without importing any component."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType

import pluggy

from nesta_core import hooks
from nesta_core.errors import NestaError, unknown
from nesta_core.files import read_text
from nesta_core.hooks import HOOKS, PROJECT, WATCHING_HOOKS, Offer
lazy from nesta_core.component import Component
lazy from nesta_core.protocols import PROTOCOLS, Extractor, Parser, Reader

MAX_PLUGIN_MEGABYTES = 5


@dataclass(frozen=True, slots=True)
class Listing:
    """A component, and the plugin that offers it."""

    kind: str
    offer: Offer
    plugin: str
    """Its name, with the package and version or the file that it comes from."""
    built_in: bool = False

    @property
    def address(self) -> str:
        return f"{self.kind}.{self.offer.name}"

    def load(self) -> type[Component]:
        """Import the component's class, and see that it has the methods of its kind."""
        target = self.offer.target
        try:
            component: object = resolve_name(target) if isinstance(target, str) else target
        except NestaError:
            raise
        except Exception as error:
            raise NestaError(
                f"The {self.kind} '{self.offer.name}' of plugin {self.plugin} cannot be loaded: "
                f"{type(error).__name__}: {error}. Install what it needs, or mend the plugin."
            ) from error
        if not (isinstance(component, type) and issubclass(component, Component)):
            raise NestaError(f"{self.address} of plugin {self.plugin} must subclass Component.")
        for name, member in vars(PROTOCOLS[self.kind]).items():
            if callable(member) and not name.startswith("_") and not hasattr(component, name):
                raise NestaError(f"{self.address} of plugin {self.plugin} lacks the method {name}().")
        return component


class Catalog:
    """Every component on offer. A plugin that fails is recorded in `broken` and stops nothing else."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.broken: dict[str, str] = {}
        self.files: list[Path] = []
        """The local plugin files in use."""
        self.watchers: dict[str, object] = {}
        """The plugins that watch runs, by name."""
        self._readers: dict[str, Callable[..., Reader | None]] = {}

    def add(self, name: str, load: Callable[[], object], built_in: bool = False) -> None:
        """Add a plugin: a module or object with hook implementations, which `load` returns."""
        # A manager of its own keeps one plugin's faults, and its offers, apart from the others'.
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(hooks)
        try:
            plugin = load()
            manager.register(plugin, name)
            manager.check_pending()
            self.listings += [
                Listing(kind, _checked(offer), name, built_in)
                for kind, hook in HOOKS.items()
                for offers in getattr(manager.hook, hook)()
                for offer in offers
            ]
            if any(getattr(manager.hook, hook).get_hookimpls() for hook in WATCHING_HOOKS):
                self.watchers[name] = plugin
            if manager.hook.nesta_reader.get_hookimpls():
                reader = {name: manager.hook.nesta_reader}
                self._readers = self._readers | reader if built_in else reader | self._readers
        except (Exception, SystemExit) as error:
            self.broken[name] = f"{type(error).__name__}: {error}"

    def add_file(self, path: Path) -> None:
        """Run a Python file and add it as a plugin, in place of any earlier reading of that file."""
        if path.suffix != ".py":
            raise NestaError(f"{path}: not a Python file. Give --plugin a file that ends in .py.")
        source = read_text(path, MAX_PLUGIN_MEGABYTES)
        path = path.resolve()
        name = str(path)
        used_before, environments = path in self.files, _gymnasium_environments()
        self.listings = [listing for listing in self.listings if listing.plugin != name]
        self.files = [file for file in self.files if file != path]
        self.watchers.pop(name, None)
        self._readers.pop(name, None)
        self.add(name, lambda: _module_of(source, path))
        if name in self.broken:
            raise NestaError(f"{path}: the plugin is broken ({self.broken.pop(name)}). Mend it.")
        has_hooks = name in {*self.watchers, *self._readers, *(listing.plugin for listing in self.listings)}
        if not (has_hooks or used_before or _gymnasium_environments() != environments):
            raise NestaError(
                f"{path}: offers no component. Add a function such as nesta_policies(), marked @hookimpl, "
                "or register a Gymnasium environment."
            )
        self.files.append(path)

    def find(self, kind: str, name: str) -> Listing:
        if kind not in HOOKS:
            raise unknown("kind", kind, HOOKS)
        of_kind = [listing for listing in self.listings if listing.kind == kind]
        found = [listing for listing in of_kind if listing.offer.name == name]
        if not found:
            raise self._missing(kind, name, {listing.offer.name for listing in of_kind})
        if len(found) > 1:
            raise NestaError(_clash(found))
        return found[0]

    def resolve(self, address: str) -> Listing:
        """Find `KIND.NAME`, or a bare `NAME` that only one kind has."""
        kind, _, name = address.rpartition(".")
        if kind:
            return self.find(kind, name)
        kinds = sorted({listing.kind for listing in self.listings if listing.offer.name == name})
        if not kinds:
            raise self._missing("component", name, {listing.offer.name for listing in self.listings})
        if len(kinds) > 1:
            raise NestaError(f"'{name}' is ambiguous. Write {' or '.join(f'{k}.{name}' for k in kinds)}.")
        return self.find(kinds[0], name)

    def reader(self, parser: Parser, extractor: Extractor) -> Reader:
        readers = (hook(parser=parser, extractor=extractor) for hook in self._readers.values())
        return next(filter(None, readers))

    @property
    def clashes(self) -> list[str]:
        """A message for each name that several plugins claim in one kind."""
        claims: dict[str, list[Listing]] = {}
        for listing in self.listings:
            claims.setdefault(listing.address, []).append(listing)
        return [_clash(claimants) for claimants in claims.values() if len(claimants) > 1]

    def __repr__(self) -> str:
        """What `nesta plugins list` prints."""
        width = max((len(listing.offer.name) for listing in self.listings), default=0)
        lines = []
        for kind in HOOKS:
            lines.append(kind)
            for listing in self.listings:
                if listing.kind == kind:
                    origin = "" if listing.built_in else f"  From {listing.plugin}."
                    lines.append(f"  {listing.offer.name:<{width}}  {listing.offer.summary}{origin}")
        for heading, entries in (
            ("watching", list(self.watchers)),
            ("broken", [f"{plugin}: {why}" for plugin, why in self.broken.items()]),
            ("clashing", self.clashes),
        ):
            lines += [heading, *(f"  {entry}" for entry in entries)] if entries else []
        return "\n".join(lines)

    def _missing(self, what: str, name: str, known: Iterable[str]) -> NestaError:
        broken = "".join(f"\nThe plugin {plugin} is broken: {why}" for plugin, why in self.broken.items())
        return NestaError(f"{unknown(what, name, known)}{broken}")


def _clash(claimants: list[Listing]) -> str:
    plugins, first = " and ".join(listing.plugin for listing in claimants), claimants[0]
    return f"The plugins {plugins} both offer the {first.kind} '{first.offer.name}'. Rename or remove one."


def _module_of(source: str, path: Path) -> ModuleType:
    # The prefix keeps a file named random.py from hiding the library of that name.
    module = ModuleType(f"nesta_local_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec"), vars(module))
    return module


def _gymnasium_environments() -> list[object]:
    """What is registered with Gymnasium, if it is imported. A plugin file may do nothing but add to this."""
    return list(getattr(sys.modules.get("gymnasium"), "registry", {}).values())


def _checked(offer: object) -> Offer:
    if not isinstance(offer, Offer):
        raise TypeError(f"a hook returned {offer!r}, where a list of Offer was expected")
    if not offer.name.replace("-", "_").isidentifier() or offer.name != offer.name.lower():
        raise ValueError(f"'{offer.name}' is no valid name: use lower-case letters, digits, - and _")
    return offer


@cache
def catalog() -> Catalog:
    """This process's catalog: the installed plugins, and any added since."""
    installed = Catalog()
    for point in sorted(entry_points(group=PROJECT), key=lambda point: point.name):
        if point.module.startswith("nesta_plugins.") or point.dist is None:
            installed.add(point.name, point.load, built_in=True)
        else:
            installed.add(f"{point.name} ({point.dist.name} {point.dist.version})", point.load)
    return installed


def use_plugin(file: Path | str) -> None:
    """Offer the components of a local `.py` file, to runs and sweeps alike. This runs the file."""
    catalog().add_file(Path(file))
