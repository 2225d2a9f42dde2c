"""A field of keywords as a list: what parts them, and what indexers add to them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from semnet.readers.records import values
from semnet.readers.records.fields import Value

SEMICOLONS = ";；؛"
COMMAS = ",，،、"

_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*")\s*,?\s*)*\]""")
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)\"""")
# Not the commas of "2,4-D", "N,N-dimethyl" and "beetles (Carabidae, Coleoptera)".
_COMMA = re.compile(
    rf"(?!(?<=[\d'′]),\d{{1,3}}(?!\d)|(?<=\b[NOS]),[NOS]['′]?-)[{COMMAS}](?![^()（）]{{0,80}}[)）])"
)
_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_CHINESE_SPACE = re.compile(r"(?<=[\u4e00-\u9fff])\s+|\s+(?=[\u4e00-\u9fff])")
_CHINESE_COMMA = re.compile(r"(?<=[\u4e00-\u9fff])[,，]|[,，](?=[\u4e00-\u9fff])")

# The subheadings of MeSH, with the former ones that old records still have.
_QUALIFIERS = (
    "abnormalities|administration & dosage|adverse effects|agonists|analogs & derivatives|"
    "analysis|anatomy & histology|antagonists & inhibitors|biosynthesis|blood|blood supply|"
    "cerebrospinal fluid|chemical synthesis|chemically induced|chemistry|classification|"
    "complications|congenital|contraindications|cytology|deficiency|diagnosis|diagnostic imaging|"
    "diagnostic use|diet therapy|drug effects|drug therapy|economics|education|embryology|"
    "enzymology|epidemiology|ethics|ethnology|etiology|genetics|growth & development|history|"
    "immunology|injuries|innervation|instrumentation|isolation & purification|"
    "legislation & jurisprudence|manpower|metabolism|methods|microbiology|mortality|nursing|"
    "organization & administration|parasitology|pathogenicity|pathology|pharmacokinetics|"
    "pharmacology|physiology|physiopathology|poisoning|prevention & control|psychology|"
    "radiation effects|radiography|radionuclide imaging|radiotherapy|rehabilitation|secondary|"
    "secretion|standards|statistics & numerical data|supply & distribution|surgery|"
    "therapeutic use|therapy|toxicity|transmission|transplantation|trends|ultrasonography|"
    "ultrastructure|urine|utilization|veterinary|virology"
).replace("&", "(?:&|and)")
# "Neoplasms/*drug therapy/pathology", or Ovid's "Neoplasms/". In "work/education" it is no heading.
_QUALIFIED = re.compile(rf"([^a-z].*?)(?:(?: ?/ ?\*?(?:{_QUALIFIERS})\*?)+|/)")
# "Asthma [*drug therapy]", Ovid's "Asthma/dt [Drug Therapy]", "Lutra lutra [Diet / ] [River / ]."
_DESCRIPTORS = re.compile(
    r"(?<=\S)(?:/[a-z]{2}(?:, [a-z]{2})*)?(?: {1,3}\[(?=[^\[\]]*[a-z]{3})[^\[\]]*\]){1,40}+\.?"
    r"(?= *(?:[;；|,\n]|$))"
)
# Zoological Record ends a name's descriptors with a full stop, and goes on to the next name.
_NEXT_NAME = re.compile(r"(?<=\])\.\s+(?=[^\W\d])")
_NAME_BREAK = "\x1e"
# "Libraries -- History". Without the spaces it may be "Navier--Stokes", except in a catalogue.
_SUBDIVISION = re.compile(r"(?<=\S) -- \S[^;；|\n]*")
_CLOSE_SUBDIVISION = re.compile(r"(?<=[\w.)]) ?(?:--|—) ?\w.*")
# A star marks a major topic, but not in "A*" or "*-algebra".
_STAR = re.compile(r"^\*+(?=\w)|(?<=[a-z]{3})\*$")


@dataclass(frozen=True)
class Separator:
    """What parts the keywords of one file."""

    marks: str
    """Any of these characters; with `is_given`, this very string and nothing else."""
    is_given: bool = False
    comma_lists: frozenset[str] = frozenset()
    """The values that use commas although the file as a whole doesn't."""
    of_headings: bool = False
    """The keywords are a catalogue's subject headings."""

    @property
    def name(self) -> str:
        return self.marks if self.is_given else self.marks[0]

    def split(self, value: Value, is_final: bool = False) -> tuple[str, ...]:
        """With `is_final`, the items of a list are keywords already."""
        if isinstance(value, list):
            items = [_prepared(item) for item in value]
        elif is_final := bool(_LIST.fullmatch(value)):  # As pandas writes a list to CSV.
            items = [_prepared(a or b) for a, b in _LIST_ITEM.findall(value)]
        else:
            items = [_prepared(value)]
        if len(items) == 1 and values.is_placeholder(items[0]):
            return ()
        if self.is_given or not is_final:
            items = [piece for item in items for piece in self._pieces(item, len(items) == 1)]
        items = [name for item in items for name in item.split(_NAME_BREAK)]
        if self.of_headings:
            items = [values.without_end_mark(_CLOSE_SUBDIVISION.sub("", item)) for item in items]
        return tuple(filter(None, map(_keyword, items)))

    def _pieces(self, text: str, is_whole_field: bool) -> list[str]:
        if self.is_given:
            return text.split(self.marks)
        if self.marks.startswith(COMMAS):
            return [p for part in re.split(f"[{SEMICOLONS}]", text) for p in _COMMA.split(part)]
        pieces = [text]
        for mark in self.marks.strip(" "):
            if mark in text:
                pieces = [piece for part in pieces for piece in part.split(mark)]
        if len(pieces) > 1 or not is_whole_field:
            return pieces
        if text in self.comma_lists:
            return _COMMA.split(text)
        # CNKI parts the keywords of some records by commas, and Wanfang by spaces.
        return (_CHINESE_SPACE if self.marks == " " else _CHINESE_COMMA).split(text)


def _prepared(text: str) -> str:
    text = values.without_emphasis(values.unescape(text)).strip()
    if " [" not in text:
        return text
    return _NAME_BREAK.join(_DESCRIPTORS.sub("", name) for name in _NEXT_NAME.split(text))


@lru_cache(maxsize=1 << 14)
def _keyword(text: str) -> str:
    text = " ".join(text.split())
    if " -- " in text:
        text = _SUBDIVISION.sub("", text)
    if "/" in text and (heading := _QUALIFIED.fullmatch(text)):
        text = heading[1]
    if "*" in text:
        text = _STAR.sub("", text)
    return "" if values.PLACEHOLDER.fullmatch(text) else text


def find_separator(column: Iterable[Value]) -> Separator:
    """The separator that the values of a column show."""
    cells = [_SUBDIVISION.sub("", _prepared(values.as_text(value, "\n"))) for value in column]
    cells = [cell for cell in cells if cell and not values.is_placeholder(cell)]
    counts = {
        marks: sum(any(mark in cell for mark in marks) for cell in cells)
        for marks in (SEMICOLONS, "|", "\n")
    }
    comma_sizes = [size for cell in cells if (size := len(_COMMA.split(cell))) > 1]
    # One comma is as likely to be inside a keyword, as in "Infant, Newborn".
    with_commas = len(comma_sizes) if _are_long(comma_sizes) else 0
    for marks, count in counts.items():
        if count and count * 4 >= max(with_commas, *counts.values()):
            marks = "".join(dict.fromkeys(marks + SEMICOLONS))
            return Separator(marks, comma_lists=_comma_lists(cells, marks))
    if comma_sizes:
        return Separator(COMMAS)
    # These also occur inside keywords, so they count only where most cells have them.
    slashed = [cell for cell in cells if "/" in _keyword(cell)]
    is_listing = _are_long([cell.count("/") + 1 for cell in slashed])
    if len(slashed) * 2 > len(cells) and (is_listing or _CHINESE.search("".join(slashed))):
        return Separator("/")
    if sum(bool(_CHINESE_SPACE.search(cell)) for cell in cells) * 2 > len(cells):
        return Separator(" ")
    return Separator(SEMICOLONS)


def _are_long(list_sizes: Sequence[int]) -> bool:
    return sum(size > 2 for size in list_sizes) * 3 >= len(list_sizes)


def _comma_lists(cells: Sequence[str], marks: str) -> frozenset[str]:
    """The cells without the file's separator in which commas part what are keywords elsewhere."""
    separator = re.compile(f"[{marks}]")
    unclear = {
        cell: {piece.strip().casefold() for piece in _COMMA.split(cell)} - {""}
        for cell in cells
        if not separator.search(cell) and _COMMA.search(cell)
    }
    clear = (cell for cell in cells if cell not in unclear)
    known = {piece.strip().casefold() for cell in clear for piece in separator.split(cell)}
    seen = Counter(piece for pieces in unclear.values() for piece in pieces)

    def is_list(pieces: set[str]) -> bool:
        if not pieces & known:
            return len(pieces) > 4
        return len(pieces) > 2 or all(piece in known or seen[piece] > 1 for piece in pieces)

    return frozenset(
        cell for cell, pieces in unclear.items() if cell.casefold() not in known and is_list(pieces)
    )
