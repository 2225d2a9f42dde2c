"""Which candidates are forms of one name or term, so that a list has only one of them."""

import numpy as np
import pyarrow.compute as pc

from semnet.counting.tally import find
from semnet.keyphrases.background import rarity
from semnet.keyphrases.candidates import MOST_WORDS, hash_terms, phrase_keys
from semnet.keyphrases.table import Table
from semnet.terms.variants.abbreviations import is_better_known
from semnet.text import strings
from semnet.text.hashes import Hashes
from semnet.text.tokens import Booleans, Integers

_RARE = 12
"""The rarity of a word that is only known as part of a name."""
_MOSTLY = 2 / 3
_LEAST_IN_FULL, _STANDS_WHOLE = 0.1, 0.3
# These make another place of a place, or another office of an office.
_MODIFIERS = """north south east west northern southern eastern western central middle upper lower
    new latin greater vice deputy nueva nuevo norte sur oriental occidental latina""".split()
_TITLES = "同志 先生 女士 主席 总书记 总理 总统 教授".split()
_BRITISH = (r"(\w{3}[iy])s(ation|ational|e|ed|ing|er)\b", r"\1z\2"), (r"(\w{3})our", r"\1or")


def other_forms(table: Table) -> Integers:
    """Pairs of the form to show and another: abbreviations, short names and spellings."""
    (long, short), defined = table.abbreviations, defined_forms(table)
    uses, shown = table.count.copy(), np.arange(len(table))
    np.add.at(uses, long, table.count[short])
    shown[defined[1]] = defined[0]
    whole, part = _short_names(table, uses)
    is_usual = uses[whole] >= _LEAST_IN_FULL * uses[part]
    names = np.where(is_usual, [shown[whole], part], [part, shown[whole]])
    return np.hstack([defined, names, _respelled(table)])


def defined_forms(table: Table) -> Integers:
    """Phrases and their abbreviations, with the one to show first."""
    long, short = table.abbreviations
    forms = (table.spell(short).to_pylist(), table.spell(long).to_pylist())
    is_name = np.fromiter(
        map(is_better_known, *forms, table.count[short] / table.count[long]), bool
    )
    return np.where(is_name, [short, long], [long, short])


def _short_names(table: Table, uses: Integers) -> tuple[Integers, Integers]:
    """Pairs such as "World Bank" and "the Bank", or "Sancho Panza" and "Sancho".

    The full name has no rival for the short one. It comes first in the text, or adds a rare word.
    """
    is_name, first = _are_names(table), table.counts.first
    whole, part = table.nesting
    fits = is_name[part] & (is_name | table.han)[whole] & table.leading[whole] & (uses[whole] > 1)
    fits &= table.sums["slashes"][whole] == 0
    fits &= (table.share("free")[whole] >= _STANDS_WHOLE) & ~np.isin(part, table.abbreviations)
    whole, part = whole[fits], part[fits]
    fits = uses[whole] >= _MOSTLY * np.bincount(part, uses[whole], len(table))[part]
    fits &= table.share("acronyms")[part] < 0.5
    whole, part = whole[fits], part[fits]
    if not len(whole):
        return whole, part

    size, kept = table.size[whole], table.size[part]
    opens, closes = table.run(0, kept, whole) == part, table.run(size - kept, size, whole) == part
    beside = table.first[whole] + np.where(closes, size - kept - 1, kept).clip(0, size - 1)
    word = strings.take(table.vocabulary, table.words[beside])
    # "Kenya" is not the Government of Kenya, nor "Mexico" Mexico City.
    closes &= ~strings.among(word, ["of"]) & ~table.han[whole]
    is_rare = table.of_words(rarity) > _RARE
    closes &= (first[whole] <= first[part]) | is_rare[table.first[whole]]
    opens &= is_rare[table.last[whole]] & ~table.han[whole]
    titled = strings.among(word, _TITLES) & (size == kept + 1)
    fits = (opens | closes | titled) & ~strings.among(word, _MODIFIERS)
    return whole[fits], part[fits]


def _are_names(table: Table) -> Booleans:
    """By their capitals, or by their tags in German and in scripts that have none."""
    words = table.count * table.over_words(np.add, ~table.link * 1)
    by_tag = table.han | np.isin(table.language, [b"de", b"fa", b"ja", b"ko"])
    return np.where(by_tag, table.sums["names"], table.sums["capitals"]) >= _MOSTLY * words


def synonyms(table: Table) -> Integers:
    """Pairs that are the same once abbreviations are written out."""
    long, short = table.abbreviations
    letters, shifts = table.letters[table.words], table.shifts[table.words]
    meaning = np.full(len(table), -1)
    meaning[short] = long
    meaning = meaning[table.word_rows]
    places = np.flatnonzero(meaning >= 0)
    letters[places], shifts[places] = _joined(table, meaning[places], letters, shifts)
    keys = phrase_keys(table.owner, _joined(table, np.arange(len(table)), letters, shifts)[0])
    order = np.argsort(keys)
    pairs = [np.array([order[:-step], order[step:]]) for step in (1, 2, 3)]
    return np.hstack([pair[:, keys[pair[0]] == keys[pair[1]]] for pair in pairs])


def _respelled(table: Table) -> Integers:
    """Pairs of a British and an American spelling, with the commoner first."""
    words = table.vocabulary
    for ending, replacement in _BRITISH:
        words = pc.replace_substring_regex(words, ending, replacement)
    differs = table.over_words(np.maximum, ~strings.equal(words, table.vocabulary)[table.words])
    differs &= (table.language == b"en") & (table.settings.options.normalize == "lemma")
    rows = np.flatnonzero(differs & table.leading)
    letters, shifts = (it[table.words] for it in hash_terms(words, table.settings))
    keys = phrase_keys(table.owner[rows], _joined(table, rows, letters, shifts)[0])
    american = find(table.counts.key, keys)
    pairs = np.array([rows, american])[:, (american >= 0) & table.leading[american]]
    return np.where(table.count[pairs[0]] > table.count[pairs[1]], pairs, pairs[::-1])


def _joined(table: Table, rows: Integers, letters: Hashes, shifts: Hashes) -> tuple[Hashes, Hashes]:
    """The hash and the shift of each row, from those of `table.words`."""
    hashes, shift = np.zeros(len(rows), np.uint64), np.ones(len(rows), np.uint64)
    for step in range(MOST_WORDS):
        going = np.flatnonzero(table.size[rows] > step)
        word = table.first[rows[going]] + step
        hashes[going] = hashes[going] * shifts[word] + letters[word]
        shift[going] *= shifts[word]
    return hashes, shift
