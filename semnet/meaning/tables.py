"""The vectors that come with semnet: a text is the sum of its tokens' rows in a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from semnet.text import strings

ENGLISH, MULTILINGUAL = "WordLlama l2_supercat_256", "semnet multilingual 1"
LONGEST_TEXT = 2000
"""In characters. The rest is not read."""


@dataclass(frozen=True, eq=False)
class TokenTable:
    name: str
    tokenizer: Tokenizer
    vectors: NDArray[np.float16 | np.int8]
    scales: NDArray[np.float32]
    """By token, what its row is to be multiplied by."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        cut = [_tokens(self.tokenizer, _readable(text)) for text in texts]
        used, column = np.unique(np.fromiter(chain.from_iterable(cut), int), return_inverse=True)
        cells = self.scales[used][column], column, strings.offsets_of(strings.lengths(cut))
        return csr_array(cells, (len(cut), len(used))) @ self.vectors[used].astype(np.float32)


def _readable(text: str) -> str:
    """Capitals tell "Excel" from "excel" and mark an acronym, but a long run of them is noise."""
    return (text.lower() if text.isupper() and len(text) > 5 else text)[:LONGEST_TEXT]


@lru_cache(maxsize=100_000)
def _tokens(tokenizer: Tokenizer, text: str) -> list[int]:
    """One text at a time, since a batch would start threads that --jobs has no say in."""
    return list(tokenizer.encode(text, add_special_tokens=False).ids)


@cache
def english() -> TokenTable:
    # Importing wordllama would configure the user's logging, and its loader may download.
    folder = Path(str(distribution("wordllama").locate_file("wordllama")))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers/l2_supercat_tokenizer_config.json"))
    [vectors] = load_file(folder / "weights/l2_supercat_256.safetensors").values()
    scales = np.ones(len(vectors), np.float32)
    # Letters that it has no token for are spelled in bytes, which mean nothing.
    scales[np.array([tokenizer.token_to_id(f"<0x{byte:02X}>") for byte in range(256)])] = 0
    return TokenTable(ENGLISH, tokenizer, vectors, scales)


@cache
def multilingual() -> TokenTable:
    with np.load(Path(__file__).with_name("multilingual.npz")) as table:
        tokens = table["tokens"].tobytes().decode().split("\n")
        scored = [*zip(tokens, table["scores"].tolist(), strict=True), ("<unk>", 0.0)]
        vectors = np.pad(table["vectors"], ((0, 1), (0, 0)))
        scales = np.pad(table["scales"], (0, 1)).astype(np.float32)
    scales[tokens.index("▁")] = 0
    tokenizer = Tokenizer(models.Unigram(scored, len(tokens), False))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return TokenTable(MULTILINGUAL, tokenizer, vectors, scales)
