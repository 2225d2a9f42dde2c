"""Files and Python objects -> documents with fields."""

from semnet.readers.corpus import Corpus, InputFile
from semnet.readers.document import PIECE_SIZE, Document, Part
from semnet.readers.index import Excluded
from semnet.readers.opening import open_corpus
from semnet.readers.screening import screen

__all__ = [
    "PIECE_SIZE",
    "Corpus",
    "Document",
    "Excluded",
    "InputFile",
    "Part",
    "open_corpus",
    "screen",
]
