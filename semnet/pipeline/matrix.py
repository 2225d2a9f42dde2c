"""The co-occurrence, document-term and TF-IDF matrices."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from semnet.counting import matrices
from semnet.counting.matrices import Matrix, check_dense
from semnet.counting.measures import significant
from semnet.counting.ngrams import count_ngrams
from semnet.counting.windows import Window
from semnet.network.choice import commonest, cut_off
from semnet.options.network import NodeOptions
from semnet.study.documents import shared_ids
from semnet.study.study import CorpusStudy
from semnet.text.strings import column, sort_order, strings, take
from semnet.text.tokens import LEVELS


def matrix_table(study: CorpusStudy) -> pa.Table:
    """The matrix in full, with the names of its rows in the first column."""
    found = sparse_matrix(study, dense=True)
    columns = map(column, np.asfortranarray(found.toarray()).T)
    return pa.Table.from_arrays([strings(found.rows), *columns], [found.row_name, *found.columns])


def sparse_matrix(study: CorpusStudy, dense: bool = False) -> Matrix:
    """`dense` says that it will be written in full, so that too large a one is refused early."""
    by_document = study.options.kind in ("document-term", "tfidf")
    found = _by_document(study) if by_document else _by_term(study, dense)
    if found.values.dtype.kind == "f":
        found.values.data[:] = significant(found.values.data)
    top = study.options.top
    return replace(found, values=found.values[:top], rows=found.rows[:top]) if top else found


def _by_term(study: CorpusStudy, dense: bool) -> Matrix:
    options = study.options
    chosen, window = commonest(study.frequency(), NodeOptions.of(options)), Window.of(options)
    dissimilarity = options.kind == "dissimilarity"
    if dissimilarity:
        check_dense(len(chosen), len(chosen), may_be_sparse=False)
    elif dense:
        check_dense(min(options.top or len(chosen), len(chosen)), len(chosen))
    table = study.items.count_pairs(study, chosen)
    measure = "cosine" if dissimilarity else options.measure
    values = matrices.cooccurrence(table, measure, presence=window.reach is None)
    if dissimilarity:
        distances = 1 - values.toarray()
        np.fill_diagonal(distances, 0)
        values = csr_array(distances)
    terms = study.terms.words(chosen)
    return Matrix(values, terms, terms, "term")


def _by_document(study: CorpusStudy) -> Matrix:
    options, prepared = study.options, study.terms
    shortest, longest = options.n
    chosen = commonest(study.frequency(), NodeOptions.of(options))
    least = max(options.min_count, cut_off(study.frequency(), options.min_frequency))
    found = count_ngrams(prepared, chosen, longest, LEVELS[options.within], least)
    lengths = range(shortest, longest + 1)
    names = pa.concat_arrays(
        [found.texts(prepared, n, np.arange(len(found.keys[n - 1]))) for n in lengths]
    )
    order = sort_order(names)
    counts = np.concatenate(found.counts[shortest - 1 :])
    order = order[np.sort(np.argsort(-counts[order], kind="stable")[: options.nodes or None])]
    place = np.full(len(names), -1)
    place[order] = np.arange(len(order))
    columns = [np.full(len(keys), -1) for keys in found.keys[: shortest - 1]]
    columns += np.split(place, np.cumsum([len(found.keys[n - 1]) for n in lengths])[:-1])
    values = matrices.document_ngrams(prepared, found, columns)
    if options.kind == "tfidf":
        values = matrices.tfidf(values, options.norm)
    return Matrix(values, shared_ids(study), take(names, order).to_pylist(), "document")
