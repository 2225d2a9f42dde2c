"""Accuracy against a treebank, always through the code that ships."""

from collections.abc import Callable
from itertools import groupby

import numpy as np
import pyarrow as pa
import regex
from numpy.typing import NDArray

from semnet.text.languages import Language, get_language
from semnet.text.tokens import TAG, tag_mask
from tools.tagger.treebank import Sentence, as_arrays

TagFunction = Callable[[pa.StringArray, NDArray[np.int32], NDArray[np.bool_]], NDArray[np.uint8]]

# NOUN, PROPN, ADJ and VERB keep their codes, and all others become X.
_COARSE = np.where(tag_mask(["NOUN", "PROPN", "ADJ", "VERB"]), np.arange(len(TAG)), TAG["X"])
_HAN = regex.compile(r"\p{Han}+")


def tag_accuracy(tag: TagFunction, sentences: list[Sentence], *, coarse: bool = True) -> float:
    found = tag(*as_arrays(sentences))
    gold = np.array([TAG[word.tag] for words in sentences for word in words])
    return float(np.mean(_COARSE[found] == _COARSE[gold] if coarse else found == gold))


def lemma_accuracy(language: Language, sentences: list[Sentence], tag: str) -> float:
    """Over the tokens that the treebank gives this tag."""
    words = [word for words in sentences for word in words if word.tag == tag]
    tags = np.full(len(words), TAG[tag], np.uint8)
    found = language.lemmas([word.form.lower() for word in words], tags)
    return float(np.mean([a == b.lemma.lower() for a, b in zip(found, words, strict=True)]))


def chinese_scores(sentences: list[Sentence]) -> dict[str, float]:
    """Over the words of Han characters: F1 of their spans, and the tags of those cut rightly."""
    runs = [
        list(run)
        for words in sentences
        for is_han, run in groupby(words, lambda word: bool(_HAN.fullmatch(word.form)))
        if is_han
    ]
    texts = ["".join(word.form for word in run) for run in runs]
    cut = get_language("zh").cut(texts, ())
    assert cut.tags is not None
    found = _spans(np.diff(cut.starts, append=sum(map(len, texts))).tolist(), cut.tags.tolist())
    words = [word for run in runs for word in run]
    gold = _spans([len(word.form) for word in words], [TAG[word.tag] for word in words])
    shared = found.keys() & gold.keys()
    return {
        "cut F1": 2 * len(shared) / (len(found) + len(gold)),
        "five classes": float(np.mean([_COARSE[found[s]] == _COARSE[gold[s]] for s in shared])),
    }


def _spans(lengths: list[int], tags: list[int]) -> dict[tuple[int, int], int]:
    return dict(zip(zip(np.cumsum(lengths).tolist(), lengths, strict=True), tags, strict=True))
