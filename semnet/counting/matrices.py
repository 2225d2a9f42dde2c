"""Sparse matrices of documents by terms, and of terms by terms."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from semnet.batches import Batch, Prepared
from semnet.counting import tally
from semnet.counting.measures import score
from semnet.counting.ngrams import Ngrams, locate
from semnet.counting.pairs import PairTable
from semnet.counting.tally import Tally
from semnet.counting.terms import chosen_tokens, renumbering
from semnet.counting.windows import Lead, Stream, Window, leads
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.text.tokens import Integers

MAX_DENSE_CELLS = 25_000_000


@dataclass(frozen=True)
class Matrix:
    """A SciPy sparse array with the names of its rows and columns."""

    values: csr_array
    rows: list[str]
    columns: list[str]
    row_name: str
    """What a row is: "term" or "document"."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def toarray(self) -> np.ndarray:
        check_dense(*self.shape)
        return np.asarray(self.values.toarray())

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.toarray(), pd.Index(self.rows, name=self.row_name), self.columns)

    def __repr__(self) -> str:
        rows, columns = self.shape
        return f"<Matrix of {rows:,} {self.row_name}s by {columns:,} terms>"


def check_dense(rows: int, columns: int, may_be_sparse: bool = True) -> None:
    if rows * columns > MAX_DENSE_CELLS:
        sizes = {"rows": rows, "columns": columns, "most": MAX_DENSE_CELLS}
        if may_be_sparse:
            raise SemnetError(
                say(
                    "A full matrix of {rows:,} by {columns:,} has over {most:,} cells. Write "
                    "it sparse with {--output:FILE.mtx}, or keep fewer terms with {--nodes} "
                    "or {--min-frequency}.",
                    **sizes,
                )
            )
        raise SemnetError(
            say(
                "A full matrix of {rows:,} by {columns:,} has over {most:,} cells. Keep fewer "
                "terms with {--nodes} or {--min-frequency}.",
                **sizes,
            )
        )


def cooccurrence(table: PairTable, measure: str, presence: bool) -> csr_array:
    """Pairs that were not counted are 0 under every measure."""
    size = len(table.first_totals)
    rows, columns, values = table.source, table.target, table.scores(measure)
    if not table.ordered:
        mirrored = rows != columns
        rows, columns = np.append(rows, columns[mirrored]), np.append(columns, rows[mirrored])
        values = np.append(values, values[mirrored])
    if presence:
        # A term is in a unit with itself wherever it is in one.
        totals, terms = table.first_totals, np.arange(size)
        rows, columns = np.append(rows, terms), np.append(columns, terms)
        values = np.append(values, score(measure, totals, totals, totals, table.total))
    matrix = csr_array((values, (rows, columns)), shape=(size, size))
    return matrix.astype(np.int64) if measure == "count" and table.units is None else matrix


def document_terms(prepared: Prepared, chosen: Integers) -> csr_array:
    """Kept occurrences, with a row for each document and a column for each chosen term."""
    merge = partial(tally.merge, jobs=prepared.jobs)
    cells = prepared.reduce(_term_cells, merge, renumbering(prepared, chosen), len(chosen))
    return _from_cells(cells, prepared.documents, len(chosen))


def _term_cells(batch: Batch, numbers: Integers, width: int) -> Tally:
    positions, term = chosen_tokens(batch, numbers)
    return Tally.of(batch.document[positions].astype(np.int64) * width + term)


def document_ngrams(prepared: Prepared, ngrams: Ngrams, columns: list[Integers]) -> csr_array:
    """`columns` gives, for each length, the column of each of its n-grams, or -1."""
    width = sum(int((of_length >= 0).sum()) for of_length in columns)
    window = Window(len(columns), ngrams.level)
    cells = prepared.reduce(
        _ngram_cells,
        partial(tally.merge, jobs=prepared.jobs),
        renumbering(prepared, ngrams.chosen),
        window,
        ngrams.keys,
        [np.append(of_length, -1) for of_length in columns],
        width,
        each=leads(prepared, window),
    )
    return _from_cells(cells, prepared.documents, width)


def _ngram_cells(
    batch: Batch,
    lead: Lead,
    numbers: Integers,
    window: Window,
    known: list[Integers],
    columns: list[Integers],
    width: int,
) -> Tally:
    stream = Stream(batch, lead, numbers, window)
    row = batch.document.astype(np.int64) * width
    found = (columns[n - 1][rows[stream.lead :]] for n, rows in locate(stream, known))
    return Tally.of(np.concatenate([(row + column)[column >= 0] for column in found]))


def _from_cells(cells: Tally, height: int, width: int) -> csr_array:
    places = np.divmod(cells.keys, max(width, 1))
    return csr_array((cells.counts.astype(np.int64), places), shape=(height, width))


def tfidf(counts: csr_array, norm: str) -> csr_array:
    """scikit-learn's default: count * (1 + ln((1 + documents) / (1 + documents with the term)))."""
    height, width = counts.shape
    idf = 1 + np.log((1 + height) / (1 + np.bincount(counts.indices, minlength=width)))
    values = counts.data * idf[counts.indices]
    if norm != "none":
        power = 2 if norm == "l2" else 1
        row = np.repeat(np.arange(height), np.diff(counts.indptr))
        values /= np.bincount(row, values**power)[row] ** (1 / power)
    return csr_array((values, counts.indices, counts.indptr), shape=counts.shape)
