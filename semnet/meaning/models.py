"""A sentence-transformers model that the user has named."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.progress import progress

MOST_TOKENS = 256
"""Of one text. The time grows with their square, and the subject shows well before."""
AT_ONCE = 16
MOST_KEPT = 20_000
"""Texts whose vectors are remembered, so that an edit of the study embeds nothing again."""


@dataclass(frozen=True, eq=False)
class SentenceModel:
    name: str
    model: Any
    known: dict[str, NDArray[np.float32]] = field(default_factory=dict)

    def embed(self, texts: Sequence[str], quiet: bool = True) -> NDArray[np.float32]:
        if len(self.known) > MOST_KEPT:
            self.known.clear()
        new = sorted({*texts} - self.known.keys(), key=lambda text: (len(text), text))
        starts = range(0, len(new), AT_ONCE)
        for start in progress(starts, "Embedding", quiet, len(starts)):
            some = new[start : start + AT_ONCE]
            vectors = self.model.encode(some, show_progress_bar=False)
            self.known.update(zip(some, vectors, strict=True))
        return np.array([self.known[text] for text in texts], np.float32)


def model_folder(meaning: str, start: Path = Path()) -> Path | None:
    """The folder that `--meaning` names, if it is no name on the hub."""
    folder = Path(os.path.normpath(start / os.path.expanduser(meaning)))  # noqa: PTH111
    return folder if meaning not in ("builtin", "none") and os.path.isdir(folder) else None  # noqa: PTH112


@lru_cache(maxsize=1)
def sentence_model(name: str) -> SentenceModel:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise SemnetError(
            say(
                "{--meaning:{name}} needs the library sentence-transformers. Install semnet with "
                'its extra for models: pip install ".[models]" in its folder. {--meaning:builtin} '
                "needs nothing more.",
                name=name,
            )
        ) from None
    try:
        model = SentenceTransformer(str(model_folder(name) or name), device="cpu")
    except (OSError, ValueError) as error:
        raise SemnetError(
            say(
                "Can't load the model {name} ({cause}). Give {--meaning} the folder of a "
                "sentence-transformers model, or its name on huggingface.co, such as "
                "paraphrase-multilingual-MiniLM-L12-v2. A name needs the internet the first time.",
                name=name,
                cause=str(error).partition("\n")[0].rstrip("."),
            )
        ) from None
    model.max_seq_length = min(model.max_seq_length or MOST_TOKENS, MOST_TOKENS)
    return SentenceModel(name, model)
