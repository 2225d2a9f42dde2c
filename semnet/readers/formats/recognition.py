"""A file's format, known by its content."""

import re
from dataclasses import replace

from semnet.messages import say
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.files.decoding import EXAMINED_BYTES, encoding_of, text_head
from semnet.readers.formats import (
    bibtex,
    delimited,
    documents,
    json_records,
    marc,
    markdown,
    tagged,
    web_pages,
    workbooks,
    xml_records,
)
from semnet.readers.formats.source import HEAD_SIZE, Converted, Format, RunningText, Source
from semnet.readers.networks.shapes import refuse_network

# Each looks at the start of the text, and returns a Format if the file is of its kind.
_TEXT_FORMATS = (
    marc.recognise_mnemonic,
    json_records.recognise,
    xml_records.recognise,
    web_pages.recognise,
    bibtex.recognise,
    tagged.recognise,
    delimited.recognise,
    markdown.recognise,
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
# A citation after GB/T 7714, with its type in brackets: "[1] Author. Title[J]. Journal, 2020".
_CITATION = re.compile(r"\s*\[\d+\].*\[[A-Z]{1,2}(?:/[A-Z]{2})?\]")


def recognise(blob: Blob, name: str, options: ReadOptions) -> tuple[Source, Converted | None]:
    """The file with its format and encoding, and its running text if all of that is at hand."""
    source, head = _file_format(blob, name, options)
    if source.format.records:
        return source, None
    text = RunningText.of(source, head)
    # Thousands of files may each have one abstract or post, and a single line is in no layout.
    is_one_line = source.suffix == ".txt" and text.whole and "\n" not in text.head.rstrip()
    if is_one_line and not options.split:
        return source, text.whole
    from semnet.readers.formats.layouts import find_layout  # Tables don't wait for its patterns.

    if layout := find_layout(text, options):
        return replace(source, format=text.format(layout)), None
    return source, text.whole


def _file_format(blob: Blob, name: str, options: ReadOptions) -> tuple[Source, str]:
    """The source, and the start of its text."""
    size = blob.size()
    start = blob.head(min(size, EXAMINED_BYTES))
    if format := marc.recognise(start[:1024]):
        return Source(blob, name, size, options.encoding or marc.code_page(start), format), ""
    if format := _binary_format(start[:1024], blob, name, options):
        return Source(blob, name, size, None, format), ""
    encoding = options.encoding or encoding_of(start)
    source, head = Source(blob, name, size, encoding), text_head(blob, encoding, HEAD_SIZE)
    _refuse_unusable(head)
    refuse_network(head, source, options)
    for recognise_text in _TEXT_FORMATS:
        if format := recognise_text(head, source, options):
            return replace(source, format=format), head
    return source, head


def _binary_format(head: bytes, blob: Blob, name: str, options: ReadOptions) -> Format | None:
    if workbooks.is_workbook(blob, head):
        return workbooks.recognise(Source(blob, name, blob.size()), options)
    return documents.recognise(head, blob)


def _refuse_unusable(head: str) -> None:
    if len(_CONTROL.findall(head, 0, 4000)) > 10 + min(len(head), 4000) / 20:
        raise UnusableFile(
            say("it is binary data, or text in another encoding; check {--encoding}")
        )
    lines = [line for line in head.split("\n", 200)[:200] if line.strip()] if "[" in head else []
    if lines and sum(bool(_CITATION.match(line[:1000])) for line in lines) > 0.8 * len(lines):
        raise UnusableFile(
            say(
                "it is a list of references, without keywords or abstracts, so there is nothing to "
                "build from; export the records again in the RefWorks, EndNote or NoteExpress "
                "format"
            )
        )
