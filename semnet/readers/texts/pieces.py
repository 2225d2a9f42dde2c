"""Long texts in pieces of bounded size."""

import re
from collections.abc import Iterable, Iterator, Mapping

from semnet.readers.document import PIECE_SIZE, Document
from semnet.readers.texts.quotations import quotations

# Best first. Each matches up to the last such seam, with its white space.
_SEAMS = tuple(
    re.compile(rf"(?s:.*){seam}")
    for seam in (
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
            matches = (seam.match(pending, start, reach) for seam in _SEAMS)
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
