"""Key phrases of documents, groups and corpora, without those that say the same thing."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import TypeVar

import numpy as np

from semnet.batches import Batch
from semnet.counting import tally
from semnet.counting.measures import Floats, significant
from semnet.counting.tally import Tally, places_in_runs
from semnet.keyphrases import counts
from semnet.keyphrases.candidates import MOST_WORDS
from semnet.keyphrases.counts import Counts
from semnet.keyphrases.forms import other_forms, synonyms
from semnet.keyphrases.lists import DIGITS, SAMPLE, ListedText, Lists, Ranking, draw_sample
from semnet.keyphrases.scorer import score
from semnet.keyphrases.table import Table
from semnet.terms import Terms, TermSettings
from semnet.text import strings
from semnet.text.tokens import Booleans, Integers

_COVERED = 2 / 3
_RECURS = 3
_MAIN_KEYWORDS, _REPEATING = 10, 0.5
_COST_OF_A_ROW = 20
R = TypeVar("R")


def rank_phrases(prepared: Terms, lists: Lists, top: int) -> Ranking:
    most = counts.shortlist_for(top)
    return Ranking.joined(list(map_tables(prepared, lists, most, partial(_rank, top))))


def _rank(top: int, table: Table) -> Ranking:
    rows, scores = choose(table, score(table), top)
    return Ranking(table.owner[rows], table.spell(rows), scores)


def map_tables(prepared: Terms, lists: Lists, most: int, use: Callable[[Table], R]) -> Iterator[R]:
    """Call `use` on tables that between them hold the `most` commonest candidates of each list.

    A list that lies in one batch is finished there. The others take two passes over their text.
    """
    settings, left = prepared.settings, lists.tokens > 0
    label = "Finding keywords"
    for done, results in prepared.map(_in_batch, settings, lists, most, use, label=label):
        left[done] = False
        yield from results
    cost = np.minimum(lists.tokens, SAMPLE) + _COST_OF_A_ROW * lists.tokens.clip(max=most or SAMPLE)
    for view, some in lists.only(left).in_rounds(prepared, cost * left):
        read = partial(view.reduce, each=draw_sample(view, some), label=label)
        weights = read(_weigh, partial(tally.merge, jobs=view.jobs), settings, some)
        if len(weights):
            shortlist = weights.keys[counts.heaviest(weights, most)]
            found = read(_count, counts.merge, settings, some, shortlist)
            yield use(Table(found, some, settings))


def _in_batch(
    batch: Batch, settings: TermSettings, lists: Lists, most: int, use: Callable[[Table], R]
) -> tuple[Integers, list[R]]:
    sizes = np.diff(batch.tokens.documents.starts)
    owner = lists.of_document[batch.place.first_document :][: len(sizes)]
    here = np.bincount(owner + 1, sizes, len(lists.tokens) + 1)[1:]
    complete = (here == lists.tokens) & (here > 0) & (here <= SAMPLE)
    results = []
    if complete.any():
        listed = ListedText(batch, settings, lists.only(complete))
        if len(weights := counts.weigh(listed)):
            found = counts.count(listed, weights.keys[counts.heaviest(weights, most)])
            results.append(use(Table(found, lists, settings)))
    return np.flatnonzero(complete), results


def _weigh(batch: Batch, sampled: Booleans | None, settings: TermSettings, lists: Lists) -> Tally:
    return counts.weigh(ListedText(batch, settings, lists, sampled))


def _count(
    batch: Batch,
    sampled: Booleans | None,
    settings: TermSettings,
    lists: Lists,
    shortlist: Integers,
) -> Counts:
    return counts.count(ListedText(batch, settings, lists, sampled), shortlist)


def choose(table: Table, score: Floats, top: int) -> tuple[Integers, Floats]:
    """The rows of each list, best first, and their scores. Ties go by count, then by place."""
    forms = other_forms(table)
    forms = forms[:, score[forms[0]] > 0]
    score = _raised(table, significant(score, DIGITS), forms)
    rows, is_other = np.flatnonzero(score), np.bincount(forms[1], minlength=len(table)) > 0
    ties = (-table.size[rows], table.counts.first[rows], -table.count[rows], is_other[rows])
    order = rows[np.lexsort((*ties, -score[rows], table.owner[rows]))]
    place = np.full(len(table), len(order))
    place[order] = np.arange(len(order))
    rivals = np.hstack([table.fragments, _overlapping(table), synonyms(table), forms])
    # What is a fragment of a name is one of its abbreviation too.
    shown = np.arange(len(table))
    shown[forms[1]] = forms[0]
    rivals = np.hstack([rivals, [shown[table.fragments[0]], table.fragments[1]]])
    stays = _winners(place[rivals], len(order))[place]
    order = order[(stays & ~_covered(table, stays, place))[order]]
    score[order] = significant(score[order] * _novelty(table, order), DIGITS)
    order = order[np.lexsort((-score[order], table.owner[order]))]
    order = order[places_in_runs(table.owner[order]) < top] if top else order
    return order, score[order]


def _novelty(table: Table, order: Integers) -> Floats:
    """Down a long text's list, what has only general words, or those of better keywords, sinks."""
    places = strings.ranges(table.first[order], table.size[order])
    entry = np.repeat(np.arange(len(order)), table.size[order])
    words = table.owner[order][entry] * len(table.vocabulary) + table.words[places]
    counted = np.flatnonzero(table.leading[order][entry])
    _, first = np.unique(words[counted], return_index=True)
    is_new = np.bincount(entry[counted[first]], minlength=len(order)) > 0
    is_late = places_in_runs(table.owner[order]) >= _MAIN_KEYWORDS
    is_general = table.over_words(np.minimum, table.general)[order] > 0
    return np.where(table.is_long[order] & is_late & (~is_new | is_general), _REPEATING, 1.0)


def _raised(table: Table, score: Floats, forms: Integers) -> Floats:
    """Give a phrase the score of its fragments and its other forms, whose place it then takes."""
    whole, part = table.fragments
    named = table.sums["names"] == table.sums["words"]
    head_first = np.isin(table.language, [b"es", b"fa", b"fr", b"pt"])
    recurs = table.count >= _RECURS
    stands_whole = np.maximum(table.share("bare"), table.share("free") * recurs) >= 0.5
    firm = ((table.count > 1) | named | head_first) & stands_whole & (score > 0)
    lifts = firm[whole] & ((table.size[part] == 1) | recurs[whole])
    higher = score.copy()
    np.maximum.at(higher, whole[lifts], score[part[lifts]])
    np.maximum.at(higher, forms[0], higher[forms[1]])
    return higher


def _overlapping(table: Table) -> Integers:
    """Pairs that share a word, and are fragments of one phrase."""
    pairs: list[Integers] = [np.zeros((2, 0), np.int64)]
    for size in range(3, MOST_WORDS + 1):
        rows = np.flatnonzero(table.leading & (table.size == size))
        for second_start, first_end in combinations(range(1, size), 2):
            sides = np.array([table.run(0, first_end, rows), table.run(second_start, size, rows)])
            pairs.append(sides[:, ((sides >= 0) & table.holds(rows, sides)).all(axis=0)])
    return np.hstack(pairs)


def _winners(rivals: Integers, places: int) -> Booleans:
    """Going down the list, each stays unless a rival above it stays. Place `places` is no place."""
    better, worse = rivals.min(axis=0), rivals.max(axis=0)
    beaten = np.arange(places + 1) == places
    open_still = (better < worse) & ~beaten[worse]
    while open_still.any():
        better, worse = better[open_still], worse[open_still]
        threatened = np.zeros(places + 1, bool)
        threatened[worse] = True
        beaten[worse[~threatened[better]]] = True
        open_still = ~beaten[better] & ~beaten[worse]
    return ~beaten


def _covered(table: Table, stays: Booleans, place: Integers) -> Booleans:
    """What occurs mostly inside better phrases, even if in no single one of them."""
    whole, part = table.nesting
    better = stays[whole] & (place[whole] < place[part])
    whole, part = whole[better], part[better]
    # An occurrence inside two of these phrases, one within the other, counts once.
    inside = np.bincount(part, table.count[whole], len(table))
    outside = np.maximum(table.count - inside, 0)
    # People do give one abstract both "network" and "neural network".
    share = np.where(table.is_long | (table.documents > 1), _COVERED, 1)
    return np.bincount(part, outside[whole], len(table)) >= share * table.count
