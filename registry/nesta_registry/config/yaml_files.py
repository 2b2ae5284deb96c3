"""Reads the YAML files that hold settings."""

import re
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from nesta_core.errors import NestaError
from nesta_core.files import read_text

MAX_MEGABYTES = 1
MAX_DEPTH = 20
MAX_VALUES = 50_000


class _Loader(yaml.SafeLoader):
    """Refuses tags, repeated keys, and documents that are too deep or that aliases make too large."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = 0
        self._values = 0
        self._sizes: dict[int, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        mark = event.start_mark
        if getattr(event, "tag", None):
            raise yaml.MarkedYAMLError(problem="a setting takes no tag, such as !!int", problem_mark=mark)
        is_alias = self.check_event(yaml.AliasEvent)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem=f"nested more than {MAX_DEPTH} deep", problem_mark=mark)
        before = self._values
        node = super().compose_node(parent, index)
        self._depth -= 1
        # An alias of a node that is still open has no size yet, and would be endless.
        self._values += self._sizes.get(id(node), MAX_VALUES) if is_alias else 1
        self._sizes.setdefault(id(node), self._values - before)
        if self._values > MAX_VALUES:
            problem = f"more than {MAX_VALUES:,} values once aliases are expanded"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := flag_name(str(key.value))) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                )
            seen.add(name)
        return super().construct_mapping(node, deep)


def _whole_number(loader: _Loader, node: yaml.ScalarNode) -> int | str:
    return int(node.value) if re.fullmatch(r"0|-?[1-9]\d*", node.value) else str(node.value)


# YAML 1.1 reads 010 as eight and 2027-01-04 as a date. As text, each means what its setting makes of it.
_Loader.add_constructor("tag:yaml.org,2002:int", _whole_number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def flag_name(key: str) -> str:
    """A key as a flag spells it: `Max_Steps` and `--max-steps` are `max-steps`."""
    return key.strip().lower().replace("_", "-").lstrip("-")


def read_yaml(path: Path) -> dict[str, Any]:
    """The `key: value` pairs of a YAML file."""
    # Tabs from an editor, and no-break spaces from a web page, are meant as spaces.
    text = read_text(path, MAX_MEGABYTES).expandtabs(2).replace("\xa0", " ")
    try:
        document = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = ", ".join(filter(None, (error.context, error.problem)))
        raise NestaError(f"{path}:{line}: {problem}. Mend the YAML there.") from error
    except (yaml.YAMLError, ValueError) as error:
        raise NestaError(f"{path}: not YAML ({str(error).splitlines()[0]}). Is it the right file?") from error
    if not isinstance(document, dict):
        found = "is empty" if document is None else "holds no settings"
        raise NestaError(f"{path}: {found}. Write lines of the form 'key: value'.")
    return {str(key): value for key, value in document.items()}
