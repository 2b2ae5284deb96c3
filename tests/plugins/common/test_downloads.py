import hashlib

import pytest

from loopback import serving
from nesta_core.errors import NestaError
from nesta_plugins.common.downloads import download

DATA = b"some data\n" * 1000
SHA256 = hashlib.sha256(DATA).hexdigest()


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "data").write_bytes(DATA)
    return tmp_path / "site"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "cache" / "data"


def fetch(url, sha256, target):
    return download(url, sha256, target, what="the data", remedy="Or do without.")


@pytest.mark.parametrize("sha256", [SHA256, None])
def test_a_file_is_fetched_once_and_quietly(site, target, capfd, sha256):
    with serving(site) as url:
        assert fetch(f"{url}/data", sha256, target).read_bytes() == DATA
        assert fetch(f"{url}/gone", sha256, target).read_bytes() == DATA
    assert capfd.readouterr() == ("", "")


def test_a_damaged_copy_is_fetched_again(site, target):
    with serving(site) as url:
        fetch(f"{url}/data", SHA256, target).write_bytes(DATA[:10])
        assert fetch(f"{url}/data", SHA256, target).read_bytes() == DATA


@pytest.mark.parametrize(
    ("name", "sha256", "cut_after", "cause"),
    [
        ("gone", SHA256, None, "the server answered 404"),
        ("data", "0" * 64, None, "wrong checksum"),
        ("data", SHA256, 100, "broke off"),
        ("data", None, 100, "broke off"),
    ],
)
def test_a_failed_download_is_explained_and_leaves_nothing(site, target, name, sha256, cut_after, cause):
    with serving(site, cut_after) as url, pytest.raises(NestaError, match=cause) as error:
        fetch(f"{url}/{name}", sha256, target)
    assert all(part in str(error.value) for part in ("the data", str(target), "Or do without."))
    assert not list(target.parent.iterdir())
