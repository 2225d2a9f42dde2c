"""Pairs, n-grams, the passages behind them, and what each word of the text became."""

from itertools import islice

import numpy as np
import pyarrow as pa

from semnet.batches import Batch
from semnet.counting import passages
from semnet.counting.measures import Floats, significant
from semnet.counting.ngrams import count_ngrams
from semnet.counting.pairs import PairTable, with_distances
from semnet.counting.tally import sort_with
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.choice import commonest
from semnet.options import Options
from semnet.options.network import NodeOptions
from semnet.options.values import TAG_NAMES
from semnet.study.study import CorpusStudy
from semnet.text.strings import column, strings, take
from semnet.text.tokens import DOCUMENT, LEVELS, SENTENCE, Integers


def pairs_table(study: CorpusStudy) -> pa.Table:
    options, prepared = study.options, study.terms
    chosen, window = commonest(study.frequency(), NodeOptions.of(options)), Window.of(options)
    if window.reach is None and study.items.links_within_documents:
        # Here no pair is commoner than its words, and the work grows with the square of theirs.
        chosen = chosen[study.frequency()[chosen] >= options.min_count]
    involving = None
    if options.word:
        centre = study.required_term(options.word, "word")
        chosen = np.union1d(chosen, [centre])
        involving = chosen == centre
    table = study.items.count_pairs(study, chosen, involving)
    rows, scores = _best_rows(table, table.scores(options.measure), options.min_score, options.top)
    if not len(rows):
        study.note(_why_no_rows(say("pair"), options, counted=len(table)))
    table = table.take(rows)
    columns = {
        "source": take(prepared.vocabulary, chosen[table.source]),
        "target": take(prepared.vocabulary, chosen[table.target]),
        "count": column(table.count),
        "expected": column(significant(table.expected())),
        "score": column(scores),
    }
    if options.distances:
        columns |= _distance_columns(with_distances(prepared, chosen, window, table))
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def _why_no_rows(kind: str, options: Options, counted: int = 0) -> str:
    if counted:
        return say(
            "No {kind} reaches {--min-score:{least}}. Lower it.", kind=kind, least=options.min_score
        )
    fitting = say("{kind} that fits {--pattern}", kind=kind) if options.pattern else kind
    if options.min_count > 1:
        rare = "No {kind} occurs {least} times or more. Try {--min-count:1}."
        return say(rare, kind=fitting, least=options.min_count)
    absent = "The text has no {kind} of kept words. Try {--pos:all} {--stopwords:none}."
    return say(absent, kind=fitting)


def _best_rows(
    table: PairTable, scores: Floats, least: float | None, top: int | None
) -> tuple[Integers, Floats]:
    """Scores are rounded first, so that the last digits of arithmetic don't break ties."""
    rows = np.arange(len(table))
    if top and top < len(rows):
        lowest = np.partition(scores, -top)[-top]
        rows = np.flatnonzero(scores >= lowest - abs(lowest) * 1e-9)
    scores = significant(scores[rows])
    order = np.lexsort((-table.count[rows], -scores))[: top or None]
    if least is not None:
        order = order[scores[order] >= least]
    return rows[order], scores[order]


def _distance_columns(table: PairTable) -> dict[str, pa.Array]:
    assert table.distances is not None
    counts, distances = table.distances, np.arange(1, table.distances.shape[1] + 1)
    sums = counts @ distances
    spread = (counts @ distances**2) - sums * (sums / table.count)
    # One occurrence has no sample deviation.
    deviation = np.sqrt(spread.clip(0) / np.where(table.count > 1, table.count - 1, np.nan))
    return {
        "mean_distance": column(significant(sums / table.count)),
        "sd_distance": column(significant(deviation)),
        **{f"d{distance}": column(counts[:, distance - 1]) for distance in distances},
    }


def ngrams_table(study: CorpusStudy) -> pa.Table:
    options, prepared = study.options, study.terms
    shortest, longest = (len(options.pattern),) * 2 if options.pattern else options.n
    chosen = commonest(study.frequency(), NodeOptions.of(options))
    found = count_ngrams(
        prepared, chosen, longest, LEVELS[options.within], options.min_count, options.pattern
    )
    lengths = range(shortest, longest + 1)
    counts, documents, ranks = (
        np.concatenate(lists[shortest - 1 :])
        for lists in (found.counts, found.documents, found.alphabetical_ranks())
    )
    if not len(counts):
        study.note(_why_no_rows(say("n-gram"), options))
    places = (counts.max(initial=0) - counts).astype(np.int64) * (ranks.max(initial=0) + 1) + ranks
    order = sort_with(places, np.arange(len(places)))[1][: options.top or None]

    # Spell only the rows that are shown, one length at a time, and put them back in order.
    firsts = np.cumsum([0, *(len(found.keys[n - 1]) for n in lengths)])
    shown, place = sort_with(order, np.arange(len(order)))
    shares = np.split(shown, np.searchsorted(shown, firsts[1:-1]))
    texts = [
        found.texts(prepared, n, rows - first)
        for n, rows, first in zip(lengths, shares, firsts, strict=False)
    ]
    back = np.empty(len(order), np.int64)
    back[place] = np.arange(len(order))
    columns = [
        column(np.searchsorted(firsts, order, "right") - 1 + shortest),
        take(pa.concat_arrays(texts), back),
        column(counts[order]),
        column(documents[order]),
    ]
    return pa.Table.from_arrays(columns, ["n", "ngram", "count", "documents"])


def concordance_table(study: CorpusStudy) -> pa.Table:
    options, lines = study.options, []
    asked = {"word": options.word, "with_": options.with_}
    try:
        found = [study.required_term(word, option) for option, word in asked.items() if word]
    except SemnetError as refusal:
        study.note(refusal.args[0])
    else:
        chosen, places = np.unique(found, return_inverse=True)
        first, second = (places if options.ordered else np.sort(places))[[0, -1]]
        key = int(first * len(chosen) + second) if options.with_ else None
        hits = passages.concordance(study.terms, chosen, Window.of(options), key, options.context)
        lines = list(islice(hits, options.top or None))
        if not lines:
            study.note(
                say(
                    "{options.word} and {options.with_} never meet. Try a wider {--window}.",
                    options=options,
                )
            )
    columns = [strings([line[at] for line in lines]) for at in range(4)]
    return pa.Table.from_arrays(columns, ["document", "left", "match", "right"])


def tokens_table(study: CorpusStudy) -> pa.Table:
    top = study.options.top or None
    tables, rows, sentences = [], 0, 0
    for table, boundary in study.terms.map(_rows):
        # Sentences are numbered within their document, which may have begun in an earlier batch.
        number = sentences + np.cumsum(boundary >= SENTENCE)
        number -= np.maximum.accumulate(np.where(boundary == DOCUMENT, number - 1, 0))
        sentences = number[-1] if len(number) else sentences
        tables.append(table.add_column(1, "sentence", column(number)))
        rows += len(table)
        if top and rows >= top:
            break
    return pa.concat_tables(tables).slice(0, top)


def _rows(batch: Batch) -> tuple[pa.Table, Integers]:
    tokens = batch.tokens
    columns = {
        "document": take(strings(tokens.documents.ids), tokens.documents.of_tokens()),
        "token": take(tokens.forms, tokens.form),
        "term": take(tokens.terms, tokens.term),
        "pos": take(strings(TAG_NAMES), tokens.tag),
        "kept": column(tokens.kept),
    }
    return pa.Table.from_arrays(list(columns.values()), list(columns)), tokens.boundary
