"""Read concepts from a table of their words, or from rules in KH Coder's format."""

import re
from pathlib import Path

from semnet.errors import SemnetError
from semnet.readers import wordlists
from semnet.readers.files.blobs import Blob
from semnet.readers.formats.sheets import is_workbook
from semnet.readers.formats.source import named_errors
from semnet.readers.records.fields import field_key
from semnet.readers.wordlists import Reading, Row, WordList
from semnet.terms.concepts.rules import Concept, Condition, Joined, Mistake, name_key, parse, phrase
from semnet.translation import say

_OPTION = "--concepts"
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
_ITEM = re.compile(r"""(?:(?<!\w)'(?:[^']|'')+'(?!\w)|"[^"]+"|[^,;，；、،؛])+""")


def read_concepts(source: WordList, reading: Reading | None = None) -> tuple[Concept, ...]:
    name, reading = wordlists.list_name(source, _OPTION), reading or Reading()
    try:
        with named_errors(name):
            lines = _lines(source, reading)
        if lines and lines[0][1].startswith(_STARS) and not re.search(r"\t\S", lines[0][1]):
            concepts = _of_rules(lines)
        else:
            rows = wordlists.table_rows(source, _OPTION, True, line_break=", ", reading=reading)
            concepts = _of_table(rows, reading)
    except Mistake as mistake:
        line, cause = mistake.args
        message = say("{name}, line {line}: {cause}.", name=name, line=line, cause=cause)
        raise SemnetError(message) from None
    if not concepts:
        raise SemnetError(f"{name}: it has no concepts.")
    return tuple(concepts)


def concept_rows(source: WordList) -> list[tuple[str, str]]:
    """The concepts of either format as the rows of a table, to edit and read again."""
    return [(concept.name, concept.text) for concept in read_concepts(source)]


def _lines(source: WordList, reading: Reading) -> list[tuple[int, str]]:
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
            raise Mistake(line, "the concept's name is missing after the star")
        if name_key(name) in numbers:
            raise Mistake(line, f"{name} is defined for the second time")
        if end == start + 1:
            raise Mistake(line, f"{name} has no words; they go on the next line")
        rule = lines[start + 1 : end]
        concepts.append(Concept(name, parse(rule, numbers), f"( {' '.join(dict(rule).values())} )"))
        numbers[name_key(name)] = len(numbers)
    return concepts


def _of_table(rows: list[Row], reading: Reading) -> list[Concept]:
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
    found: dict[str, tuple[str, dict[str, Condition]]] = {}
    name = ""
    for line, cells in rows:
        name = "".join(cells[column:][:1]) or name
        texts = [cell for at, cell in enumerate(cells) if at not in (wordless or {0}) and cell]
        if not name or not texts:
            raise Mistake(
                line, say("a row needs a concept and then, after a tab or comma, its words")
            )
        earlier = {key: number for number, key in enumerate(found)}
        limit = earlier.get(name_key(name), len(earlier))
        earlier = {key: number for key, number in earlier.items() if number < limit}
        _, parts = found.setdefault(name_key(name), (name, {}))
        for text in filter(None, map(str.strip, _ITEM.findall(";".join(texts)))):
            parts[text] = parse([(line, text)], earlier) if _IS_RULE.search(text) else phrase(text)
    return [
        Concept(name, Joined("or", tuple(parts.values())), "; ".join(parts))
        for name, parts in found.values()
    ]
