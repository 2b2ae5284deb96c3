import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.files import numbered_lines, read_text

WESTERN = [
    "crème",
    "brûlée",
    "%!",
    '{"a":1}',
    "€5",
    "“x”",
    "Größe",
    "½",
    "°C",
    "\t",
    "\n",
    "# coding: koi8-r",
]
WORLD = [*WESTERN, "苹果", "яблоко", "🍐", "→"]
SAVED = {
    "utf-8": (WORLD, ""),
    "utf-8-sig": (WORLD, ""),
    "utf-16-le": (WORLD, "\ufeff"),
    "utf-16-be": (WORLD, "\ufeff"),
    "cp1252": (WESTERN, ""),
}


@pytest.mark.parametrize("encoding", SAVED)
@given(data=st.data(), line_end=st.sampled_from(["\n", "\r\n", "\r"]))
def test_text_reads_back_however_it_was_saved(encoding, tmp_path_factory, data, line_end):
    words, mark = SAVED[encoding]
    text = " ".join(data.draw(st.lists(st.sampled_from(words))))
    content = (mark + text.replace("\n", line_end)).encode(encoding)
    plain, packed = (tmp_path_factory.getbasetemp() / name for name in ("saved.txt", "saved.txt.gz"))
    plain.write_bytes(content)
    packed.write_bytes(gzip.compress(content))
    assert read_text(plain, 1) == text
    assert "".join(line for _, line in numbered_lines(packed, 10_000, 1000)) == text


def test_a_dump_is_streamed_as_utf8(tmp_path):
    path = tmp_path / "dump.txt"
    path.write_bytes((b"x" * 999 + b"\n") * 34_000 + "é\n".encode())
    assert list(numbered_lines(path, 2000, 10**6))[-1] == (34_001, "é\n")
    path.write_bytes(path.read_bytes() + b"\xe9")
    with pytest.raises(NestaError, match="as a file over 32 MB must be"):
        list(numbered_lines(path, 2000, 10**6))


@pytest.mark.parametrize("content", [b"\x81", "cut short".encode("utf-16")[:-1], b"\x89PNG\r\n\x1a\n\0\0"])
def test_what_is_not_text_is_refused(content, tmp_path):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(NestaError, match="not UTF-8, UTF-16 or Windows-1252 text"):
        read_text(tmp_path / "file", 1)
