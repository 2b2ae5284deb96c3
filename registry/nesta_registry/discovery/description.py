"""A component's options, as its `Options` class declares them."""

import inspect
import textwrap
from dataclasses import dataclass
from typing import Any

from nesta_registry.discovery.catalog import Listing, catalog
from nesta_registry.sweeps.grid import label_of

_BOUNDS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}
_TYPES = {"boolean": "true | false", "string": "text", "array": "list"}


@dataclass(frozen=True, repr=False)
class ComponentHelp:
    listing: Listing
    description: str
    options: dict[str, dict[str, Any]]
    """Each option's JSON Schema."""

    def __repr__(self) -> str:
        listing = self.listing
        origin = "Built in." if listing.built_in else f"From the plugin {listing.plugin}."
        lines = [f"{listing.address}: {listing.offer.summary} {origin}", ""]
        lines += [self.description, ""] if self.description else []
        lines.append(
            f"Options, for --set {listing.offer.name}.OPTION=VALUE" if self.options else "No options."
        )
        for name, schema in self.options.items():
            default = (
                f"  [default: {label_of(schema['default'])}]" if schema.get("default") is not None else ""
            )
            lines.append(f"  {name}  {_accepted(schema)}{default}")
            lines += ["      " + line for line in textwrap.wrap(schema.get("description", ""), 100)]
        return "\n".join(lines)


def show_plugin(name: str) -> ComponentHelp:
    """Describe the component `NAME` or `KIND.NAME`."""
    listing = catalog().resolve(name)
    component = listing.load()
    options = component.Options.model_json_schema()["properties"]
    return ComponentHelp(listing, inspect.cleandoc(component.__doc__ or ""), options)


def _accepted(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " | ".join(_accepted(choice) for choice in schema["anyOf"] if choice.get("type") != "null")
    if "enum" in schema or "const" in schema:
        return " | ".join(map(label_of, schema.get("enum") or [schema["const"]]))
    kind = schema.get("format") or schema.get("type", "value")
    bounds = [f"{sign} {schema[key]:g}" for key, sign in _BOUNDS.items() if key in schema]
    return ", ".join([_TYPES.get(kind, kind), *bounds])
