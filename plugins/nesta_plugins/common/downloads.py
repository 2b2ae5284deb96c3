"""Files fetched on first use, checked, and kept in the cache."""

from pathlib import Path

lazy import pooch

from nesta_core.errors import NestaError
from nesta_core.files import file_digest

_TIMEOUT_SECONDS = 30


def download(url: str, sha256: str | None, target: Path, *, what: str, remedy: str) -> Path:
    """Fetch `url` to `target`, unless it is there already. The file appears whole or not at all.

    With a checksum, a damaged copy is fetched again. `what` names the file in the error, and `remedy`
    is a sentence that says how to do without the download.
    """
    if target.is_file() and (sha256 is None or file_digest(target) == sha256):
        return target
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(
            url,
            sha256 and f"sha256:{sha256}",
            fname=target.name,
            path=target.parent,
            downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16),
        )
    except (OSError, ValueError) as error:
        raise NestaError(
            f"Cannot download {what} from {url}: {_cause(error)}. Try again, or save that file as {target}. "
            f"{remedy}"
        ) from error
    return target


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    if isinstance(error, OSError):
        return error.strerror or "there is no connection, or it broke off"
    return "what arrived has the wrong checksum"
