"""HTML from parts, and sortable tables. Plain strings are escaped; only `Html` is not."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semnet.messages import amount, reworded, say
from semnet.output.report.content import ReportTable, Term, Theme

# Control characters, halves of surrogate pairs and the two non-characters that end the BMP.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_LEFTWARD_RUN = re.compile(f"({_LEFTWARD}(?:[ ,\u200c]{{0,3}}{_LEFTWARD})*)")
_OPTION = re.compile(r"(?<![\w!-])(--[a-z]+(?:-[a-z]+)*)", re.ASCII)
_VOID = frozenset({"img", "br"})


class Html(str):
    """Markup that is already safe."""


Content = str | None | Iterable["Content"]


def printable(text: str) -> str:
    """Replace what a page cannot show, one character for one."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub("\ufffd", _ODD_SPACE.sub(" ", text))


def _markup(item: Content) -> str:
    if isinstance(item, str):
        return item if isinstance(item, Html) else html.escape(printable(item))
    return "".join(map(_markup, item or ()))


def join(*content: Content) -> Html:
    return Html(_markup(content))


def tag(name: str, *content: Content, **attributes: object) -> Html:
    """An element: `class_="a"` and `data_theme=1` become `class="a"` and `data-theme="1"`."""
    pairs = [
        f' {key.rstrip("_").replace("_", "-")}="{_markup(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    ]
    end = "" if name in _VOID else f"{_markup(content)}</{name}>"
    return Html(f"<{name}{''.join(pairs)}>{end}")


def swatch(color: str) -> Html:
    dot = tag("circle", cx=6, cy=6, r=6, fill=color)
    return tag("svg", dot, class_="swatch", width=12, height=12, aria_hidden="true")


def prose(text: str) -> Html:
    """A sentence whose Persian words don't draw the numbers and brackets after them."""
    return join(
        tag("bdi", part) if at % 2 else _with_options(part)
        for at, part in enumerate(_LEFTWARD_RUN.split(reworded(text)))
    )


def _with_options(text: str) -> Content:
    """As code, an option is not broken at its hyphens."""
    return [tag("code", part) if at % 2 else part for at, part in enumerate(_OPTION.split(text))]


MAX_ROWS = 1000


class Column(NamedTuple):
    name: str
    numeric: bool = False


def column_style(values: pd.Series) -> str:
    """One format for a whole column, so that its decimal points line up."""
    sizes = np.abs(values.to_numpy(float, na_value=np.nan))
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    most = int(np.clip(2 - np.floor(np.log10(np.median(sizes))), 1, 6)) if len(sizes) else 0
    exact = (digits for digits in range(most) if (sizes == sizes.round(digits)).all())
    return f".{next(exact, most)}f"


def _sort_key(number: Any) -> str:
    return f"{float(number):.10g}".replace("inf", "Infinity")


def cell(*content: Content, sort: Any = None, numeric: bool = False) -> Html:
    """A cell that sorts by `sort` where it is given, and otherwise by its text."""
    if isinstance(sort, Real):
        sort = "" if pd.isna(sort) else _sort_key(sort)
    return tag("td", *content, data_sort=sort, class_="number" if numeric else None)


def number_cell(value: Any, style: str = ".0f") -> Html:
    if pd.isna(value):
        return cell("–", sort="", numeric=True)
    # Most of a page's elements are these, and a number needs no escaping.
    text, key = format(float(value), style).replace("inf", "∞"), _sort_key(value)
    return Html(f'<td data-sort="{key}" class="number">{text}</td>')


def extent(rows: int) -> Html:
    """How much a table holds: its last rows are out of sight, or were left out."""
    text = amount(rows, "row")
    if rows > MAX_ROWS:
        text = say("The first {count:,} of {rows}", count=MAX_ROWS, rows=text)
    return tag("p", text, class_="aside extent")


def term_button(label: str, place: int, kind: str | None = None) -> Html:
    return tag("button", tag("bdi", label), type="button", data_node=place, class_=kind)


def theme_button(label: str, number: int) -> Html:
    return tag("button", tag("bdi", label), type="button", data_theme=number)


def table(name: str, columns: Sequence[Column], rows: Iterable[Content]) -> Html:
    heads = [
        tag(
            "th",
            tag("button", column.name, type="button"),
            scope="col",
            class_="number" if column.numeric else None,
        )
        for column in columns
    ]
    body = tag("tbody", (tag("tr", row) for row in rows))
    element = tag("table", tag("thead", tag("tr", heads)), body, class_="sortable")
    return tag("div", element, class_="table", role="region", aria_label=name, tabindex=0)


def titled_table(content: ReportTable, places: Mapping[str, int]) -> Content:
    """`places` says where the page's script finds each term."""

    def shown(value: Any) -> Content:
        if isinstance(value, list):
            return [part if isinstance(part, str) else shown(part) for part in value]
        if isinstance(value, Term):
            return term_button(value.label, places[value.id])
        if isinstance(value, Theme):
            return theme_button(value.label, value.number)
        return tag("bdi", "" if pd.isna(value) is True else str(value))

    columns, cells = [], []
    for head, values in content.frame.head(MAX_ROWS).items():
        numeric = values.dtype.kind in "iuf"
        columns.append(Column(str(head).replace("_", " "), numeric))
        if numeric:
            style = column_style(values)
            cells.append([number_cell(value, style) for value in values])
        else:
            cells.append([cell(shown(value)) for value in values])
    return [
        tag("h3", content.title),
        tag("p", prose(content.caption)) if content.caption else None,
        table(content.title, columns, zip(*cells, strict=True)),
        extent(len(content.frame)),
    ]
