"""spaCy's small English model, fetched from conda-forge on first use because PyPI does not have it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
lazy import rattler
lazy import spacy
lazy from rattler.package_streaming import download_and_extract
lazy from spacy.language import Language

from nesta_core.component import Progress
from nesta_core.errors import NestaError
from nesta_core.files import cache_folder, staged
from nesta_plugins.common.english.versions import rules_digest

MODEL = "en_core_web_sm-3.8.0"
_PACKAGE = "spacy-model-en_core_web_sm==3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
_WEIGHTS_SHA256 = "34152f40dc40fd57cce229f9fb5883efbcda51ed04b81ff943d32f61580b9fe0"
_TIMEOUT_SECONDS = 600


@cache
def identity() -> str:
    """All that decides a graph: the model, spaCy and our rules. It imports neither of the first two."""
    return f"{MODEL}, spaCy {version('spacy')}, rules {rules_digest(Path(__file__).parent)}"


def downloads() -> dict[str, bool]:
    return {MODEL: (cache_folder("models") / MODEL).is_dir()}


def pipeline(progress: Progress) -> Language:
    folder = cache_folder("models") / MODEL
    if not folder.is_dir():  # A cache that has the model may be read-only, so it is not locked.
        with FileLock(folder.with_name(f"{MODEL}.lock")):
            if not folder.is_dir():
                progress(f"Downloading {MODEL}", 0, 0)
                _fetch(folder)
    return _load(folder)


@cache
def _load(folder: Path) -> Language:
    try:
        # Damaged weights may still load, and their graphs would be cached.
        weights = b"".join((folder / part / "model").read_bytes() for part in ("tok2vec", "tagger", "parser"))
        if sha256(weights).hexdigest() != _WEIGHTS_SHA256:
            raise ValueError("its weights have the wrong checksum")
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise NestaError(f"{folder}: the model is damaged ({error}). Delete the folder.") from error


def _fetch(folder: Path) -> None:
    with staged(folder) as draft, TemporaryDirectory(dir=folder.parent) as unpacked:
        try:
            # A notebook's thread already runs an event loop, so the download gets a thread of its own.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _download(Path(unpacked))).result()
        except Exception as error:  # rattler's errors share no base class
            cause = str(error).rpartition("Caused by: ")[2]
            raise NestaError(
                f"Cannot fetch the spaCy model {MODEL} from conda-forge ({cause}). Go online for one run, "
                f"or copy the model's folder, the one with config.cfg, to {folder}."
            ) from error
        Path(unpacked, "site-packages", "en_core_web_sm", MODEL).replace(draft)


async def _download(target: Path) -> None:
    client = rattler.Client(timeout=_TIMEOUT_SECONDS)
    found = await rattler.Gateway(target / "index", client=client).query(
        ["conda-forge"], ["noarch"], [_PACKAGE], recursive=False
    )
    urls = [record.url for records in found for record in records if record.sha256 == _SHA256]
    if not urls:
        raise LookupError("no build has the pinned checksum")
    await download_and_extract(client, urls[0], target, _SHA256)
