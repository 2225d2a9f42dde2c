"""Whether a file holds a network, and not texts or records. Only its start is read."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile
from typing import NamedTuple

from semnet.messages import say, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.files.blobs import UnusableFile
from semnet.readers.formats import delimited
from semnet.readers.formats.cells import TOTALS, Rows, is_number
from semnet.readers.formats.source import HEAD_SIZE, Source
from semnet.readers.records.fields import field_key

EDGE_LIST, MATRIX = translatable(("edge list", "square matrix"))
SAMPLED_ROWS = 300

_TITLE_ROWS = 4
_XML_ROOT = re.compile(r"<(?![?!])(?:\w+:)?([\w.-]+)")
_UCINET = re.compile(r"\s*dl[\s,]+nr?\s*=\s*\d", re.IGNORECASE)
_PAJEK = re.compile(r"(?:\s*(?:%|\*network\b).*\n)*\s*\*vertices\s+\d", re.IGNORECASE)
_COMMENT = re.compile(r"[#%] |[#%]?\s*$|sep=.\s*$")
_ENDS = [
    tuple(map(field_key, pair.split("/")))
    for pair in """source/target from/to sourceid/targetid sourcenode/targetnode src/dst 源/目标
    源节点/目标节点 起点/终点 起點/終點 來源/目標 来源/目标 origen/destino مبدأ/مقصد""".split()
] + [
    (stem + first, stem + second)
    for stem in "node vertex word term keyword item 词 詞 词语 关键词 關鍵詞 节点 節點".split()
    for first, second in ("12", "ab")
]
_OF_RECORDS = frozenset(
    """title abstract text body content keywords authorkeywords answer response comment message
    subject 标题 题名 摘要 正文 内容 关键词 título resumen texto عنوان چکیده متن""".split()
)
_SPACED_SUFFIXES = (".edges", ".edgelist", ".ncol")
_SENTENCE_MARK = re.compile(r"[。？！，؟]| .* .*[?!]$| [a-zà-ÿ]{3,}\.$")


class Shape(NamedTuple):
    kind: str
    header: int
    """The row of the names, or -1."""
    ends: tuple[int, int] = (0, 1)
    """The columns of an edge list's source and target."""


def asks_for_records(options: ReadOptions) -> bool:
    return bool(options.text_field or options.keyword_field or options.lines)


def graph_format(head: str) -> str | None:
    if head.lstrip().startswith("<"):
        root = _XML_ROOT.search(re.sub(r"(?s)<!--.*?(?:-->|$)", "", head))
        return {"gexf": "GEXF", "graphml": "GraphML"}.get(root[1]) if root else None
    if _UCINET.match(head):
        return "UCINET DL"
    return "Pajek" if _PAJEK.match(head[:2000]) else None


def table_delimiter(head: str, source: Source) -> tuple[str, Shape] | None:
    """The delimiter under which the start of a text file is a network."""
    if "\n" not in head.rstrip():
        return None
    lines = head.splitlines(keepends=True)[: -1 if len(head) == HEAD_SIZE else None][:SAMPLED_ROWS]
    lines = [line for line in lines if not line.isspace()]
    if len(lines) < 2:
        return None
    is_spaced = source.suffix in _SPACED_SUFFIXES or all(
        cells and all(map(is_number, cells[2:] or cells)) for cells in map(str.split, lines[-3:])
    )
    is_declared = is_spaced or source.suffix in (".csv", ".tsv", ".tab")
    for delimiter in "\t;," + " " * is_spaced:
        if 2 * sum(delimiter in line for line in lines) <= len(lines):
            continue
        if not is_declared and _has_prose(split_rows(lines[-3:], delimiter), 2):
            continue
        rows = split_rows(lines, delimiter)
        shape = table_shape(rows)
        # Two words a line may as well be verse, or lists of keywords.
        if shape and (is_declared or delimiter == "\t" or shape.header >= 0 or rows[0][2:]):
            return delimiter, shape
    return None


def refuse_network(head: str, source: Source, options: ReadOptions) -> None:
    """For the readers of texts, which would make nonsense of it."""
    if format := graph_format(head):
        raise UnusableFile(
            say(
                "it is a network ({format}), which has no text; give it alone to `semnet build`",
                format=format,
            )
        )
    if not asks_for_records(options) and (found := table_delimiter(head, source)):
        raise _table_is_network(found[1])


def refuse_network_sheet(rows: Rows, options: ReadOptions) -> None:
    if not asks_for_records(options) and (shape := table_shape(tidy(rows[:SAMPLED_ROWS]))):
        raise _table_is_network(shape)


def _table_is_network(shape: Shape) -> UnusableFile:
    return UnusableFile(
        say(
            "it is a network ({format}), which has no text; give it alone to `semnet "
            "build`, or if its rows are records, name their column with {--text-field}",
            format=say(shape.kind),
        )
    )


def split_rows(lines: Iterable[str], delimiter: str) -> Rows:
    if delimiter == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    return tidy(delimited.read_rows(dropwhile(_COMMENT.match, lines), delimiter))


def tidy(rows: Iterable[list[str]]) -> Rows:
    """Without empty rows, an empty margin, or empty cells at the end of a row."""
    filled = []
    for row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells or row is delimited.BROKEN_ROW:
            filled.append(cells)
    starts = (next(at for at, cell in enumerate(row) if cell) for row in filled if row)
    margin = min(starts, default=0)
    return [row[margin:] for row in filled] if margin else filled


def table_shape(rows: Rows) -> Shape | None:
    rows = rows[:SAMPLED_ROWS]
    for at, header in enumerate(rows[: min(_TITLE_ROWS, len(rows) - 1)]):
        keys = list(map(field_key, header))
        if _is_matrix(header, rows[at + 1 :]):
            return Shape(MATRIX, at)
        if _OF_RECORDS.intersection(keys) and len(keys) > 1:
            return None
        for source, target in _ENDS:
            if source in keys and target in keys:
                are_records = source[:-1] + "3" in keys or (
                    "weight" not in keys and _has_prose(rows[at + 1 :], len(keys))
                )
                ends = keys.index(source), keys.index(target)
                return None if are_records else Shape(EDGE_LIST, at, ends)
    return _unnamed_shape(rows)


def name_key(name: str) -> str:
    """The same for a row and its column, in whose name R puts dots and SPSS underscores."""
    return re.sub(r"[-\s._]+", " ", name.casefold())


def node_rows(header: list[str], body: Rows) -> Rows:
    """Of a matrix, without its totals, or a row of units or dashes that has no name."""
    totals = TOTALS - set(map(name_key, node_columns(header)))

    def is_node(row: list[str]) -> bool:
        return name_key(row[0]) not in totals if row[0] else any(map(is_number, row))

    return [row for row in body if not row or is_node(row)]


def node_columns(header: list[str]) -> list[str]:
    """Without the totals at its end."""
    return header[:-1] if header and name_key(header[-1]) in TOTALS else header


def _is_matrix(header: list[str], body: Rows) -> bool:
    body = node_rows(header, body)
    cells = [cell for row in body[:30] for cell in row[1:200] if any(map(str.isalnum, cell))]
    if len(body) < 2 or sum(map(is_number, cells)) <= 0.7 * len(cells):
        return False
    names = set(map(name_key, header))
    if len(names) < len(header) and all(map(is_number, filter(None, header))):
        return False
    if sum(name_key(row[0]) in names for row in body if row) > max(1, 0.7 * len(body)):
        return max(map(len, body)) > 2 or not any(map(is_number, header))
    # As SPSS has it: the rows have no names, and come in the order of the columns.
    size = len(header)
    return size > 2 and not any(map(is_number, header)) and _is_symmetric(body, size)


def _is_symmetric(rows: Rows, size: int) -> bool:
    return (
        len(rows) > 2
        and all(len(row) == size >= len(rows) and is_number(row[0]) for row in rows)
        and all(rows[a][b] == rows[b][a] for a in range(len(rows)) for b in range(a))
    )


def _has_prose(rows: Rows, width: int) -> bool:
    """Whether a column holds sentences, as in a table of e-mails or of translations."""

    def is_sentence(cell: str) -> bool:
        return len(cell.split()) > 6 or _SENTENCE_MARK.search(cell) is not None

    columns = ([row[at] for row in rows if row[at:] and row[at]] for at in range(width))
    return any(3 * sum(map(is_sentence, cells)) > len(cells) for cells in columns)


def _unnamed_shape(rows: Rows) -> Shape | None:
    """With no header that we know, two columns must share names, and a third be numbers."""
    width = max(map(len, rows), default=0)
    is_square = len(rows) == width > 3 and all(all(map(is_number, row)) for row in rows)
    if is_square or (width > 2 and _is_symmetric(rows, width)):
        return Shape(MATRIX, -1)
    if len(rows) < 3 or width > 3 or any(len(row) < width or width < 2 for row in rows):
        return None
    first, *body = rows
    if _has_prose(body, 2) or (width == 3 and not all(is_number(row[2]) for row in body)):
        return None
    sources, targets = ({row[end] for row in rows} for end in (0, 1))
    if 5 * len(sources & targets) < min(len(sources), len(targets)) or all(
        a == b for a, b, *_ in body
    ):
        return None
    if width == 3:
        return Shape(EDGE_LIST, -1 if is_number(first[2]) else 0)
    uses = Counter(cell for row in body for cell in row)
    is_numbered = all(map(is_number, uses)) and not is_number(first[0])
    # A first row whose names never recur, while those of all other rows do, is a header.
    stands_apart = not uses[first[0]] + uses[first[1]] and not is_number(first[0])
    all_recur = all(uses[source] + uses[target] > 2 for source, target in body)
    are_twins = first[0][:-1] == first[1][:-1] != ""
    return Shape(EDGE_LIST, 0 if is_numbered or (stands_apart and (all_recur or are_twins)) else -1)
