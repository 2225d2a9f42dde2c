"""Long texts in pieces of bounded size, or just their speech inside quotation marks."""

import re
from collections.abc import Iterable, Iterator, Mapping

from semnet.readers.document import PIECE_SIZE, Document

# Best first. Each matches up to the last such place to cut, with its white space.
_BREAKS = tuple(
    re.compile(rf"(?s:.*){place}")
    for place in (
        r"\n[^\S\n]*\n\s*(?=\S)",
        r"""(?:[.!?؟…]["'”’»)\]]*\s+|[。！？]["”’」』）]*+\s*)(?=[^\sa-z])""",
        r"\s(?=\S)",
        r"[，、；：,;](?=.)",
    )
)


def cut(blocks: Iterable[str], size: int = PIECE_SIZE) -> Iterator[str]:
    """Pieces of at most `size` that join into the text, however that came in blocks."""
    pending, start = "", 0
    for block in blocks:
        pending, start = pending[start:] + block, 0
        while len(pending) - start > size:
            reach = start + len(pending[start : start + size + 1].rstrip())
            matches = (place.match(pending, start, reach) for place in _BREAKS)
            end = next((match.end() for match in matches if match), start + size)
            yield pending[start:end]
            start = end
    yield pending[start:]


def text_documents(
    id: str, text: str | Iterable[str], fields: Mapping[str, str], quoted: bool = False
) -> Iterable[Document]:
    """One document, in as many pieces as it needs. Its text may come in blocks."""
    if isinstance(text, str):
        if len(text) <= PIECE_SIZE and not quoted:
            return [Document(id, text, None, None, fields)]
        text = [text]
    pieces = cut(quotations(cut(text)) if quoted else text)
    return (Document(id, piece, None, None, fields, at > 0) for at, piece in enumerate(pieces))


# A quotation that hasn't closed after this many characters ends with its first paragraph.
REACH = 20_000
_LONG_LINE = 200
_MAX_DEPTH = 3

_ELISION = r"(?i:tis|twas|twere|twill|em|cause|til|till|bout|n|\d\ds?)\b"
_LETTER = r"[^\W\u2e80-\u9fff]"
_OPENING = re.compile(
    rf"""[“„«‹「『〝﹁﹃＂]
    | (?<![\d.,!?;])(?<!{_LETTER})"(?=\s*\S) | (?<=[.,!?;])"(?={_LETTER})
    | (?<![^\s(\[—–])»(?=[\w¿¡])
    | (?<!{_LETTER})‘(?!{_ELISION}) | (?<![^\s(\[—–:：])'(?=[\w¿¡])(?!{_ELISION})""",
    re.VERBOSE,
)
_CLOSERS = {
    **{"“": '”"', "„": "“”", "«": "»", "»": "«»", "‹": "›", "「": "」", "『": "』"},
    **{"〝": "〞〟", "﹁": "﹂", "﹃": "﹄", "＂": "＂", '"': '"”', "‘": "’'", "'": "'’"},
}
_MARKS = {opener: re.compile(f"[{opener}{closers}]") for opener, closers in _CLOSERS.items()}
# A blank line; or where each paragraph is a line, one that is long or that ends a sentence.
_PARAGRAPH_END = re.compile(
    rf"""\n(?: [^\S\n]*\n | (?<=[。！？]\n) | (?<=[^\n]{{{_LONG_LINE}}}\n)
    | (?<=[.!?؟…:]\n)(?=[^\S\n]|["“«»‘'「]) )""",
    re.VERBOSE,
)
_BLANK_LINES = re.compile(r"\n\s*\n\s*")


def quotations(pieces: Iterable[str]) -> Iterator[str]:
    """The quotations of a text, with a blank line between them."""
    text, position, separator = "", 0, ""
    stream = iter(pieces)
    piece: str | None = next(stream, "")
    while piece is not None:
        kept = max(position - _LONG_LINE, 0)  # The patterns look back this far.
        text, position = text[kept:] + piece, position - kept
        piece = next(stream, None)
        settled = len(text) if piece is None else len(text) - REACH
        while (mark := _OPENING.search(text, position)) and mark.start() < settled:
            end, position = _end(text, mark.group(), mark.end())
            if speech := text[mark.end() : end].strip():
                yield separator + _BLANK_LINES.sub("\n\n", speech)
                separator = "\n\n"
        position = max(position, settled)


def _end(text: str, opener: str, start: int) -> tuple[int, int]:
    """Where the quotation ends, and where to look for the next."""
    if opener in "‘'":
        return _end_of_single(text, opener, start)
    depth, checked, limit = 1, start, start + REACH
    for mark in _MARKS[opener].finditer(text, start, limit):
        at = mark.start()
        if _reopens(text, opener, at):
            if depth == _MAX_DEPTH or _PARAGRAPH_END.search(text, checked, at + 1):
                break
            depth, checked = depth + 1, at
        elif not _is_inch_mark(text, opener, at):
            depth -= 1
            if not depth:
                return at, at + 1
    if opener == '"' and text[start].isspace():
        return start, start
    paragraph = _PARAGRAPH_END.search(text, start, limit)
    end = paragraph.start() if paragraph else len(text) if len(text) < limit else start
    return end, end


def _reopens(text: str, opener: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1], text[at + 1 : at + 2]
    if mark == "»" and opener in "«»":  # Spanish carries a quotation on with a closing mark.
        return before == "\n" and after.strip() != ""
    if mark == '"':
        starts = after.isalnum() or (after != "" and after in "¿¡'‘")
        return (before.isspace() or before in "([：") and starts
    # Right after the end of a Chinese sentence, it is a closing mark typed the wrong way round.
    return mark == opener and mark != "＂" and not (mark == "“" and before in "。！？")


def _is_inch_mark(text: str, opener: str, at: int) -> bool:
    """After a digit, a mark measures inches if the next one closes the quotation instead."""
    if not text[at - 1].isdigit():
        return False
    following = _MARKS[opener].search(text, at + 1, at + 1000)
    return (
        following is not None
        and not _PARAGRAPH_END.search(text, at, following.start())
        and not _OPENING.match(text, following.start())
    )


def _end_of_single(text: str, opener: str, start: int) -> tuple[int, int]:
    """Single marks are also apostrophes, so they count only within a paragraph."""
    after_letter, checked, limit = None, start, start + REACH
    for mark in _MARKS[opener].finditer(text, start, limit):
        at = mark.start()
        opens = _OPENING.match(text, at) is not None
        if paragraph := _PARAGRAPH_END.search(text, checked, at + 1):
            carried_on = opens and not text[paragraph.start() : at].strip()
            if carried_on and after_letter is None:
                return paragraph.start(), at
            break
        if opens:
            break
        checked, before, after = at, text[at - 1], text[at + 1 : at + 2]
        if before.isspace() or re.match(_LETTER, after):
            continue
        if not before.isalnum():
            return at, at + 1
        # As in "the boys' toys" or "goin' home": the end only if no likelier one follows.
        if after_letter is None or text[after_letter - 1] in "sn":
            after_letter = at
    return (start, start) if after_letter is None else (after_letter, after_letter + 1)
