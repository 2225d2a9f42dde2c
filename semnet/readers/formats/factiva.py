"""News articles from Factiva, in its full-article display without field codes."""

import re
from collections.abc import Iterable, Iterator

from semnet.options.reading import ReadOptions
from semnet.readers.formats.layouts import Layout, RunningText
from semnet.readers.formats.news import article
from semnet.readers.patterns import lazy_pattern
from semnet.readers.records.fields import Record

_END = lazy_pattern(r"^Document \w{6,10}\d{8}\w{9}[ \t]*$", re.MULTILINE)
_HEADER = lazy_pattern(
    r"^[\d,.]+ words\s+(?P<date>\d\d? \w+ \d{4})\s+(?:\d\d:\d\d.*\s+)?(?P<source>\S.*)\n"
    r"(?:\s*\S.*\n){1,6}?\s*(?:Copyright|©|\([cC]\)).*",
    re.MULTILINE,
)


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    is_factiva = " words" in text.head and _END.search(text.head) and _HEADER.search(text.head)
    return Layout("Factiva", _articles) if is_factiva else None


def _articles(lines: Iterable[str]) -> Iterator[Record]:
    pending: list[str] = []
    for line in lines:
        if _END.match(line):
            yield _article("".join(pending))
            pending = []
        else:
            pending.append(line)
    if (rest := "".join(pending).strip()) and not rest.startswith("Search Summary"):
        yield _article(rest)


def _article(text: str) -> Record:
    if not (header := _HEADER.search(text)):
        return {"text": text.strip()}
    above = [line.strip() for line in text[: header.start()].split("\n") if line.strip()]
    byline = above.pop() if len(above) > 1 and above[-1].lower().startswith("by ") else ""
    # A section's name may stand above the headline, and a bare name below it.
    title = max(above, key=len, default="")
    return article(title, header["source"], header["date"], byline, text[header.end() :].strip())
