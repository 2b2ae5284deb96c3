"""The files of all-MiniLM-L6-v2, the default sentence encoder and source of word vectors."""

from pathlib import Path

lazy from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.files import file_digest

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_WEIGHTS_SHA256 = "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
_TIMEOUT_SECONDS = 30


def downloaded() -> Path | None:
    """The model's folder, if all of it is in the hub's cache. It uses no network."""
    paths = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def fetched(remedy: str, progress: Progress = silent) -> Path:
    """The model's folder, downloaded if need be. `remedy` says how to do without a download."""
    folder = downloaded() or _download(remedy, progress)
    # Damaged weights may still load, and would give other vectors without a word.
    if file_digest(folder / "model.safetensors") != _WEIGHTS_SHA256:
        raise damaged(folder, "its weights have the wrong checksum")
    return folder


def damaged(folder: Path, cause: str) -> NestaError:
    # The folder only links to the files, which lie elsewhere under the model's own folder.
    return NestaError(f"{folder.parents[1]}: the model is damaged ({cause}). Delete that folder.")


def _download(remedy: str, progress: Progress) -> Path:
    progress(f"Downloading {MODEL}", 0, 0)
    try:
        # Offline, this fails at once, where a download would retry for over 20 seconds.
        get_hf_file_metadata(hf_hub_url(MODEL, FILES[0], revision=REVISION), timeout=_TIMEOUT_SECONDS)
        paths = [hf_hub_download(MODEL, name, revision=REVISION) for name in FILES]
    except Exception as error:  # The hub client passes on its HTTP library's errors too.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise NestaError(
            f"The model {MODEL} is not in the cache and could not be downloaded ({cause}). "
            f"Go online for one run, or {remedy}."
        ) from error
    return Path(paths[0]).parent
