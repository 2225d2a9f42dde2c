"""HTML: the text of a page, or the rows of a table that a site has saved as "xls"."""

import re
from html.parser import HTMLParser

from semnet.options.reading import ReadOptions
from semnet.readers.formats import cells
from semnet.readers.formats.delimited import named_fields
from semnet.readers.formats.source import Converted, Format, Source, join_lines, joined_paragraphs

_START = re.compile(
    r"\s*(?:<!--.*?-->\s*)*+<(?:!doctype\s|\?xml\s|(?:html|head|body|meta|title|style|script|link"
    r"|table|div|p|h[1-6]|article|section|main|header|nav|ul|ol)[\s>])",
    re.IGNORECASE | re.DOTALL,
)


def tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_INLINE = tags(
    "a abbr b bdi bdo big cite code data del dfn em font hi i img ins kbd mark nobr q ruby s samp "
    "small span strike strong sub sup time tt u var wbr"
)
_UNSEEN = tags(
    "script style noscript template svg math title nav select button iframe rt rp teiheader xml"
)
_FURNITURE = tags("header footer aside")
_VOID = tags("area base br col embed hr img input link meta source track wbr")
# Their end tags may be left out, so there is no telling how far one that is hidden reaches.
_OPEN_ENDED = tags("p li dt dd tr td th option body html")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_MAX_SPAN = 1000


class _Page(HTMLParser):
    def __init__(self, unseen: frozenset[str]) -> None:
        super().__init__()
        self.unseen = unseen
        # Each paragraph, its level as a heading, and whether it lies in <main>.
        self.paragraphs: list[tuple[str, int, bool]] = []
        self.level = 0
        self.rows: list[list[str]] = []
        self.pending: list[str] = []
        self.in_cell = False
        self.depths = {"main": 0, "article": 0}
        self.skipped_tag, self.skipped_depth = "", 0
        self.spanned = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self.skipped_depth:
            self.skipped_depth += tag == self.skipped_tag
        elif self._is_unseen(tag, attributes):
            self.skipped_tag, self.skipped_depth = tag, 1
        elif tag == "br":
            self.pending.append("\0")
        elif tag not in _INLINE:
            self._end_paragraph()
            self.level = _HEADINGS.get(tag, 0)
            if tag in self.depths:
                self.depths[tag] += 1
            elif tag in ("tr", "row"):  # Excel's XML format has rows and cells.
                self.rows.append([])
                self.in_cell, self.spanned = False, 0
            elif tag in ("td", "th", "cell") and self.rows:
                gap = max(self.spanned, _number(attributes, "ss:index") - 1 - len(self.rows[-1]))
                self.rows[-1] += [""] * (gap + 1)
                self.in_cell, self.spanned = True, _number(attributes, "colspan") - 1

    def handle_endtag(self, tag: str) -> None:
        if self.skipped_depth:
            self.skipped_depth -= tag == self.skipped_tag
        elif tag not in _INLINE and tag != "br":
            self._end_paragraph()
            self.level = 0
            self.in_cell = self.in_cell and tag not in ("td", "th", "cell", "table")
            if self.depths.get(tag):
                self.depths[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not self.skipped_depth:
            self.pending.append(data)

    def close(self) -> None:
        super().close()
        self._end_paragraph()

    def _is_unseen(self, tag: str, attributes: dict[str, str | None]) -> bool:
        if tag in self.unseen or (tag in _FURNITURE and not any(self.depths.values())):
            return True
        style = (attributes.get("style") or "").replace(" ", "")
        is_hidden = "hidden" in attributes or "display:none" in style
        is_menu = attributes.get("role") in ("navigation", "banner", "contentinfo")
        return (is_hidden or is_menu) and tag not in _VOID and tag not in _OPEN_ENDED

    def _end_paragraph(self) -> None:
        broken = "".join(self.pending).split("\0")
        self.pending.clear()
        lines = (" ".join(join_lines(line.split("\n")).split()) for line in broken)
        if text := re.sub("\n\n+", "\n\n", "\n".join(lines)).strip():
            self.paragraphs.append((text, self.level, self.depths["main"] > 0))
            if self.in_cell:
                self.rows[-1][-1] = f"{self.rows[-1][-1]}\n\n{text}".lstrip()


def _number(attributes: dict[str, str | None], name: str) -> int:
    value = attributes.get(name) or ""
    return min(int(value[:6]), _MAX_SPAN) if value.isdecimal() else 1


def _parse(html: str, also_unseen: tuple[str, ...] = ()) -> _Page:
    page = _Page(_UNSEEN.union(also_unseen))
    page.feed(re.sub(r"<!\[(?!CDATA\[)[^<>]*>?", "", html))  # Word's "<![if ...]>".
    page.close()
    return page


def page_paragraphs(html: str, also_unseen: tuple[str, ...] = ()) -> list[tuple[str, int]]:
    """Those of <main> if the page has it, each with its level as a heading."""
    paragraphs = _parse(html, also_unseen).paragraphs
    main = [paragraph for paragraph in paragraphs if paragraph[2]]
    return [paragraph[:2] for paragraph in main or paragraphs]


def converted_page(html: str, also_unseen: tuple[str, ...] = ()) -> Converted:
    return joined_paragraphs(page_paragraphs(html, also_unseen))


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    is_declared = source.suffix in (".html", ".htm", ".xhtml")
    if not (_START.match(head) or (is_declared and "<" in head)):
        return None
    if options.lines and not is_declared and not re.search(r"<html|<!doctype", head, re.I):
        return None  # Posts with markup, one a line.
    page, named = _parse(head), named_fields(options)
    if rows := list(cells.filled_rows(page.rows)):
        in_cells = sum(len(cell) for row in rows for cell in row)
        is_all_table = in_cells > 0.8 * sum(len(text) for text, *_ in page.paragraphs)
        known = cells.known_names(rows[cells.find_header(rows, named)], named)
        if source.suffix == ".xls" or (is_all_table and known > (0 if named else 1)):
            return cells.grid_format("HTML table", rows, named, _rows)
    return Format("HTML", text=_text)


def _text(source: Source) -> Converted:
    return converted_page(source.read())


def _rows(source: Source) -> list[list[str]]:
    return list(cells.filled_rows(_parse(source.read()).rows))
