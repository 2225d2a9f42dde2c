"""Bytes to text, with none dropped or replaced, and the mending of garbled text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from semnet.messages import say, with_aside
from semnet.readers.files.blobs import Blob, UnusableFile

# An English table may have its first accent or curly quote megabytes in.
EXAMINED_BYTES = 4_000_000
# A few words give chardet little confidence even where it is right.
_WILD_GUESS, _ENOUGH_BYTES = 0.005, 2000
_PLAIN_ASCII = bytes(range(32, 127)) + b"\t\n\f\r"
_OTHERS_AS_ZERO = bytes(byte if byte in _PLAIN_ASCII else 0 for byte in range(256))
# Garbled text shows in other characters than ASCII and Chinese, and in their nearest neighbours.
_INSIDE_SOUND = re.compile(
    r"((?<=[\0-\x7f]{4})[\0-\x7f]+(?=[\0-\x7f]{4})"
    r"|(?<=[^\0-\u3000]{4})[\u3001-\u9fff，：；！？（）]+(?=[^\0-\u3000]{4}))"
)


def encoding_of(data: bytes) -> str:
    # Lines of plain ASCII fit every encoding, and would drown out those that show which it is.
    marked, lines, end = data.translate(_OTHERS_AS_ZERO), [], 0
    while (at := marked.find(0, end)) >= 0:
        end = data.find(b"\n", at) + 1 or len(data)
        lines.append(data[data.rfind(b"\n", 0, at) + 1 : end])
    return detected(b"".join(lines)) if lines else "utf-8"


def detected(data: bytes, excluded: tuple[str, ...] = ()) -> str:
    import chardet

    found = chardet.detect(
        data,
        # What Windows and macOS save. DOS and ISO code pages would claim short Spanish lists.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["mac-latin2", *excluded],
        max_bytes=EXAMINED_BYTES,
        prefer_superset=False,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise UnusableFile(
            say(
                "it is not text but binary data ({kind}); give text, a table, a database "
                "export, DOCX, PDF or HTML",
                kind=found["mime_type"],
            )
        )
    if found["confidence"] < _WILD_GUESS and len(data) > _ENOUGH_BYTES:
        raise UnusableFile(
            say(
                "it fits no encoding, and may be UTF-8 with a damaged byte; "
                "{--encoding:utf-8} finds such a byte, or name its encoding with {--encoding}"
            )
        )
    name = codecs.lookup(found["encoding"]).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name


def read_text(path: str | Path) -> str:
    """A small file, whole. Raises UnusableFile."""
    blob = Blob(Path(path))
    with open_text(blob, encoding_of(blob.head(EXAMINED_BYTES))) as stream:
        return mended(stream.read())


def text_head(blob: Blob, encoding: str, size: int) -> str:
    """The first characters, as `open_text` gives them."""
    data = blob.held.value
    if encoding == "utf-8" and data and len(data) <= size:
        with suppress(UnicodeDecodeError):  # A stream takes longer than a small file's words.
            return as_read(data.decode())
    with open_text(blob, encoding) as stream:
        return stream.read(size)


def as_read(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def splits_at_newlines(encoding: str) -> bool:
    """Whether decoding can start afresh after any newline byte."""
    return not encoding.startswith(("utf-16", "utf-32", "utf-7", "iso2022", "hz")) and (
        "\n".encode(encoding).endswith(b"\n")
    )


@contextmanager
def open_text(blob: Blob, encoding: str) -> Iterator[TextIO]:
    """The text without its byte-order mark, and with every line break as a newline."""
    with blob.open() as stream:
        if encoding not in ("utf-16", "utf-32"):  # These two take off their own mark.
            mark = "\ufeff".encode(encoding, "ignore")
            if stream.peek(len(mark)).startswith(mark):
                stream.read(len(mark))
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError as error:
            raise UnusableFile(
                say(
                    "{fault}; name its encoding with {--encoding}, or save it again as UTF-8",
                    fault=_fault(error, encoding),
                )
            ) from None


def _fault(error: UnicodeError, encoding: str) -> str:
    fault = say("it is not valid {encoding} throughout", encoding=encoding)
    if not isinstance(error, UnicodeDecodeError):
        return fault
    before = error.object[max(0, error.start - 40) : error.start].decode(encoding, "ignore")
    byte = f"0x{error.object[error.start]:02X}"
    return with_aside(fault, say("byte {byte} after {text}", byte=byte, text=repr(before[-24:])))


def mended(text: str) -> str:
    """Line by line, since files that were pasted together are garbled only in part."""
    if text.isascii():
        return text
    return "\n".join(line if line.isascii() else _mended_line(line) for line in text.split("\n"))


def _mended_line(line: str) -> str:
    """ftfy is slow, so it is shown only the stretches in which something may be wrong."""
    import ftfy.badness

    pieces = _INSIDE_SOUND.split(line)
    if not ftfy.badness.is_bad(doubtful := "\n".join(pieces[::2])):
        return line
    pieces[::2] = ftfy.fix_encoding(doubtful).split("\n")
    return "".join(pieces)
