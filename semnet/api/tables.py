"""The functions that give one table."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from semnet.api.requests import request_for, takes_options_of
from semnet.counting import measures
from semnet.errors import SemnetError
from semnet.options import typed
from semnet.options.commands import chosen_options
from semnet.pipeline.collocations import concordance_table, ngrams_table, pairs_table
from semnet.pipeline.request import Request
from semnet.pipeline.study import open_study
from semnet.pipeline.tokens import tokens_table
from semnet.readers import Corpus

if TYPE_CHECKING:
    import pandas as pd

    from semnet.counting.matrices import Matrix


@takes_options_of("read")
def read(source: Any, *more_paths: Any, **options: Unpack[typed.ReadArguments]) -> Corpus:
    """Open a corpus: paths, a list of texts, a list of token lists or a data frame.

    A string is always a path, and a list of strings is always texts. The corpus is tagged once,
    however many functions are given it.
    """
    if more_paths:
        source = [Path(path) for path in (source, *more_paths)]
    request = request_for("read", source, options)
    corpus = request.read_for_reuse()
    request.note_read(corpus)
    return corpus


@takes_options_of("pairs")
def pairs(source: Any, **options: Unpack[typed.PairsArguments]) -> "pd.DataFrame":
    """Scored pairs of words, best first: source, target, count, expected and score.

    >>> semnet.pairs("book.txt", window=1, ordered=True, measure="pmi", min_count=5)
    """
    return table(request_for("pairs", source, options)).to_pandas()


@takes_options_of("ngrams")
def ngrams(source: Any, **options: Unpack[typed.NgramsArguments]) -> "pd.DataFrame":
    """Runs of words, commonest first: n, ngram, count and documents.

    >>> semnet.ngrams("book.txt", n=(2, 5), top=20)
    """
    return table(request_for("ngrams", source, options)).to_pandas()


@takes_options_of("concordance")
def concordance(
    source: Any, word: str | None = None, **options: Unpack[typed.ConcordanceArguments]
) -> "pd.DataFrame":
    """Every occurrence of a word, or of a pair with `with_`: document, left, match and right.

    >>> semnet.concordance("book.txt", "private", with_="property")
    """
    return table(request_for("concordance", source, {"word": word, **options})).to_pandas()


@takes_options_of("keywords")
def keywords(source: Any, **options: Unpack[typed.KeywordsArguments]) -> "pd.DataFrame":
    """Keywords, best first: rank, keyword and score, after document or group if there are several.

    >>> semnet.keywords("reports.jsonl", by="year", top=10)
    """
    return table(request_for("keywords", source, options)).to_pandas()


@takes_options_of("crosstab")
def crosstab(source: Any, **options: Unpack[typed.CrosstabArguments]) -> "pd.DataFrame":
    """Terms or concepts by group: term, group, documents, percent, residual, chi2, p and more.

    >>> semnet.crosstab("survey.csv", by="age", bins=[30, 50], concepts="concepts.csv")
    """
    return table(request_for("crosstab", source, options)).to_pandas()


@takes_options_of("tokens")
def tokens(source: Any, **options: Unpack[typed.TokensArguments]) -> "pd.DataFrame":
    """A row for each word: document, sentence, token, term, pos and kept.

    >>> semnet.tokens(["The libraries lend books."])
    """
    return table(request_for("tokens", source, options)).to_pandas()


@takes_options_of("matrix")
def matrix(source: Any, **options: Unpack[typed.MatrixArguments]) -> "Matrix":
    """A sparse matrix with named rows and columns. Terms are in code point order.

    >>> semnet.matrix("abstracts/", kind="tfidf", n=(1, 2)).values
    """
    from semnet.pipeline.matrix import sparse_matrix

    return sparse_matrix(open_study(request_for("matrix", source, options)))


def score(
    measure: str, count: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike
) -> Any:
    """A measure from bare counts: the pair's, its two words' and the total. Arrays work too.

    >>> round(semnet.score("pmi", 233, 881, 34325, 98313429), 4)
    9.5651
    """
    measure = chosen_options("pairs", {"measure": measure})["measure"]
    o, r, c, n = (np.asarray(part, np.float64) for part in (count, first, second, total))
    if not np.all((o >= 0) & (o <= r) & (o <= c) & (r + c - o <= n) & (n > 0) & np.isfinite(n)):
        raise SemnetError(
            "These counts form no table. Give the pair's count, then the totals of its two words, "
            "which are at least as large, then the size of the corpus."
        )
    scores = measures.score(measure, o, r, c, n)
    return scores if np.ndim(scores) else float(scores)


def table(request: Request) -> pa.Table:
    """A table command's result. The libraries that only one of them needs load on demand."""
    if request.command == "keywords":
        return _keywords_table(request)
    if request.command == "crosstab":
        return _crosstab_table(request)
    if request.command == "matrix":
        from semnet.pipeline.matrix import matrix_table

        return matrix_table(open_study(request))
    tables = {
        "pairs": pairs_table,
        "ngrams": ngrams_table,
        "concordance": concordance_table,
        "tokens": tokens_table,
    }
    return tables[request.command](open_study(request))


def _crosstab_table(request: Request) -> pa.Table:
    from semnet.pipeline.crosstab import cross_tabulate, long_table

    if not request.options.plot:
        return long_table(cross_tabulate(open_study(request)))
    from semnet.output.studies.crosstab import draw, planned_plots

    plots = planned_plots(request)
    study = open_study(request)
    found = cross_tabulate(study)
    draw(plots, study, found)
    return long_table(found)


def _keywords_table(request: Request) -> pa.Table:
    from semnet.pipeline.keywords import find_keywords

    top = request.options.top or 0
    if not request.options.plot:
        return find_keywords(open_study(request), top).table(top)
    from semnet.output.studies.keywords import draw, planned_plots

    plots = planned_plots(request)
    study = open_study(request)
    # A cloud holds more keywords than the table does.
    found = find_keywords(study, top and max(top, *(plot.shown(1) for plot in plots)))
    draw(plots, study, found)
    return found.table(top)
