"""News articles from Nexis: the old text download, and Nexis Uni's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from semnet.messages import say
from semnet.options.reading import ReadOptions
from semnet.readers.formats.news import (
    DATE,
    article,
    cut_at,
    first_filled,
    paragraphs,
    split_fields,
)
from semnet.readers.formats.source import Layout, RunningText, join_lines
from semnet.readers.records.fields import Record

_COUNTER = re.compile(
    r"^[ \t]*(?:(?:FOCUS - )?\d+ (?:of|de) \d+ DOCUMENT(?:O?S)?|Do[ck]ument \d+ (?:von|de) \d+) *$",
    re.MULTILINE,
)
_BODY = re.compile(r"^[ \t]*Body[ \t]*$", re.MULTILINE)
_END = "End of Document"
_ENDS = f"{_END}|Ende des Dokuments|Fin del documento|Fin du document"
# A PDF may run it together with the line before and the next headline.
_JOINED_END = re.compile(rf"(?:^|(?<=\d{{4}} ))({_ENDS})")
_ABOVE = (
    "Byline|Section|Length|Dateline|Highlight|Edition|Source|Series|Anchors|Guests|Rubrik|Länge"
    "|Autor|Auteur|Rubrique|Longueur|Encart|Origine-Depeche|Sección|Longitud|Extensión"
)
_BELOW = (
    "Load-Date|Language|Publication-Type|Document-Type|Journal Code|Journal-Code|Graphic|Subject"
    "|Correction|Correction-Date|Organization|Industry|Geographic|Person|Company|Ticker|Url|Notes"
    "|Type|Update|Sprache|Grafik|Publication Type|Publikationstyp|Zeitungs-Code|Sujet|Societe"
    "|Organisation|Personne|Langue|Date-Chargement|Type-Publication|Code-Revue|Graphique|Idioma"
)
_FIELD = re.compile(rf"(?:^|(?<=\s))({_ABOVE}|{_BELOW}):\s*")
_OLD_ABOVE = re.compile(rf"(?:{_ABOVE.upper()}|HEADLINE):")
# Index terms, under whatever label, each have a percentage.
_OLD_BELOW = re.compile(rf"(?:{_BELOW.upper()}):|[A-ZÀ-Ý -]{{3,30}}: .{{0,200}}\(\d+%\)")
_OLD_SIGN = re.compile(r"(?m)^ *(?:LOAD-DATE: |LENGTH: |[A-ZÄÓ]{5,10}: [\d,.]+ \w+ *$)")
_OLD_FIELD = re.compile(r"([A-ZÀ-Ý -]+):\s*(.*)")
_COPYRIGHT = re.compile(r"Copyright (?:\d{4}|©|\(c\))|All Rights Reserved")
# Nexis Uni has this many lines above "Body" at most.
_HEADER_LINES = 20


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    head = text.head
    if "DOCUMENT" in head or "ument " in head:
        counter = _COUNTER.search(head)
        if counter and _OLD_SIGN.search(head):
            return Layout("Nexis", _old_articles, _cover_remark(head[: counter.start()].strip()))
    has_cover = "Job Number:" in head[:500] and "Client/Matter:" in head
    has_body = "Body" in head and _BODY.search(head)
    if has_cover or (has_body and re.search(r"Length:\s+\d+ words|Load-Date:", head)):
        return Layout("Nexis Uni", _articles, _cover_remark(has_cover))
    return None


def _cover_remark(cover: object) -> str:
    return say("left out the cover page") if cover else ""


def _record(title: str, source: str, date: str, fields: dict[str, str], body: str) -> Record:
    title = "" if title == "No Headline In Original" else title
    date = date if DATE.search(date) else fields.get("load-date", "")
    byline = first_filled(fields, "byline", "autor", "auteur")
    section = first_filled(fields, "section", "rubrik", "rubrique")
    return article(title, source, date, byline, body) | {
        "section": section.partition(";")[0],
        "type": fields.get("publication-type", ""),
    }


def _old_articles(lines: Iterable[str]) -> Iterator[Record]:
    for text, _ in islice(cut_at(_COUNTER, lines), 1, None):
        yield _old_article([line.strip() for line in text.split("\n")])


def _old_article(lines: list[str]) -> Record:
    """Source, date, headline, fields, body, more fields and the copyright, in paragraphs."""
    parts: list[str] = []
    for filled, group in groupby(lines, bool):
        if filled:
            text = re.sub(
                rf"\n(?={_OLD_ABOVE.pattern}|{_OLD_BELOW.pattern})", "\0", "\n".join(group)
            )
            parts += (join_lines(part.split("\n")) for part in text.split("\0"))
    while parts and _COPYRIGHT.search(parts[-1][:60]):
        parts.pop()
    dated = next((at for at, part in enumerate(parts[:5]) if DATE.search(part)), 0)
    source, date = _source_and_date([p for p in parts[: dated + 1] if not _COPYRIGHT.match(p)])
    rest = parts[dated + 1 :]
    above = start = next((at for at, part in enumerate(rest[:5]) if _OLD_ABOVE.match(part)), 1)
    while start < len(rest) and _OLD_ABOVE.match(rest[start]):
        start += 1
    # Only fields follow LOAD-DATE, while a body may have a paragraph that starts with "UPDATE:".
    loaded = ("LOAD-DATE:", "DATE-CHARGEMENT:")
    end = next((at for at in range(start, len(rest)) if rest[at].startswith(loaded)), len(rest))
    while end > start and _OLD_BELOW.match(rest[end - 1]):
        end -= 1
    matches = map(_OLD_FIELD.match, rest[above:start] + rest[end:])
    fields = {match[1].lower(): match[2] for match in matches if match}
    title = fields.get("headline") or " ".join(rest[:above])
    return _record(title, source, date, fields, "\n\n".join(rest[start:end]).removeprefix("BODY:"))


def _source_and_date(lines: Sequence[str]) -> tuple[str, str]:
    """The last line has the date, and also the source if a PDF has joined the two."""
    date = lines[-1] if lines else ""
    found = DATE.search(date)
    return lines[0] if len(lines) > 1 else date[: found and found.start()].strip(), date


def _articles(lines: Iterable[str]) -> Iterator[Record]:
    """Articles are told apart by their headers: a PDF may lose "End of Document" as a footer."""
    header: list[str] = []
    pending: list[str] = []
    is_first = True
    pieces = (piece for line in lines for piece in _JOINED_END.split(line))
    for line in chain(pieces, [_END]):
        line = " ".join(line.split())
        if line == "Body" and (found := _header(pending, not header and not is_first)):
            start, next_header = found
            if header:
                yield _article(header, pending[:start])
            header, pending, is_first = next_header, [], False
        elif _JOINED_END.fullmatch(line):
            if header:
                yield _article(header, pending)
            elif any(pending):  # It has no body, or a header of another kind.
                yield {"text": "\n".join(pending[: _end_of_body(pending)]).strip()}
            header, pending, is_first = [], [], False
        else:
            pending.append(line)


def _header(lines: list[str], is_whole: bool) -> tuple[int, list[str]] | None:
    """Where the header starts that these lines end with; and its title, source, date and rest."""
    places = [at for at in range(max(len(lines) - 200, 0), len(lines)) if lines[at]]
    places = places[-_HEADER_LINES:]
    texts = [lines[at] for at in places]
    marks = [n for n, text in enumerate(texts) if _COPYRIGHT.search(text)] or [
        n for n, text in enumerate(texts) if re.search(r"Length: \d", text)
    ]
    dates = [n for n in range(marks[-1] + 1) if DATE.search(texts[n])] if marks else []
    if not dates:
        return None
    dated = next((n for n in reversed(dates) if not _FIELD.match(texts[n])), dates[-1])
    first = 0 if is_whole else max(dated - (2 if DATE.match(texts[dated]) else 1), 0)
    source, date = _source_and_date(texts[first + 1 : dated + 1])
    return places[first], [texts[first], source, date, *texts[dated:]]


def _end_of_body(lines: Sequence[str]) -> int:
    ends = (
        at
        for at, line in enumerate(lines)
        if line in ("Classification", "Graphic")
        or line.startswith(("Load-Date:", "Classification Language:"))
    )
    return next(ends, len(lines))


def _article(header: list[str], lines: list[str]) -> Record:
    title, source, date, *above = header
    end = _end_of_body(lines)
    fields = split_fields(*((_FIELD, line) for line in (*above, *lines[end:])))
    return _record(title, source, date, fields, paragraphs("\n".join(lines[:end])))
