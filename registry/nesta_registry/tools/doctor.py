"""What this installation has: versions, devices, models, caches and plugins."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from rich.filesize import decimal

from nesta_core.errors import NestaError
from nesta_core.files import cache_folder
from nesta_core.protocols import Downloading
from nesta_core.wording import counted
from nesta_registry.config.settings import Config
from nesta_registry.discovery.catalog import catalog
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.source_code import versions


@dataclass(repr=False)
class Diagnosis:
    sections: dict[str, dict[str, str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = []
        for title, rows in self.sections.items():
            width = max(map(len, rows), default=0)
            lines += [title, *(f"  {name:<{width}}  {value}" for name, value in rows.items()), ""]
        verdict = ["Problems", *(f"  {problem}" for problem in self.problems)]
        return "\n".join(lines + (verdict if self.problems else ["No problems found."]))


def diagnose() -> Diagnosis:
    """Look the installation over. It loads every component, and downloads nothing."""
    problems: list[str] = []
    sections = {
        "Versions": versions(),
        "Programs": {
            "java": shutil.which("java") or "not found; the suites express and scienceworld need it"
        },
        "Devices": _devices(problems),
        "Models and data": _downloads(problems),
        "Caches": _caches(problems),
        "Plugins": _plugins(problems),
    }
    return Diagnosis(sections, list(dict.fromkeys(problems)))


def _devices(problems: list[str]) -> dict[str, str]:
    cpu = {"cpu": f"{os.process_cpu_count()} cores"}
    try:
        import torch
    except (ImportError, OSError) as error:
        problems.append(f"torch cannot be loaded ({error}). Install it again.")
        return cpu
    cards = [torch.cuda.get_device_name(index) for index in range(torch.cuda.device_count())]
    return cpu | {"cuda": ", ".join(cards) or "none, so --device auto means cpu"}


def _downloads(problems: list[str]) -> dict[str, str]:
    users: dict[tuple[str, bool], list[str]] = {}
    for listing in catalog().listings:
        try:
            if issubclass(listing.load(), Downloading):
                component = Composition(Config()).component(listing.kind, listing.offer.name)
                for download in component.downloads().items():
                    users.setdefault(download, []).append(listing.offer.name)
        except NestaError as error:
            problems.append(str(error))
    return {
        name: f"{'here' if here else 'not here; downloaded on first use'} (for {', '.join(components)})"
        for (name, here), components in users.items()
    }


def _caches(problems: list[str]) -> dict[str, str]:
    try:
        root = cache_folder()
    except NestaError as error:
        problems.append(str(error))
        return {}
    if not os.access(root, os.W_OK):
        problems.append(f"{root} is not writable. Set NESTA_CACHE to a folder that is.")
    place = f"{root} ({decimal(shutil.disk_usage(root).free)} free; NESTA_CACHE names another)"
    return {"folder": place} | {path.name: _size(path) for path in sorted(root.iterdir()) if path.is_dir()}


def _size(folder: Path) -> str:
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    return f"{decimal(sum(sizes))} in {counted(len(sizes), 'file')}"


def _plugins(problems: list[str]) -> dict[str, str]:
    listings = catalog().listings
    problems += [f"The plugin {plugin} is broken: {why}" for plugin, why in catalog().broken.items()]
    problems += catalog().clashes
    outside: dict[str, list[str]] = {}
    for listing in listings:
        if not listing.built_in:
            outside.setdefault(listing.plugin, []).append(listing.address)
    built_in = {"built in": f"{sum(listing.built_in for listing in listings)} components"}
    return built_in | {plugin: ", ".join(addresses) for plugin, addresses in outside.items()}
