"""How rare words are in a language at large.

The tables are jieba's IDF for Chinese and wordfreq's frequencies for the rest. Their files are
read directly, since importing either library takes longer than a short job does.
"""

import gzip
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import msgpack
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from semnet.counting.measures import Floats
from semnet.text import strings
from semnet.text.languages.resources import loaded_once
from semnet.text.scripts import HAN

# A word's rarity is -ln of its share of running text.
_UNKNOWN = 18.5
_RARITY_OVER_JIEBA_IDF = 3.5
_WORDS_IN_A_DOCUMENT = 1000
NOT_CHINESE = ("ja", "ko")
_WORDFREQ_CODES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


def has_table(language: str) -> bool:
    return language == "zh" or _wordfreq_file(language) is not None


def rarity(words: pa.StringArray, language: str) -> Floats:
    """-ln of each word's share of running text."""
    found = np.zeros(len(words))
    han = is_chinese(words, language)
    if han.any():
        found[han] = _jieba_idf(strings.take(words, np.flatnonzero(han))) + _RARITY_OVER_JIEBA_IDF
    if not han.all():
        others = pc.utf8_lower(strings.take(words, np.flatnonzero(~han)))
        found[~han] = _spaced_rarity(others, "en" if language == "zh" else language)
    return found


def inverse_document_frequency(words: pa.StringArray, language: str) -> Floats:
    """jieba's own, or what follows if words fall at random into documents of 1,000 words."""
    rare = rarity(words, language)
    by_chance = -np.log(-np.expm1(-_WORDS_IN_A_DOCUMENT * np.exp(-rare)))
    return np.where(is_chinese(words, language), rare - _RARITY_OVER_JIEBA_IDF, by_chance)


def is_chinese(words: pa.StringArray, language: str = "zh") -> np.ndarray:
    """Han words are Chinese in any document but a Japanese or a Korean one."""
    return strings.matches_beyond_ascii(words, f"^[{HAN}]") & (language not in NOT_CHINESE)


def _spaced_rarity(words: pa.StringArray, language: str) -> Floats:
    if not has_table(language):
        # Zipf's law of abbreviation: longer words are rarer.
        return np.minimum(5.0 + strings.integers(pc.utf8_length(words)), _UNKNOWN)
    split = pc.split_pattern(pc.replace_substring(words, "-", " "), " ")
    table = _wordfreq_table(language)
    parts = _look_up(split.flatten(), *table, _UNKNOWN)
    bounds = strings.integers(split.offsets)
    # A compound is somewhat rarer than its rarest part.
    compound = np.maximum.reduceat(parts, bounds[:-1]) + 3 * (np.diff(bounds) - 1)
    return np.minimum(compound, _UNKNOWN)


def _look_up(words: pa.StringArray, listed: pa.StringArray, values: Floats, rest: float) -> Floats:
    rows = strings.index_in(words, listed)
    return np.where(rows < 0, rest, values[rows])


def _jieba_idf(words: pa.StringArray) -> Floats:
    return _look_up(words, *_jieba_table("idf.txt"))


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    return Path(spec.origin).parent


@loaded_once
def _jieba_table(name: str) -> tuple[pa.StringArray, Floats, float]:
    """Words, their IDF, and the median, which jieba gives to unknown words."""
    table = csv.read_csv(
        _folder_of("jieba") / "analyse" / name,
        csv.ReadOptions(column_names=["word", "idf"], use_threads=False),
        csv.ParseOptions(delimiter=" ", quote_char=False),
    )
    words, idf = (column.combine_chunks() for column in table.columns)
    values = np.frombuffer(idf.buffers()[1], np.float64, len(idf))
    return words, values, float(np.median(values))


def _wordfreq_file(language: str) -> Path | None:
    folder, code = _folder_of("wordfreq") / "data", _WORDFREQ_CODES.get(language, language)
    paths = (folder / f"{size}_{code}.msgpack.gz" for size in ("large", "small"))
    return next((path for path in paths if path.exists()), None)


@loaded_once
def _wordfreq_table(language: str) -> tuple[pa.StringArray, Floats]:
    """After a header, the file's list number n holds the words of frequency 10 ** (-n / 100)."""
    path = _wordfreq_file(language)
    assert path is not None
    bands = msgpack.unpackb(gzip.decompress(path.read_bytes()), raw=True)[1:]
    values = np.repeat(np.arange(len(bands)) * np.log(10) / 100, strings.lengths(bands))
    return strings.lines(b"\n".join(chain.from_iterable(bands))), values
