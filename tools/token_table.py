"""Make the multilingual table of word vectors, by putting each entry through a model alone.

    python -m tools.token_table

It needs the extra `[models]`, downloads the model, and takes a few minutes.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TARGET = Path(__file__).parents[1] / "semnet" / "meaning" / "multilingual.npz"
TOKENS, WORDS_READ = 70_000, 30_000
"""The model's tokens that matter most to so many words of each of wordfreq's languages."""
WHOLE_WORDS = {"zh": 30_000, "es": 20_000, "fa": 20_000}
"""Of so many common words, those that the model cuts in two get a vector of their own."""
DIMENSIONS = 128
LEVELS = 31
"""Six bits are as good as more, and compress well."""

Entries = dict[str, tuple[float, list[int]]]
"""By spelling, its score in a unigram tokenizer and the model's tokens for it."""


def choose_entries(tokenizer: Any) -> Entries:
    vocabulary = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    space = tokenizer.convert_tokens_to_ids("▁")
    use: Counter[int] = Counter()
    whole: Entries = {}
    for language in sorted(wordfreq.available_languages()):
        words = wordfreq.top_n_list(language, WORDS_READ)
        cut = tokenizer(words, add_special_tokens=False)["input_ids"]
        for rank, (word, tokens) in enumerate(zip(words, cut, strict=True)):
            if tokenizer.unk_token_id in tokens:
                continue
            for token in tokens:
                use[token] += (
                    (20 if language in (*WHOLE_WORDS, "en") else 1) * WORDS_READ // (rank + 1000)
                )
            is_whole = rank < WHOLE_WORDS.get(language, 0) and word.isalpha()
            if is_whole and len(tokens) == 2 and tokens[0] != space:
                # Just above the sum of its parts, so that it is taken wherever they would be.
                whole["▁" + word] = sum(vocabulary[token][1] for token in tokens) + 0.5, tokens
    commonest = sorted(use, key=lambda token: (-use[token], token))[:TOKENS]
    entries = {vocabulary[token][0]: (vocabulary[token][1], [token]) for token in commonest}
    return dict(sorted((whole | entries).items()))


def embed_alone(model: Any, entries: Entries) -> np.ndarray:
    import torch

    ends = model.tokenizer.cls_token_id, model.tokenizer.sep_token_id
    rows = [[ends[0], *tokens, ends[1]] for _, tokens in entries.values()]
    lengths = np.array([len(row) for row in rows])
    vectors = np.zeros((len(rows), len(model.encode("a"))), np.float32)
    for length in np.unique(lengths):
        places = np.flatnonzero(lengths == length)
        for some in np.array_split(places, len(places) // 256 + 1):
            tokens = torch.tensor([rows[place] for place in some])
            with torch.inference_mode():
                found = model({"input_ids": tokens, "attention_mask": torch.ones_like(tokens)})
            vectors[some] = found["sentence_embedding"].numpy()
    return vectors


def save(entries: Entries, vectors: np.ndarray) -> None:
    vectors = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T.astype(np.float64) @ vectors)[1][:, ::-1]
    vectors = vectors @ axes[:, :DIMENSIONS]
    scales = np.abs(vectors).max(axis=1) / LEVELS
    np.savez_compressed(
        TARGET,
        tokens=np.frombuffer("\n".join(entries).encode(), np.uint8),
        scores=np.array([score for score, _ in entries.values()], np.float16),
        vectors=np.rint(vectors / scales[:, None]).astype(np.int8),
        scales=scales.astype(np.float16),
    )
    print(f"{len(entries):,} entries, {TARGET.stat().st_size / 1e6:.1f} MB")


def main() -> None:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu")
    entries = choose_entries(model.tokenizer)
    save(entries, embed_alone(model, entries))


if __name__ == "__main__":
    main()
