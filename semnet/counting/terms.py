"""How often terms are kept, in how many documents, and how they are spelled."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from semnet.batches import Batch, Prepared
from semnet.counting import tally
from semnet.counting.tally import Occurrences, Tally, count_occurrences, merge_occurrences
from semnet.text import strings
from semnet.text.headings import with_capitals
from semnet.text.tokens import Booleans, Integers

_YEARS = 10_000


def renumbering(prepared: Prepared, chosen: Integers) -> Integers:
    """For each term of the vocabulary, its index among the chosen ones, or -1."""
    numbers = np.full(len(prepared.vocabulary), -1, np.int32)
    numbers[chosen] = np.arange(len(chosen))
    return numbers


def chosen_tokens(
    batch: Batch, numbers: Integers, only_kept: bool = True
) -> tuple[Integers, Integers]:
    """The positions of the kept tokens of chosen terms, and their indices among those terms."""
    tokens, of_term = batch.tokens, numbers[batch.place.numbers]
    is_chosen = (of_term >= 0).take(tokens.term)
    positions = np.flatnonzero(is_chosen & tokens.kept if only_kept else is_chosen)
    if homes := batch.place.homes:
        document = np.searchsorted(tokens.documents.starts, positions, "right") - 1
        group = homes.group[batch.place.numbers[tokens.term[positions]]]
        positions = positions[homes.members[document, group]]
    return positions, of_term.take(tokens.term.take(positions))


def frequencies(prepared: Prepared) -> Integers:
    """The kept occurrences of every term of the vocabulary."""
    return prepared.reduce(_frequencies, tally.merge).dense(len(prepared.vocabulary))


def _frequencies(batch: Batch) -> Tally:
    counts = np.bincount(batch.tokens.term[batch.tokens.kept], minlength=len(batch.tokens.terms))
    occurs = np.flatnonzero(counts)
    return Tally(*tally.sort_with(batch.place.numbers[occurs], counts[occurs]))


def document_sizes(prepared: Prepared) -> Integers:
    """The words of each document, kept or not."""
    sizes = np.zeros(prepared.documents, np.int64)
    for first, in_batch in prepared.map(_document_sizes):
        sizes[first : first + len(in_batch)] += in_batch
    return sizes


def _document_sizes(batch: Batch) -> tuple[int, Integers]:
    starts, stacked = batch.tokens.documents.starts, batch.tokens.stacked
    words_before = (
        starts if stacked is None else strings.offsets_of(np.where(stacked, 0, 1))[starts]
    )
    return batch.place.first_document, np.diff(words_before)


@dataclass(frozen=True)
class Usage:
    """For each chosen term, where it is kept."""

    frequency: Integers
    documents: Integers
    mean_year: NDArray[np.float64]
    """Over the documents that hold it and have a year; else NaN."""


def usage(prepared: Prepared, chosen: Integers) -> Usage:
    size = len(chosen)
    merge = partial(merge_occurrences, jobs=prepared.jobs)
    found = prepared.reduce(_occurrences, merge, renumbering(prepared, chosen))
    term, year = np.divmod(found.counts.keys, _YEARS)
    documents = found.documents(found.counts.keys, found.counts.counts)
    dated = np.bincount(term, documents * (year > 0), size)
    return Usage(
        np.bincount(term, found.counts.counts, size).astype(np.int64),
        np.bincount(term, documents, size).astype(np.int64),
        np.bincount(term, documents * year, size) / np.where(dated > 0, dated, np.nan),
    )


def _occurrences(batch: Batch, numbers: Integers) -> Occurrences:
    positions, term = chosen_tokens(batch, numbers)
    documents = batch.tokens.documents
    uses = np.diff(np.searchsorted(positions, documents.starts))
    years = [int(documents.fields[at].get("year") or 0) for at in np.flatnonzero(uses).tolist()]
    keys = term.astype(np.int64) * _YEARS + np.repeat(np.array(years, np.int64), uses[uses > 0])
    return count_occurrences(batch, keys, positions)


@dataclass(frozen=True)
class Spellings:
    """One row for each way in which a chosen term is written, by term and then commonest first."""

    term: Integers
    form: pa.StringArray
    count: Integers


def spellings(
    prepared: Prepared, chosen: Integers, only_kept: bool = True, headed: tuple[str, ...] = ()
) -> Spellings:
    """In documents of the `headed` languages, only the capitals tell spellings apart."""
    numbers = renumbering(prepared, chosen)
    found = prepared.reduce(_spellings, merge_spellings, numbers, only_kept, headed)
    terms = strings.take(prepared.vocabulary, chosen[found.term])
    # Among equally common spellings: the term's own, then lower case before capitals.
    differs = ~strings.equal(terms, found.form)
    rank = np.argsort(strings.sort_order(found.form))
    order = np.lexsort((-rank, differs, -found.count, found.term))
    return Spellings(found.term[order], strings.take(found.form, order), found.count[order])


def labels(prepared: Prepared, chosen: Integers) -> list[str]:
    """Each chosen term's commonest spelling, or the replacement as the thesaurus writes it."""
    found = spellings(prepared, chosen, headed=prepared.headed_languages)
    best = tally.run_starts(found.term)
    terms = strings.take(prepared.vocabulary, chosen)
    names = strings.replace_at(terms, found.term[best], strings.take(found.form, best).to_pylist())
    shown = list(map(prepared.labels.get, terms.to_pylist(), names.to_pylist()))
    return prepared.restyle(shown) if prepared.restyle else shown


def in_languages(batch: Batch, codes: tuple[str, ...]) -> Booleans:
    """Which tokens stand in documents of these languages."""
    documents = batch.tokens.documents
    if not codes or set(codes).isdisjoint(documents.languages):
        return np.zeros(len(batch.tokens), bool)
    return np.repeat(np.isin(documents.languages, codes), np.diff(documents.starts))


def _spellings(
    batch: Batch, numbers: Integers, only_kept: bool, headed: tuple[str, ...]
) -> Spellings:
    positions, term = chosen_tokens(batch, numbers, only_kept)
    tokens = batch.tokens
    forms, form = tokens.forms, tokens.form[positions]
    if headed and len(rows := np.flatnonzero(in_languages(batch, headed)[positions])):
        keys = tokens.term[positions[rows]].astype(np.int64) * len(forms) + form[rows]
        kinds, kind = np.unique(keys, return_inverse=True)
        bases = strings.take(tokens.terms, kinds // len(forms)).to_pylist()
        written = strings.take(forms, kinds % len(forms)).to_pylist()
        form[rows] = len(forms) + kind
        forms = pa.concat_arrays([forms, strings.strings([*map(with_capitals, bases, written)])])
    counted = Tally.of(term.astype(np.int64) * len(forms) + form)
    term, form = np.divmod(counted.keys, max(len(forms), 1))
    found = Spellings(term, strings.take(forms, form), counted.counts)
    return merge_spellings([found]) if headed else found


def merge_spellings(parts: list[Spellings]) -> Spellings:
    forms, form = strings.encode(pa.concat_arrays([part.form for part in parts]))
    keys = np.concatenate([part.term for part in parts]) * len(forms) + form
    counted = Tally.summed(keys, np.concatenate([part.count for part in parts]))
    term, form = np.divmod(counted.keys, max(len(forms), 1))
    return Spellings(term, strings.take(forms, form), counted.counts)
