"""All that a batch needs to be cut into words and tagged."""

from dataclasses import dataclass, field

from semnet.options.terms import TextOptions
from semnet.text.chinese_words import FoundWord
from semnet.text.detection import MainLanguages
from semnet.text.languages.base import Dictionary
from semnet.text.tokenizers import JiebaDictionary


@dataclass(frozen=True)
class Cuts:
    """What the user's word lists ask of the cutting."""

    literals: tuple[str, ...] = ()
    """Spellings with punctuation to keep whole, such as .NET."""
    chinese_words: Dictionary = ()
    """Terms in Han characters, kana or Hangul."""
    jieba_words: JiebaDictionary = ()
    """The user's dictionary as the jieba tokenizer loads it."""


@dataclass(frozen=True)
class TextSettings:
    options: TextOptions
    cuts: Cuts = field(default_factory=Cuts)
    tagged: bool = True
    in_lists: bool = False
    """Each document is a list of items, such as keywords, and each item is one token."""
    main: MainLanguages = field(default_factory=MainLanguages)
    extras: tuple[str, ...] = ()
    """The languages whose extras the user has, and a cluster's workers therefore need."""
    drops_boilerplate: bool = False
    may_find_words: bool = False
    """The corpus has Chinese or Persian, in which words that no dictionary has are looked for."""
    found_words: tuple[FoundWord, ...] = ()
