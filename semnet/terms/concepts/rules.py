"""Concepts from a table of their words, or from coding rules in KH Coder's notation."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.readers import wordlists
from semnet.readers.files.blobs import Blob
from semnet.readers.formats.source import named_errors
from semnet.readers.formats.workbooks import is_workbook
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import ListContext, Row, WordList
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import DOCUMENT, PARAGRAPH, SENTENCE


@dataclass(frozen=True)
class Phrase:
    """One word or several in a row, in any inflection. They may have wildcards."""

    text: str


@dataclass(frozen=True)
class Characters:
    """Matches anywhere in the text, also inside a word."""

    text: str


@dataclass(frozen=True)
class Near:
    phrases: tuple[Phrase, ...]
    ordered: bool
    distance: int
    """From each to the next, in words and punctuation marks; 0 for any."""
    level: int


@dataclass(frozen=True)
class Earlier:
    concept: int


@dataclass(frozen=True)
class Joined:
    operator: str
    """"and", "or", or "not" with one part."""
    parts: tuple["Condition", ...]


Search = Phrase | Characters | Near
Condition = Search | Earlier | Joined


@dataclass(frozen=True)
class Concept:
    name: str
    condition: Condition
    text: str
    """Its words or rule, as one cell of a table would hold them."""


class _Mistake(Exception):
    """Its arguments are the line and what is wrong there."""


_PIECE = re.compile(
    r"""(?i:near|seq)\([^()]*\)(?:[\[{][^\]}]*[\]}])? | <\*[^>]*> | '(?:[^']|'')+'(?!\w) | "[^"]+"
    | [()|&!] | [^\s()|]+""",
    re.VERBOSE,
)
_NEAR = re.compile(r"(?i)(near|seq)\((.*)\)(.*)")
_OPERATORS = {"&": "and", "|": "or", "!": "not", "and": "and", "or": "or", "not": "not"}
_NOT_SUPPORTED = re.compile(r"^<>|->|=>|^(?:[<>=]=?|[-+*/])$")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_USUAL_DISTANCE = 10
_MOST_NEAR = 6
_DEEPEST = 50


def searches(condition: Condition) -> Iterator[Search]:
    if isinstance(condition, Joined):
        for part in condition.parts:
            yield from searches(part)
    elif not isinstance(condition, Earlier):
        yield condition


def phrases(concepts: Sequence[Concept]) -> list[str]:
    found = (search for concept in concepts for search in searches(concept.condition))
    inner = (one for it in found for one in (it.phrases if isinstance(it, Near) else [it]))
    return list(dict.fromkeys(one.text for one in inner if isinstance(one, Phrase)))


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def plain_texts(phrases: list[str]) -> list[str]:
    """Those without wildcards, and Chinese stems too, as they may be cut into several words."""
    stems = (text.strip("*") if is_unspaced(text.strip("*")) else text for text in phrases)
    return [text for text in stems if not has_wildcard(text)]


def _phrase(text: str) -> Phrase:
    """KH Coder puts + between the words of a phrase."""
    words = re.split(r"\s+|(?<=[\w*])\+(?=[\w*])", text.strip())
    return Phrase("".join(words) if is_unspaced("".join(words)) else " ".join(words))


def _name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).translate(_QUOTES).strip().lower()


class _Parser:
    """`not` binds most tightly, then `and`, then `or`."""

    def __init__(
        self, lines: Sequence[tuple[int, str]], numbers: Mapping[str, int], own: int
    ) -> None:
        """`numbers` has the concepts by name. A rule may refer to those before its `own`."""
        self._pieces = [
            (number, piece)
            for number, line in lines
            for piece in _PIECE.findall(unicodedata.normalize("NFKC", line).translate(_QUOTES))
        ][::-1]
        self._numbers, self._own, self._line, self._last = numbers, own, lines[0][0], ""

    def whole(self) -> Condition:
        condition = self._any(0)
        if self._pieces:
            raise self._unexpected()
        return condition

    def _next(self) -> str:
        piece = self._pieces[-1][1] if self._pieces else ""
        return _OPERATORS.get(piece.lower(), piece)

    def _take(self) -> str:
        self._line, self._last = self._pieces.pop()
        return self._last

    def _mistake(self, cause: str) -> _Mistake:
        return _Mistake(self._line, cause)

    def _unexpected(self) -> _Mistake:
        before, piece = self._last, self._take()
        if piece == ")":
            return self._mistake(say("a bracket closes that was not opened"))
        if _NOT_SUPPORTED.search(piece):
            return self._not_supported(piece)
        return self._mistake(say('put "or", "and" or + between {a} and {b}', a=before, b=piece))

    def _not_supported(self, piece: str) -> _Mistake:
        cause = (
            "{piece}: counts, sums, parts of speech, inflections and variables can't be used in "
            "a rule"
        )
        return self._mistake(say(cause, piece=piece))

    def _any(self, depth: int) -> Condition:
        parts = [self._all(depth)]
        while self._next() == "or":
            self._take()
            parts.append(self._all(depth))
        return Joined("or", tuple(parts)) if parts[1:] else parts[0]

    def _all(self, depth: int) -> Condition:
        parts = [self._one(depth)]
        while self._next() in ("and", "not"):
            if self._next() == "and":
                self._take()
            parts.append(self._one(depth))
        return Joined("and", tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Condition:
        if not self._pieces:
            raise self._mistake(say("a word is missing after {piece}", piece=self._last))
        kind, piece = self._next(), self._take()
        if depth > _DEEPEST:
            raise self._mistake(
                say("there are more than {most} brackets within each other", most=_DEEPEST)
            )
        if kind in ("and", "or", ")"):
            raise self._mistake(say("a word is missing before {piece}", piece=piece))
        if kind == "not":
            return Joined("not", (self._one(depth + 1),))
        if kind == "(":
            line, condition = self._line, self._any(depth + 1)
            if not self._pieces:
                raise _Mistake(line, say("a bracket opens and never closes"))
            if self._next() != ")":
                raise self._unexpected()
            self._take()
            return condition
        return self._search(piece)

    def _search(self, piece: str) -> Condition:
        if piece.startswith("<*") and piece.endswith(">"):
            if (number := self._numbers.get(_name_key(piece[2:-1]), self._own)) >= self._own:
                raise self._mistake(say("{piece} names no concept above this line", piece=piece))
            return Earlier(number)
        if piece[0] in "'\"":
            if len(piece) < 3 or piece[-1] != piece[0] or not piece[1:-1].strip():
                raise self._mistake(say("a quotation mark opens and never closes"))
            inside = piece[1:-1]
            return Characters(inside.replace("''", "'")) if piece[0] == "'" else _phrase(inside)
        if _NOT_SUPPORTED.search(piece):
            raise self._not_supported(piece)
        if near := _NEAR.fullmatch(piece):
            return self._near(*near.groups())
        if piece.lower() in ("near", "seq") and self._next() == "(":
            raise self._mistake(
                say(
                    "write {example}, with no space before the bracket",
                    example=f"{piece}(one-other)",
                )
            )
        return _phrase(piece)

    def _near(self, kind: str, inside: str, reach: str) -> Near:
        words = [word.strip('" ') for word in re.findall(r'\s*"[^"]*"\s*|[^-]+', inside)]
        if not (2 <= len(words) <= _MOST_NEAR and all(words)) or any(w[0] == "'" for w in words):
            cause = "{kind} takes 2 to {most} words with hyphens between, as in {example}"
            raise self._mistake(
                say(cause, kind=kind, most=_MOST_NEAR, example=f"{kind}(price-high)")
            )
        if not (found := re.fullmatch(r"(?:\[([bd]?)(\d{0,9})\])?", reach)):
            cause = (
                "{mark}: write a distance as [5], a sentence as [b], a paragraph as [d], or [b5]"
            )
            raise self._mistake(say(cause, mark=reach))
        level = {"b": SENTENCE, "d": PARAGRAPH}.get(found[1], DOCUMENT)
        distance = int(found[2] or _USUAL_DISTANCE)
        return Near(tuple(map(_phrase, words)), kind.lower() == "seq", distance, level)


_OPTION = option("concepts")
_STARS = ("*", "＊")
_NAME_HEADERS = """concept concepts code codes category theme topic name group
    概念 类别 類別 编码 編碼 主题 主題 concepto código categoría tema مفهوم کد مقوله"""
_WORD_HEADERS = """word words term terms rule rules keyword keywords pattern patterns synonyms
    词 詞 词语 詞語 关键词 關鍵詞 规则 規則 palabra palabras término términos regla
    واژه واژه‌ها کلمه کلمات"""
# A lone lower-case "and" is more often a phrase's, as in "research and development".
_IS_RULE = re.compile(
    r"[|｜]|<[*＊]|->|(?i:near|seq)\(|\s(?:&|or|and not|AND|OR|NOT)[\s!]|^(?:NOT |[!('\"])| and \("
)
_ITEM = re.compile(r"""(?:(?<!\w)'(?:[^']|'')+'(?!\w)|"[^"]+"|[^,;，；、،؛\n])+""")


def read_concepts(source: WordList, reading: ListContext | None = None) -> tuple[Concept, ...]:
    name, reading = wordlists.list_name(source, _OPTION), reading or ListContext()
    try:
        with named_errors(name):
            lines = _lines(source, reading)
        if lines and lines[0][1].startswith(_STARS) and not re.search(r"\t\S", lines[0][1]):
            concepts = _of_rules(lines)
        else:
            rows = wordlists.table_rows(source, _OPTION, True, line_break=", ", reading=reading)
            concepts = _of_table(rows, reading)
    except _Mistake as mistake:
        line, cause = mistake.args
        message = say("{name}, line {line}: {cause}.", name=name, line=line, cause=cause)
        raise SemnetError(message) from None
    if not concepts:
        raise SemnetError(say("{name}: it has no concepts.", name=name))
    return tuple(concepts)


def concept_rows(source: WordList) -> list[tuple[str, str]]:
    """The concepts of either format as the rows of a table, to edit and read again."""
    return [(concept.name, concept.text) for concept in read_concepts(source)]


def concept_mistakes(rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """What is wrong with each faulty row of a concept and its words, by its index."""
    mistakes: dict[int, str] = {}
    sound = [Row(-1, ["concept", "words"])]
    for at, (name, words) in enumerate(rows):
        row = Row(at, [name.strip(), words.strip()])
        try:
            if not row.cells[0]:
                raise _Mistake(at, say("the concept has no name"))
            if not _ITEM.search(row.cells[1]):
                raise _Mistake(at, say("the concept has no words"))
            # Only a reference needs the rows above.
            _of_table([*(sound if "<" in words else sound[:1]), row], ListContext())
            sound.append(row)
        except _Mistake as mistake:
            mistakes[at] = mistake.args[1]
    return mistakes


def _lines(source: WordList, reading: ListContext) -> list[tuple[int, str]]:
    file = None if isinstance(source, tuple) else Path(source).expanduser()
    if file and file.is_file() and not is_workbook(Blob(file)) and file.suffix.lower() != ".csv":
        lines = list(enumerate(wordlists.list_text(file, _OPTION, reading).split("\n"), 1))
    else:
        rows = wordlists.table_rows(source, _OPTION, reading=reading)
        lines = [(line, "\t".join(cells)) for line, cells in rows]
    return [(number, line.strip()) for number, line in lines if line.strip()[:1] not in ("", "#")]


def _of_rules(lines: list[tuple[int, str]]) -> list[Concept]:
    """A line that starts with a star names a concept, and the lines below are its condition."""
    starts = [at for at, (_, line) in enumerate(lines) if line.startswith(_STARS)]
    concepts: list[Concept] = []
    numbers: dict[str, int] = {}
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        line, name = lines[start][0], lines[start][1][1:].strip()
        if not name:
            raise _Mistake(line, say("the concept's name is missing after the star"))
        if _name_key(name) in numbers:
            raise _Mistake(line, say("{name} is defined for the second time", name=name))
        if end == start + 1:
            raise _Mistake(line, say("{name} has no words; they go on the next line", name=name))
        rule = lines[start + 1 : end]
        condition = _Parser(rule, numbers, len(numbers)).whole()
        concepts.append(Concept(name, condition, f"( {' '.join(text for _, text in rule)} )"))
        numbers[_name_key(name)] = len(numbers)
    return concepts


def _of_table(rows: list[Row], reading: ListContext) -> list[Concept]:
    """A concept and its words in each row. It may have several rows, or leave its name out."""
    column, wordless = 0, None
    for at, (_, cells) in enumerate(rows[:5]):
        keys = list(map(field_key, cells))
        names, words = (
            [place for place, key in enumerate(keys) if key in map(field_key, headers.split())]
            for headers in (_NAME_HEADERS, _WORD_HEADERS)
        )
        if names and words:
            # Named columns, such as notes, hold no words. Those after an unquoted comma do.
            others = {place for place, key in enumerate(keys) if key} - set(words)
            column, wordless, rows = names[0], others, rows[at + 1 :]
            beside = wordlists.cells_beside(rows, column)
            reading.unused(_OPTION, (cell for cell in beside if cell[1] in others))
            break
    found: dict[int, tuple[str, dict[str, Condition]]] = {}
    numbers: dict[str, int] = {}
    name = ""
    for line, cells in rows:
        name = "".join(cells[column:][:1]) or name
        texts = [cell for at, cell in enumerate(cells) if at not in (wordless or {0}) and cell]
        if not name or not texts:
            raise _Mistake(
                line, say("a row needs a concept and then, after a tab or comma, its words")
            )
        own = numbers.setdefault(_name_key(name), len(numbers))
        _, parts = found.setdefault(own, (name, {}))
        for text in filter(None, map(str.strip, _ITEM.findall(";".join(texts)))):
            is_rule = _IS_RULE.search(text)
            parts[text] = (
                _Parser([(line, text)], numbers, own).whole() if is_rule else _phrase(text)
            )
    return [
        Concept(name, Joined("or", tuple(parts.values())), "; ".join(parts))
        for name, parts in found.values()
    ]
