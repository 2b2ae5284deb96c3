"""The configuration of a run. Flags, YAML keys and Python keywords all use these names."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from nesta_core.errors import NestaError, unknown
from nesta_core.files import expanded
from nesta_registry.config.validation import explained
from nesta_registry.config.yaml_files import flag_name, read_yaml
from nesta_registry.discovery.catalog import catalog

PRESETS = Path(__file__).parent / "presets"

Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Names = Annotated[
    tuple[Name, ...],
    BeforeValidator(lambda names: names.replace(",", " ").split() if isinstance(names, str) else names),
]
Location = Annotated[
    Path,
    BeforeValidator(lambda path: str(path) if type(path) is int else path),  # A folder may be named 2027.
    AfterValidator(expanded),
]
Settings = Mapping[str, Any]

OUTPUT_KEYS = ("out", "json", "tensorboard")
_MISPLACED = {
    "plugin": "Settings never load code. Give the plugin's file with --plugin.",
    "grid": "These are the settings of a sweep. Run them with `nesta sweep`.",
    "splits": "This is a run's result. Its settings are in the config.yaml beside it.",
}


class Output(BaseModel):
    """The settings that say where a result goes. They do not shape it, so `Config` leaves them out."""

    out: Location | None = None
    tensorboard: Location | None = None
    as_json: bool = Field(default=False, alias="json")

    @classmethod
    def of(cls, *layers: Settings) -> Self:
        try:
            return cls.model_validate(_merge([_normalised(layer) for layer in layers]))
        except ValidationError as error:
            raise explained(error, "setting", OUTPUT_KEYS) from error


class Config(BaseModel):
    """Build one with `Config.of`, which validates names and applies the preset."""

    model_config = ConfigDict(extra="forbid", frozen=True, alias_generator=flag_name)

    preset: Name | None = None
    parser: Name = "amr"
    extractor: Name = "triples"
    knowledge: Names = ("supplied", "similarity", "sightings", "effects", "numbers")
    memory: Name = "episodic"
    pruner: Name = "lookahead"
    learner: Name = "lnn"
    checker: Name = "clingo"
    policy: Name = "rules"
    suite: Name = "household"
    level: Name | None = None
    games: Location | None = None
    engine: Name = "auto"
    rules: Location | None = None
    pin: Location | None = None
    demonstrations: Location | None = None
    episodes: int | None = Field(default=None, ge=0, le=1_000_000)
    evaluate: Names = ()
    """The splits to evaluate. An empty list means every split but `train`."""
    eval_episodes: int = Field(default=1, ge=1, le=10_000)
    max_steps: int = Field(default=50, ge=1, le=10_000)
    seed: int = 0
    device: Annotated[Literal["auto", "cpu", "cuda"], BeforeValidator(lambda d: str(d).lower())] = "auto"
    set: dict[str, Any] = Field(default_factory=dict)
    """Options, by `KIND.NAME.OPTION`."""

    @classmethod
    def of(cls, *layers: Settings | Config | Path | str, **settings: Any) -> Self:
        """Merge YAML files, mappings and keywords. Later ones win, and all win over the preset."""
        merged = _merge([_settings_of(layer) for layer in (*layers, settings)])
        if preset := merged.get("preset"):
            merged = _merge([_settings_of(_preset_file(str(preset).lower())), merged])
        config = cls._validated(merged)
        if config.games and (config.suite != "folder" or config.level):
            raise NestaError("--games names the games by itself. Leave out --suite and --level.")
        if config.rules and config.pin:
            raise NestaError("--rules plays rules and --pin learns more. Give one of them.")
        if config.rules and config.demonstrations:
            raise NestaError(
                "--rules learns nothing, so it takes no --demonstrations. Use --pin to learn more."
            )
        return config

    @classmethod
    def _validated(cls, settings: Settings) -> Self:
        if misplaced := _MISPLACED.keys() & settings.keys():
            raise NestaError(_MISPLACED[min(misplaced)])
        settings = {key: value for key, value in settings.items() if key not in OUTPUT_KEYS}
        try:
            config = cls.model_validate(
                {"suite": "folder", **settings} if settings.get("games") else settings
            )
        except ValidationError as error:
            raise explained(error, "setting", [*map(flag_name, cls.model_fields), *OUTPUT_KEYS]) from error
        if config.preset:
            _preset_file(config.preset)
        for kind, name in config.selection:
            catalog().find(kind, name)
        return config

    @property
    def selection(self) -> list[tuple[str, str]]:
        """The kind and name of each selected component."""
        kinds = ("parser", "extractor", "memory", "pruner", "learner", "checker", "policy", "suite", "engine")
        return [(kind, getattr(self, kind)) for kind in kinds] + [("knowledge", n) for n in self.knowledge]

    def options(self, kind: str, name: str) -> dict[str, Any]:
        """The options given for one component. `--level` and `--games` are options of the suite."""
        prefix = f"{kind}.{name}."
        options = {key.removeprefix(prefix): v for key, v in self.set.items() if key.startswith(prefix)}
        if (kind, name) == ("suite", self.suite):
            options |= {key: value for key, value in (("level", self.level), ("path", self.games)) if value}
        return options

    def settings(self) -> dict[str, Any]:
        """Every setting as JSON values, in the form that `Config.of` reads."""
        return self.model_dump(mode="json", by_alias=True)


def _preset_file(name: str) -> Path:
    files = {file.stem: file for file in PRESETS.glob("*.yaml")}
    if name not in files:
        raise unknown("preset", name, files)
    return files[name]


def _settings_of(layer: Settings | Config | Path | str) -> Settings:
    if isinstance(layer, Config):
        return layer.model_dump(by_alias=True, exclude_unset=True)
    return _normalised(layer) if isinstance(layer, Mapping) else read_config(layer)


def read_config(path: Path | str) -> Settings:
    """The settings of a YAML file, checked while an error can still name it."""
    document = read_yaml(Path(path))
    try:
        settings = _normalised(document)
        Config._validated(settings)
        Output.of(settings)
    except NestaError as error:
        raise NestaError(f"{path}: {error}") from error
    return settings


def _normalised(layer: Settings) -> Settings:
    """Spell keys as flags, and gather options, however they are written, under `set`."""
    settings = {flag_name(key): v for key, v in layer.items() if "." not in key and v is not None}
    options = _flattened([settings.pop("set", {}), {key: v for key, v in layer.items() if "." in key}])
    return settings | {"set": {_address(key): value for key, value in options.items()}}


def _flattened(options: object, prefix: str = "") -> dict[str, Any]:
    """Options from nested mappings, or from `NAME.OPTION=VALUE` strings."""
    if isinstance(options, Mapping):
        flat: dict[str, Any] = {}
        for key, value in options.items():
            nests = isinstance(value, Mapping)
            flat |= _flattened(value, f"{prefix}{key}.") if nests else {f"{prefix}{key}": value}
        return flat
    if isinstance(options, list | tuple):
        return {key: value for item in options for key, value in _flattened(item).items()}
    key, equals, value = str(options).partition("=")
    if not equals:
        raise NestaError(f"'{options}' sets no option. Write NAME.OPTION=VALUE.")
    return {key: value.strip()}


def _address(key: str) -> str:
    component, _, option = key.strip().lower().rpartition(".")
    if not component:
        raise NestaError(f"'{key}' names no component. Write NAME.OPTION=VALUE.")
    return f"{catalog().resolve(component).address}.{option.replace('-', '_')}"


def _replaced_by(layer: Settings, suite: str) -> Iterator[str]:
    """The earlier settings that a layer says in another way, given the suite so far."""
    if "games" in layer:
        yield from ("suite", "level")
    elif layer.get("suite", "folder") != "folder":
        yield "games"
    if f"suite.{layer.get('suite', suite)}.level" in layer.get("set", {}):
        yield "level"
    if "rules" in layer or "pin" in layer:
        yield from ("rules", "pin")
    if "rules" in layer:
        yield "demonstrations"


def _merge(layers: list[Settings]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for layer in layers:
        suite = merged.get("suite", Config.model_fields["suite"].default)
        for key in _replaced_by(layer, str(suite).lower()):
            merged.pop(key, None)
        merged |= {**layer, "set": merged.get("set", {}) | layer.get("set", {})}
    return merged
