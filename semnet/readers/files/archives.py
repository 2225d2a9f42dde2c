"""The files inside gzip and zip archives."""

import zipfile
from pathlib import PurePosixPath

from semnet.ownership import LIST_FOLDER, MANIFEST, parsed_run, written_by
from semnet.readers.files.blobs import Blob, UnusableFile, check_unpacked
from semnet.readers.files.decoding import encoding_of
from semnet.readers.files.discovery import is_hidden

MAX_MEMBERS = 200_000
_UTF8_NAME = 0x800
_LARGEST_RUN = 20_000_000
# Office's, OpenDocument's and EPUB's.
_OF_DOCUMENTS = {
    "[Content_Types].xml",
    "mimetype",
    "META-INF/manifest.xml",
    "META-INF/container.xml",
}


def zip_directory(blob: Blob) -> list[zipfile.ZipInfo]:
    entries = blob.as_zip().infolist()
    check_unpacked(sum(entry.file_size for entry in entries), blob.path.stat().st_size)
    if len(entries) > MAX_MEMBERS:
        raise UnusableFile(f"it holds over {MAX_MEMBERS:,} files; unpack it first")
    return entries


def members(blob: Blob, name: str) -> list[tuple[Blob, str]] | None:
    """What an archive holds, by name; None for any other file, a zipped document too."""
    magic = blob.head(4)
    if magic.startswith(b"\x1f\x8b"):
        return [(blob.inside(None), name)]
    if magic not in (b"PK\x03\x04", b"PK\x05\x06"):
        return None
    entries = zip_directory(blob)
    if _OF_DOCUMENTS & {entry.filename for entry in entries}:
        return None
    files = {
        path: number
        for number, path in enumerate(_names(entries))
        if not entries[number].is_dir() and not _is_hidden(path)
    }
    for run, number in [it for it in files.items() if PurePosixPath(it[0]).name == MANIFEST]:
        folder = run.removesuffix(MANIFEST)
        if results := written_by(parsed_run(blob.inside(number).head(_LARGEST_RUN))):
            own = {folder + name for name in (MANIFEST, *results)}
            own.update(path for path in files if path.startswith(f"{folder}{LIST_FOLDER}/"))
            files = {path: number for path, number in files.items() if path not in own}
    if not files:
        raise UnusableFile("the archive holds no input")
    return [(blob.inside(files[path]), f"{name}/{path}") for path in sorted(files)]


def _is_hidden(path: str) -> bool:
    # Members are never written to disk, so one that is named "../a.txt" is read like any other.
    return any(is_hidden(part) for part in PurePosixPath(path).parts if part != "..")


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    # Windows writes names in its own code page, and zipfile takes them all for cp437.
    raw = {e: e.filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8_NAME}
    encoding = encoding_of(b"\n".join(raw.values()))
    names = (raw[e].decode(encoding, "replace") if e in raw else e.filename for e in entries)
    return [name.replace("\\", "/").lstrip("/") for name in names]
