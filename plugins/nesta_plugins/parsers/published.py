"""amrlib's published sentence-to-graph models, downloaded and unpacked on first use."""

import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from nesta_core.component import Progress
from nesta_core.errors import NestaError
from nesta_core.files import MEGABYTE, cache_folder, staged
from nesta_plugins.common.downloads import download

RELEASES = "https://github.com/bjascob/amrlib-models/releases/download"
MODELS = {
    "parse_xfm_bart_base": "parse_xfm_bart_base-v0_1_0",
    "parse_xfm_bart_large": "parse_xfm_bart_large-v0_1_0",
}
"""Each model's release."""
MAX_MEGABYTES = 4000
MAX_FILES = 200


def release_of(name: str) -> str | None:
    """The release that a name means, with or without its version and the prefix `model_`."""
    name = name.lower().removeprefix("model_")
    return name if name in MODELS.values() else MODELS.get(name)


def fetched(release: str, progress: Progress) -> Path:
    folder = cache_folder("models") / release
    with FileLock(folder.with_name(f"{release}.lock")):
        if not folder.is_dir():
            progress(f"Downloading {release}", 0, 0)
            name = f"model_{release}.tar.gz"
            remedy = "Or set amr.model to the folder of an unpacked model."
            url = f"{RELEASES}/{release}/{name}"
            archive = download(url, None, folder.with_name(name), what=f"the model {release}", remedy=remedy)
            _unpack(archive, folder)
            archive.unlink()
    return folder


def _unpack(archive: Path, folder: Path) -> None:
    with staged(folder) as draft, TemporaryDirectory(dir=folder.parent) as unpacked:
        try:
            with tarfile.open(archive) as tar:
                size = 0
                for count, member in enumerate(tar, 1):
                    size += member.size
                    if count > MAX_FILES or size > MAX_MEGABYTES * MEGABYTE:
                        raise tarfile.TarError(f"more than {MAX_FILES} files or {MAX_MEGABYTES} MB")
                    if not (member.isfile() or member.isdir()):
                        raise tarfile.TarError(f"{member.name} is a link or a device")
                    tar.extract(member, unpacked, filter="data")
            models = sorted(Path(unpacked).glob("*/amrlib_meta.json"))
            if not models:
                raise tarfile.TarError("no amrlib_meta.json")
        except (tarfile.TarError, EOFError, zlib.error) as error:
            archive.unlink()
            raise NestaError(
                f"{archive}: not a usable model ({error}), so it was removed. Try again."
            ) from error
        models[0].parent.replace(draft)
