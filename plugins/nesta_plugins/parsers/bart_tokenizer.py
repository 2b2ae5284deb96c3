"""BART's tokenizer, which amrlib's published models need and do not include."""

from pathlib import Path

lazy from huggingface_hub import hf_hub_download, try_to_load_from_cache

from nesta_core.component import Progress
from nesta_core.errors import NestaError
from nesta_core.files import file_digest

NAME = "BART's tokenizer"
MODELS = ("facebook/bart-base", "facebook/bart-large")
"""They share one vocabulary, so the first one's files serve both."""
_REVISION = "aadd2ab0ae0c8268c7c9693540e9904811f36177"
_FILES = ("tokenizer.json", "config.json")
_SHA256 = "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"


def downloaded() -> Path | None:
    """The tokenizer's folder, if it is in the hub's cache. It uses no network."""
    paths = [try_to_load_from_cache(MODELS[0], name, revision=_REVISION) for name in _FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def fetched(model: Path, progress: Progress) -> Path:
    """The tokenizer's folder, downloaded if need be, for the amrlib model in a folder."""
    folder = downloaded() or _download(model, progress)
    if file_digest(folder / _FILES[0]) != _SHA256:
        raise NestaError(f"{folder.parents[1]}: {NAME} has the wrong checksum. Delete that folder.")
    return folder


def _download(model: Path, progress: Progress) -> Path:
    progress(f"Downloading {NAME}", 0, 0)
    try:
        paths = [hf_hub_download(MODELS[0], name, revision=_REVISION) for name in _FILES]
    except Exception as error:  # The hub client passes on its HTTP library's errors too.
        raise NestaError(
            f"{model}: no tokenizer.json, and {NAME} cannot be downloaded ({type(error).__name__}). "
            f"Go online for one run, or copy tokenizer.json from {MODELS[0]} into the folder."
        ) from error
    return Path(paths[0]).parent
