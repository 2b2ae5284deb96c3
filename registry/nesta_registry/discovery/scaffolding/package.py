"""Writes an installable package with one working component and its test."""

import re
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from nesta_core.errors import NestaError, unknown
from nesta_core.hooks import HOOKS
from nesta_registry.discovery.catalog import catalog
from nesta_registry.runs.folder import new_folder, require_free

_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_MAX_NAME = 40
# These templates make source files from a checked name, so nothing is escaped.
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), undefined=StrictUndefined, keep_trailing_newline=True
)


def new_plugin(name: str, kind: str, out: Path | str | None = None) -> Path:
    """Write the package into `out`, by default a new folder of its name, and return that folder."""
    name, kind = name.lower(), kind.lower()
    if kind not in HOOKS:
        raise unknown("kind", kind, HOOKS)
    if not _NAME.fullmatch(name) or len(name) > _MAX_NAME:
        raise NestaError(
            f"'{name}' is no valid name. Use up to {_MAX_NAME} letters, digits and -, as in my-idea."
        )
    package = f"nesta_{name.replace('-', '_')}"
    folder = Path(out or name)
    require_free(folder)
    if find_spec(package) or any(listing.address == f"{kind}.{name}" for listing in catalog().listings):
        raise NestaError(f"The {kind} '{name}' or the package {package} exists already. Choose another name.")
    component = "".join(word.title() for word in re.split("[-_]", name)) + kind.title()
    values = {"name": name, "kind": kind, "package": package, "component": component, "hook": HOOKS[kind]}
    files = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{package}/__init__.py": "offer.py",
        f"{package}/{kind}.py": f"{kind}.py",
        f"tests/test_{package}.py": "test.py",
    }
    with new_folder(folder) as draft:
        for file, template in files.items():
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).write_text(_TEMPLATES.get_template(f"{template}.jinja").render(values), "utf-8")
    return folder
