"""The counted candidates, with their words and the ways in which they lie inside one another."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.counting.measures import Floats
from semnet.counting.tally import Tally, find, run_starts
from semnet.keyphrases.background import are_general, is_chinese
from semnet.keyphrases.candidates import HASH_BITS, MOST_WORDS, hash_terms, phrase_keys
from semnet.keyphrases.counts import BRACKET, OWN_TAGS, SHORTLIST, SOON, Counts, heaviest
from semnet.keyphrases.grammar import LINKING_WORDS
from semnet.keyphrases.lists import OPENING, SAMPLE, Lists
from semnet.terms import TermSettings
from semnet.text import strings
from semnet.text.headings import phrase_heading, with_capitals
from semnet.text.languages import WITH_HEADINGS, get_language
from semnet.text.tokens import Booleans, Integers

FRAGMENT = 0.7
"""A candidate is a fragment of a phrase that holds this share of its occurrences."""
_SHORT = 1000
_ADDRESSED, _OFTEN = 0.4, 5
_BRACKETS_IN_A_PAPER = 0.007


class Table:
    """A row for each candidate of each list, in its commonest spelling."""

    def __init__(self, counts: Counts, lists: Lists, settings: TermSettings) -> None:
        self.counts, self.settings, self.sums = counts, settings, counts.sums
        self.owner, self.count = counts.key >> HASH_BITS, counts.sums["count"]
        self.tokens, self.documents = lists.tokens[self.owner], lists.documents[self.owner]
        weights = Tally(counts.key, self.count + self.sums["opening"] * (self.documents == 1))
        self.leading = heaviest(weights, SHORTLIST)
        """Only these rows affect others' scores, so that no score depends on the table's size."""

        spellings = counts.spellings
        self._row = np.searchsorted(counts.key, spellings.key)
        # Of two spellings with as many votes, the one with fewer capitals.
        capitals = ~strings.equal(spellings.text, pc.utf8_lower(spellings.text))
        self._ranked = np.lexsort((capitals - 2 * spellings.votes, self._row))
        self._bounds = np.append(run_starts(self._row[self._ranked]), len(self._ranked))
        self._usual = self._ranked[self._bounds[:-1]]
        self.size, self.language = spellings.size[self._usual], spellings.language[self._usual]
        self.vocabulary, self._words = strings.encode(spellings.words)
        self._starts = strings.offsets_of(spellings.size)[:-1]
        self.words = self._words.take(strings.ranges(self._starts[self._usual], self.size))
        """The words of one row after another, as numbers in `vocabulary`."""
        self.first = strings.offsets_of(self.size)[:-1]
        self.last = self.first + self.size - 1
        self.link = strings.among(self.vocabulary, LINKING_WORDS).take(self.words)
        self.link[self.first] = self.link[self.last] = False
        self.general = self.of_words(are_general)
        self.han = self.over_words(np.maximum, self.of_words(is_chinese)) > 0
        # A merged term, such as an abbreviation that the text spells out, may be several words.
        inner = strings.integers(pc.count_substring(self.vocabulary, " ")).take(self.words)
        self.content = self.over_words(np.add, inner + ~self.link)
        """The number of words, other than links."""
        self.letters, self.shifts = hash_terms(self.vocabulary, settings)

    def __len__(self) -> int:
        return len(self.count)

    def share(self, feature: str) -> Floats:
        return self.sums[feature] / self.count

    def spell(self, rows: Integers) -> pa.StringArray:
        """In the commonest spelling, or in dictionary form where the language has headings."""
        written = self._written(self._usual[rows])
        if self.settings.options.normalize != "lemma" or not self.settings.tagged:
            return written
        places = np.flatnonzero(np.isin(self.language[rows].astype(str), WITH_HEADINGS))
        usual = strings.take(written, places).to_pylist()
        return strings.replace_at(written, places, list(map(self._heading, rows[places], usual)))

    def _heading(self, row: int, usual: str) -> str:
        if self.size[row] == 1:
            return with_capitals(self.vocabulary[self.words[self.first[row]]].as_py(), usual)
        its = self._ranked[self._bounds[row] : self._bounds[row + 1]]
        votes = self.counts.spellings.votes[its].tolist()
        spellings = list(zip(self._written(its).to_pylist(), votes, strict=True))
        is_name = 2 * self.sums["names"][row] > self.sums["words"][row]
        return phrase_heading(get_language(self.language[row].decode()), spellings, is_name)

    def _written(self, spellings: Integers) -> pa.StringArray:
        """With single spaces, and without a possessive at the end."""
        written = strings.take(self.counts.spellings.text, spellings)
        written = pc.replace_substring_regex(written, r"[\s\pZ]{2,}|[^\S ]|[^\PZ ]", " ")
        return pc.replace_substring_regex(written, "['’]s$", "")

    def over_words(self, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        return np.asarray(reduce.reduceat(values, self.first))

    def over_list(self, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each row, the sum or the largest of the values of its list's leading rows."""
        starts = run_starts(self.owner)
        found = reduce.reduceat(values * self.leading, starts)
        return np.repeat(found, np.diff(starts, append=len(self)))

    def of_words(self, look_up: Callable[[pa.StringArray, str], np.ndarray]) -> Floats:
        """A value for each of `words`, from a function of some words and their language."""
        found = np.zeros(len(self.words))
        for code in np.unique(self.language.view(np.int64)):
            places = np.repeat(self.language.view(np.int64) == code, self.size)
            used = np.flatnonzero(np.bincount(self.words[places]))
            values = np.zeros(len(self.vocabulary))
            values[used] = look_up(strings.take(self.vocabulary, used), code.view("S8").decode())
            found[places] = values.take(self.words[places])
        return found

    @cached_property
    def _runs(self) -> Integers:
        """The row of each shorter run of words in each spelling, or -1: by start, end, spelling."""
        size, key = self.counts.spellings.size, self.counts.key
        found = np.full((MOST_WORDS, MOST_WORDS + 1, len(size)), -1, np.int32)
        several = np.flatnonzero(size > 1)
        several = several[np.argsort(self._row[several])]
        for start in range(MOST_WORDS):
            spellings, hashes = several, np.zeros(len(several), np.uint64)
            for end in range(start + 1, MOST_WORDS + 1):
                longer = size.take(spellings) >= end + (start == 0)
                spellings, whole = spellings[longer], self._row.take(spellings[longer])
                word = self._words.take(self._starts.take(spellings) + end - 1)
                hashes = hashes[longer] * self.shifts.take(word) + self.letters.take(word)
                part = find(key, phrase_keys(self.owner.take(whole), hashes))
                usable = (self.leading.take(part) | ~self.leading.take(whole)) & (part != whole)
                found[start, end, spellings] = np.where(usable, part, -1)
        return found

    def run(self, start: int | Integers, end: int | Integers, rows: Integers) -> Integers:
        """The rows of the shorter candidates at these words of these rows, or -1."""
        runs = self._runs
        return runs.take((start * runs.shape[1] + end) * runs.shape[2] + self._usual.take(rows))

    @cached_property
    def nesting(self) -> tuple[Integers, Integers]:
        """Pairs of a candidate and a shorter one inside it, however it is spelled."""
        runs = self._runs.reshape(-1)
        found = np.flatnonzero(runs >= 0)
        pairs = Tally.of(self._row.take(found % len(self._row)) * len(self) + runs.take(found))
        return np.divmod(pairs.keys, len(self))

    def holds(self, whole: Integers, part: Integers) -> Booleans:
        # Two uses in three are too few to tell.
        count = self.count[part]
        return self.count[whole] >= np.minimum(FRAGMENT * count + 1, count)

    @cached_property
    def fragments(self) -> Integers:
        """Pairs of a phrase and a fragment of it."""
        return np.array(self.nesting)[:, self.holds(*self.nesting)]

    @cached_property
    def word_rows(self) -> Integers:
        """The row of each of `words`. The phrase stands in for a word that has none."""
        row = np.repeat(np.arange(len(self)), self.size)
        place = np.arange(len(row)) - self.first.take(row)
        found = self.run(place, place + 1, row)
        return np.where(found < 0, row, found)

    @cached_property
    def cohesion(self) -> Floats:
        """Cut a phrase at its weakest joint: the share of the rarer side's uses that it holds."""
        weakest, count = self.count.copy(), np.append(self.count, [np.iinfo(np.int32).max])
        for joint in range(1, MOST_WORDS):
            rows = np.flatnonzero(self.size > joint)
            rows = rows[~self.link[self.first[rows] + joint - 1]]
            resumes = joint + self.link[self.first[rows] + joint]
            resumes += self.link[self.first[rows] + resumes]
            sides = self.run(0, joint, rows), self.run(resumes, self.size[rows], rows)
            rarer = np.minimum(count[sides[0]], count[sides[1]]) * (np.maximum(*sides) >= 0)
            weakest[rows] = np.maximum(weakest[rows], rarer)
        return self.count / weakest

    @cached_property
    def burstiness(self) -> Floats:
        """How many times more often than by chance a use follows close upon another."""
        near = -np.expm1(-SOON * self.count / np.minimum(self.tokens, SAMPLE))
        return np.asarray((self.sums["soon_again"] + 1) / (near * (self.count - 1) + 1))

    @cached_property
    def has_lead(self) -> Booleans:
        """Short texts and papers begin with their subject. A speech or a story doesn't.

        What tells a paper or a technical report in any language is its many brackets.
        """
        word = self.size == 1
        brackets = self.over_list(np.add, self.sums["after"][BRACKET] * word)
        papers = brackets >= _BRACKETS_IN_A_PAPER * self.over_list(np.add, self.count * word)
        return ~self.is_long | papers

    @property
    def is_article(self) -> Booleans:
        return self.has_lead & (self.documents == 1)

    @cached_property
    def in_lead(self) -> Floats:
        """Its uses in the opening of an article. In other texts, those that chance gives."""
        return np.where(self.is_article, self.sums["opening"], self.count * OPENING / self.tokens)

    @property
    def is_long(self) -> Booleans:
        return self.tokens > _SHORT * self.documents

    @cached_property
    def eligible(self) -> Booleans:
        """What can be a keyword. A list without a noun still gets what it has."""
        found = 2 * self.sums["eligible"] > self.count * (self.count > 2)
        # "Research", "assuring" or 深入推进 may be a paper's subject, but not a collection's.
        general = self.over_words(np.minimum, self.general) > 0
        verbal = self.han & (self.share("last_tag")[OWN_TAGS.index("VERB")] > 0.5)
        vague = np.where(self.size == 1, general | (self.share("doubtful") > 0.9), general & verbal)
        found &= ~vague | self.is_article
        # Whoever is only ever addressed is no subject, and a date only if it names an event.
        found &= (self.share("aside") < _ADDRESSED) | (self.count < _OFTEN)
        is_event = (self.count >= _OFTEN) & (self.size == 2) & self._ends_in_day
        found &= (self.share("dates") <= 0.5) | is_event
        # Such as the heading "Design/methodology/approach".
        found &= (self.share("slashes") < 1) | (self.over_words(np.maximum, self.general) == 0)
        found |= ~self.over_list(np.logical_or, found) & (self.sums["borrowed"] == 0)
        # Where no rule says where a phrase ends, a long run that occurs once is several phrases.
        ruled = (
            np.isin(self.language, [b"en", b"es", b"zh", b"fr", b"pt", b"de"])
            & self.settings.tagged
        )
        return found & (ruled | (self.count > 1) | (self.size <= 3))

    @property
    def _ends_in_day(self) -> Booleans:
        return strings.matches(self.vocabulary, r"^\d\d?$")[self.words[self.last]]

    @cached_property
    def abbreviations(self) -> tuple[Integers, Integers]:
        """Pairs of a phrase and its abbreviation: for each abbreviation, the usual phrase."""
        long, short = find(self.counts.key, self.counts.abbreviations)
        known = (np.minimum(long, short) >= 0) & self.leading[long] & self.leading[short]
        pairs = Tally.of((short * len(self) + long)[known])
        short, long = np.divmod(pairs.keys, len(self))
        order = np.lexsort((-self.size[long], -self.sums["free"][long], -pairs.counts, short))
        usual = order[run_starts(short[order])]
        return long[usual], short[usual]
