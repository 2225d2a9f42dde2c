"""Texts as vectors that lie close where the texts mean much the same."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from semnet.meaning.models import sentence_model
from semnet.meaning.tables import english, multilingual

MOSTLY = 0.9
"""A corpus is in one language if this share of its documents are."""


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row for each text, which may be a single term. It is 0 if nothing in it is known."""


def embedder(meaning: str, languages: Mapping[str, int]) -> Embedder | None:
    """What `--meaning` stands for, in a corpus with so many documents in each language."""
    if meaning == "none":
        return None
    return builtin(languages) if meaning == "builtin" else sentence_model(meaning)


def builtin(languages: Mapping[str, int]) -> Embedder:
    """The English vectors are the better ones for English, and harm other languages."""
    is_english = languages.get("en", 0) >= MOSTLY * sum(languages.values())
    return english() if is_english else multilingual()
