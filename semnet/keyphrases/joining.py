"""Make a corpus's key phrases, and its other established phrases, single terms."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pyarrow as pa

from semnet.batches import Batch
from semnet.counting.measures import Floats
from semnet.keyphrases.candidates import Words, phrase_keys
from semnet.keyphrases.counts import OWN_TAGS, SHORTLIST
from semnet.keyphrases.forms import defined_forms
from semnet.keyphrases.lists import Lists
from semnet.keyphrases.phrases import choose, map_tables
from semnet.keyphrases.scorer import score
from semnet.keyphrases.table import Table
from semnet.terms import Terms, TermSettings
from semnet.text import strings
from semnet.text.hashes import HashIndex
from semnet.text.joining import join, leftmost_longest
from semnet.text.tokens import TAG, Booleans, Integers, Tokens

JOINED_KEYWORDS = 50
_LOOKED_AT = 10_000
_LEAST_COUNT = 3
_LEAST_COHESION = 0.15
_LEAST_FREE = 0.2


@dataclass(frozen=True)
class Keywords:
    """Those of a whole corpus, best first."""

    spelling: list[str]
    score: Floats
    term: list[str]
    """What each is, or would be if it were joined."""

    @classmethod
    def of(cls, table: Table, rows: Integers, scores: Floats) -> "Keywords":
        return cls(table.spell(rows).to_pylist(), scores, _terms(table, rows))

    def numbers(self, terms: Terms) -> Integers:
        """In the vocabulary, or -1 for a keyword that is no kept term."""
        # A word's term may be another than its base form, as that of a name in the plural is.
        written = terms.settings.main.lower_all(self.spelling)
        numbers = terms.numbers([*self.term, *written]).reshape(2, -1)
        uses = np.append(terms.frequency, 0)[numbers]
        return np.where(uses.any(axis=0), np.where(uses[0] >= uses[1], *numbers), -1)


@dataclass(frozen=True, kw_only=True)
class JoinedTerms(Terms):
    keywords: Keywords
    """As they were found before the joining, and so as `semnet keywords` finds them."""


@dataclass(frozen=True)
class _Phrases:
    keys: Integers
    """Rising."""
    terms: pa.StringArray
    tags: np.ndarray
    priority: Integers
    """Low for the phrase that wins where two overlap."""


def join_phrases(terms: Terms) -> Terms:
    if not terms.tokens:
        return terms
    for keywords, phrases in map_tables(terms, Lists.whole(terms), _LOOKED_AT, _choose_phrases):
        if len(phrases.keys):
            terms = terms.transformed(_join, terms.settings, phrases, label="Joining phrases")
        given = {field.name: getattr(terms, field.name) for field in fields(Terms)}
        keywords, given["labels"] = _spelled_alike(keywords, terms)
        return JoinedTerms(**given, keywords=keywords)
    return terms


def _spelled_alike(keywords: Keywords, terms: Terms) -> tuple[Keywords, dict[str, str]]:
    """The keywords and the terms' labels, so that a node is spelled as its keyword is."""
    numbers, spellings = keywords.numbers(terms), list(keywords.spelling)
    places, labels = np.flatnonzero(numbers >= 0), dict[str, str]()
    for at, term in zip(places, terms.words(numbers[places]), strict=True):
        # A label that is more than another case or number is the user's, or an abbreviation.
        label = terms.labels.get(term, spellings[at])
        if label.lower().removesuffix("s") != spellings[at].lower().removesuffix("s"):
            spellings[at] = label
        labels.setdefault(term, spellings[at])
    return replace(keywords, spelling=spellings), {**terms.labels, **labels}


def _choose_phrases(table: Table) -> tuple[Keywords, _Phrases]:
    best, scores = choose(table, score(table, table.leading), SHORTLIST // 10)
    is_keyword = np.zeros(len(table), bool)
    is_keyword[best[:JOINED_KEYWORDS]] = True
    is_keyword &= (table.size > 1) & (table.count > 1)
    # "Generative AI tools" would only hide uses of "generative AI".
    whole, part = table.nesting
    hides = np.bincount(whole, is_keyword[part], len(table)) > 0
    # An abbreviation of several words, such as "AI RMF", is one term with its long form.
    shown, other = defined_forms(table)
    merged = is_keyword[shown] & (table.size[other] > 1) & (table.settings.options.merge == "all")
    named = np.arange(len(table))
    named[other[merged]], is_keyword[other[merged]] = shown[merged], True
    rows = np.flatnonzero(is_keyword | _are_established(table) & ~hides)
    tags = np.where(_are_names(table, rows), TAG["PROPN"], TAG["NOUN"]).astype(np.uint8)
    priority = np.argsort(np.lexsort((-table.count[rows], -table.content[rows], ~is_keyword[rows])))
    terms = strings.strings(_terms(table, named[rows]))
    phrases = _Phrases(table.counts.key[rows], terms, tags, priority)
    return Keywords.of(table, best, scores), phrases


def _are_established(table: Table) -> Booleans:
    """Phrases that recur, stand whole, and hold a fair share of the uses of one of their words."""
    general = table.general[table.first] + table.general[table.last]
    first, last = (table.share(f"{end}_tag")[OWN_TAGS.index("VERB")] for end in ("first", "last"))
    odd = np.max([table.share("doubtful"), table.share("possessives"), first * table.han, last], 0)
    # A long, general or oddly tagged phrase needs more cohesion.
    needed = _LEAST_COHESION * (1 + (table.content > 2)) * (1 + 1.5 * general) * (1 + 2 * odd)
    found = table.eligible & (table.size > 1) & (table.count >= _LEAST_COUNT)
    found &= table.sums["pieces"] >= np.minimum(2, table.documents // 4)
    found &= (table.share("free") > _LEAST_FREE) & (table.cohesion >= needed)
    found &= (general < 2) & ~strings.matches(table.vocabulary, r"^\d+$")[table.words[table.first]]
    found[table.fragments[1]] = False
    return found


def _are_names(table: Table, rows: Integers) -> Booleans:
    return 2 * table.sums["names"][rows] > table.sums["words"][rows]


def _terms(table: Table, rows: Integers) -> list[str]:
    """The usual spelling in lower case. An English phrase that is no name is in the singular."""
    settings, spellings = table.settings, table.spell(rows).to_pylist()
    last_words = strings.take(table.vocabulary, table.words[table.last[rows]]).to_pylist()
    if settings.options.normalize != "none":
        spellings = settings.main.lower_all(spellings)
    found, english = [], (table.language[rows] == b"en") & ~_are_names(table, rows)
    for term, last, row, inflects in zip(spellings, last_words, rows, english, strict=True):
        *leading, _ = words = term.split(" ")
        regular = len(words) == table.size[row] == table.content[row] and term.isascii()
        if table.size[row] == 1:
            term = last
        elif regular and inflects:
            term = " ".join([*leading, last])
        found.append(term)
    return found


def _join(batch: Batch, settings: TermSettings, phrases: _Phrases) -> Tokens:
    spans = Words(batch.tokens, settings).candidates
    found, which = HashIndex(phrases.keys).find(phrase_keys(0, spans.hash))
    spans, priority = spans.take(found), phrases.priority[which]
    # "Señora Dulcinea" must not take a word from the better "Dulcinea del Toboso".
    best = np.full(len(batch.tokens) + 1, len(phrases.keys))
    inner = strings.ranges(spans.start + 1, spans.size - 1)
    np.minimum.at(best, inner, np.repeat(priority, spans.size - 1))
    free = np.flatnonzero(best[spans.last + 1] >= priority)
    chosen = free[leftmost_longest(spans.start[free], spans.size[free], priority[free])]
    spans, which = spans.take(chosen), which[chosen]
    terms, kept = strings.take(phrases.terms, which), np.ones(len(which), bool)
    return join(batch.tokens, spans.start, spans.size, terms, phrases.tags[which], kept)
