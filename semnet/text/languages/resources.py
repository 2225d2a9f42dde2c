"""Models and dictionaries, each loaded on first use and once, however many threads ask."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from semnet.text.tagger.model import MODELS, Tagger

if TYPE_CHECKING:
    from simplemma.strategies.dictionaries import DictionaryFactory

STOP_LISTS = Path(__file__).parent / "stopwords"

Key = TypeVar("Key", bound=Hashable)
Loaded = TypeVar("Loaded")


def loaded_once(load: Callable[[Key], Loaded]) -> Callable[[Key], Loaded]:
    cached, locks = lru_cache(maxsize=16)(load), defaultdict[Key, Lock](Lock)

    def get(name: Key) -> Loaded:
        with locks[name]:
            return cached(name)

    return get


@loaded_once
def tagger(code: str) -> Tagger:
    return Tagger.load(MODELS / f"{code}.npz")


@loaded_once
def dictionary_factory(code: str) -> "DictionaryFactory":
    from simplemma.strategies import dictionaries

    # simplemma unpacks these once into the user's cache folder, and then loads them at once.
    # The largest dictionaries would need gigabytes for that, so the rest are read in place.
    if code in ("ca", "de", "en", "es", "fa", "fr", "it", "nl", "pt"):
        with suppress(OSError):  # The cache folder may be another user's.
            cached = dictionaries.TrieDictionaryFactory()
            cached.get_dictionary(code)
            return cached
    return dictionaries.LOW_MEMORY_DICTIONARY_FACTORY


@loaded_once
def lemma_dictionary(code: str) -> Mapping[str, str]:
    """simplemma's lemma for each form that it lists, whatever the part of speech."""
    try:
        return dictionary_factory(code).get_dictionary(code)
    except ValueError:  # simplemma doesn't have the language
        return {}


@loaded_once
def commonness(code: str) -> dict[str, int]:
    """Ten times the Zipf value of the words in a tagger's lexicon."""
    lexicon = tagger(code).features.lexicon
    return dict(zip(lexicon.words.to_pylist(), lexicon.commonness.tolist(), strict=True))


class KnownWords:
    """What the lemma rules of a tagged language may ask about a word."""

    def __init__(self, code: str) -> None:
        self._commonness = commonness(code)
        self.listed = lemma_dictionary(code).get

    def commonness(self, word: str) -> int:
        """Ten more for a word that is ten times as frequent; 0 for a rare or unknown one."""
        return self._commonness.get(word, 0)

    def commonest(self, words: Iterable[str]) -> str:
        """The first of the most frequent."""
        return max(words, key=self.commonness)


known_words = loaded_once(KnownWords)


@loaded_once
def stop_list(code: str) -> frozenset[str]:
    lines = (STOP_LISTS / f"{code}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
