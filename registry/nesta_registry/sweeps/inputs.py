"""The files that a cell reads."""

from os.path import exists, expanduser
from pathlib import Path
from typing import Literal, get_origin

from pydantic.fields import FieldInfo

from nesta_core.files import expanded
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition


def input_paths(config: Config) -> dict[str, Path]:
    """The file or folder that each setting or option names, by its key."""
    paths = {key: value for key, value in config if isinstance(value, Path)}
    composition = Composition(config)
    for key in config.set:
        kind, name, option = key.split(".")
        options = composition.component(kind, name).options
        value, field = getattr(options, option), type(options).model_fields[option]
        if _names_a_file(value, field) and not _is_output(field):
            paths[key] = Path(value)
    return {key: expanded(path) for key, path in paths.items()}


def _names_a_file(value: object, field: FieldInfo) -> bool:
    # An option such as a model's name is text that may also be a folder.
    is_free_text = isinstance(value, str) and get_origin(field.annotation) is not Literal
    # Unlike Path's, these functions take any text: an empty one, a very long one, or an unknown ~user.
    return isinstance(value, Path) or (is_free_text and exists(expanduser(str(value))))  # noqa: PTH110, PTH111


def _is_output(field: FieldInfo) -> bool:
    return isinstance(field.json_schema_extra, dict) and bool(field.json_schema_extra.get("writeOnly"))
