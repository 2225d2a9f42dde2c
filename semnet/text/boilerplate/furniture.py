"""What only lays a document out or records the room. Other uses of the same words still count.

Each rule looks at one piece of a document at a time, so that batches don't matter.
"""

import numpy as np

from semnet.text import strings
from semnet.text.boilerplate.paragraphs import Paragraphs, Span, span_of
from semnet.text.tokens import (
    NOTHING,
    PARAGRAPH,
    SENTENCE,
    Booleans,
    Integers,
    TaggedWords,
    tag_mask,
)

_EXHIBITS = """table tables figure figures fig figs appendix appendices annex exhibit eq eqs
    tabla tablas cuadro figura figuras gráfico anexo apéndice tableau annexe tabela quadro apêndice
    tabelle abbildung abb tab anhang таблица таблице табл рисунок рисунке рис приложение""".split()
_PARTS = """section sections subsection chapter chapters part box page equation sección capítulo
    página chapitre seção abschnitt kapitel seite глава раздел 图 表 图表 附图 附表 如图 如表 见图
    见表 附录 附件 جدول شکل نمودار پیوست فصل""".split()
_NUMBER = r"^(([A-Z]\.?)?\p{Nd}{1,2}([.\-]\p{Nd}{1,2}){0,3}[a-zA-F]?|[A-H]|[IVX]{1,5})$"
_FIRST_NUMBER = r"^([A-Z]\.?)?[1۱١１]([.\-].*|[a-zA-F])?$|^[AI]$"

_REPEATS = 3
_LONGEST_LINE = 12
_MOST_IN_LINES = 0.05
"""Lines that hold more of a text than this are its content, as the answers to a survey are."""


def labels(words: TaggedWords) -> Booleans:
    """A word such as "table" with its number: with a capital, or where a series starts at 1."""
    found = np.zeros(len(words), bool)
    at = np.flatnonzero(strings.among(words.lower, _EXHIBITS + _PARTS).take(words.form[:-1]))
    at = at[_are(words, at + 1, _NUMBER) & (words.boundary[at + 1] < PARAGRAPH)]
    is_short = _are(words, at, "(?i)^(figs?|eqs?|abb|tab|табл|рис)$")
    at = at[(words.boundary[at + 1] == NOTHING) | is_short]
    # "Coffee Table 2" is a table, and "an appendix 8 mm wide" an organ.
    is_named = _are(words, at - 1, r"^\p{Lu}\p{Ll}") & (words.boundary[at - 1] == NOTHING)
    is_described = is_named | _are(words, at - 1, "^([Tt]he|an?|our|its)$")
    at = at[~(is_described & (words.boundary[at] == NOTHING))]

    names, name = strings.encode(strings.take(words.lower, words.form[at]))
    _, series = np.unique(_pieces(words, at) * len(names) + name, return_inverse=True)
    is_first = _are(words, at + 1, _FIRST_NUMBER)
    is_series = (np.bincount(series, is_first) > 0) & (np.bincount(series, ~is_first) > 0)
    is_exhibit = strings.among(names, _EXHIBITS)[name] & _are(words, at, r"^\p{Lu}")
    at = at[is_series[series] | is_exhibit]
    found[at] = found[at + 1] = True
    return found


def repeated_lines(words: TaggedWords, labelled: Booleans) -> Booleans:
    """Further copies of a table's heading or caption, of a running head and of a salutation."""
    found = np.zeros(len(words), bool)
    starts = np.flatnonzero(words.boundary >= SENTENCE)
    sizes = np.diff(starts, append=len(words))
    short = (sizes > 1) & (sizes <= _LONGEST_LINE)
    starts, sizes = starts[short], sizes[short]
    ends, text = words.end(starts + sizes - 1), np.frombuffer(words.text + b"\n\n\n", np.uint8)
    is_heading = (words.boundary[starts] >= PARAGRAPH) & (text[ends] == ord("\n"))
    is_call = (text[ends[:, None] + range(3)] == [*"！".encode()]).all(axis=1)
    # A salutation only names people, as 各位代表 does. Only Chinese always has its tags.
    is_call &= tag_mask(["NOUN", "PROPN"])[words.tag[starts + sizes - 1]]
    is_call &= tag_mask(["PRON", "DET", "NOUN", "PROPN"])[words.tag[starts]] & (sizes <= 3)
    fits = is_heading | is_call | labelled[starts]
    starts, sizes, ends = starts[fits], sizes[fits], ends[fits]

    lines, line = strings.encode(strings.slices(words.text, words.start[starts], ends))
    piece = _pieces(words, starts)
    _, first, kind, copies = np.unique(piece * len(lines) + line, True, True, True)
    is_copy = (copies[kind] >= _REPEATS) & (first[kind] != np.arange(len(kind)))
    lengths = np.diff(np.searchsorted(words.start, words.piece_starts))
    is_copy &= (np.bincount(piece, sizes * is_copy, len(lengths)) <= _MOST_IN_LINES * lengths)[
        piece
    ]
    found[strings.ranges(starts[is_copy], sizes[is_copy])] = True
    return found


def _are(words: TaggedWords, places: Integers, pattern: str) -> Booleans:
    return strings.matches(strings.take(words.forms, words.form[places]), pattern)


def _pieces(words: TaggedWords, places: Integers) -> Integers:
    return np.searchsorted(words.piece_starts, words.start[places], "right") - 1


_NOISE = (
    "(?i:laugh(?:ter|s|ing)|applause|cheer(?:s|ing)|boo(?:s|ing)|cross-?talk|inaudible|risas"
    "|aplausos|rires|applaudissements|risos|beifall|heiterkeit|смех|аплодисменты"
    "|掌声|鼓掌|笑声|众笑|خنده|تشویق)"
)
# Beside the noise stand at most two words, or four Chinese characters.
_BESIDE = r"(?:\pL+,? ){0,2}\p{Han}{0,4}", r"(?:,? \pL+){0,2}"
_DIRECTION = rf"[(\[（【]{_BESIDE[0]}{_NOISE}{_BESIDE[1]}[.。]?[)\]）】]"
_INSERTION = r"\[\pL\p{Ll}{3,}(?: \p{Ll}+){0,2}\]"
_QUICK_INSERTION = r"\[[^\]\d]{4,}\]"


def directions(paragraphs: Paragraphs) -> list[Span]:
    """A noise in brackets, and any remark in square brackets that recurs, as [bell rings]."""
    spans = [span_of(it[0], at) for it, at in paragraphs.near_brackets(_NOISE, _DIRECTION)]
    remarks: dict[tuple[int, str], list[Span]] = {}
    for remark, at in paragraphs.near_brackets(_QUICK_INSERTION, _INSERTION):
        piece = int(np.searchsorted(paragraphs.piece_starts, at, "right"))
        remarks.setdefault((piece, remark[0].lower()), []).append(span_of(remark[0], at))
    return spans + [span for same in remarks.values() if len(same) >= _REPEATS for span in same]
