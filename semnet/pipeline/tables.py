"""The functions that give one table."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from semnet.counting import measures
from semnet.counting.matrices import Matrix
from semnet.counting.windows import Window
from semnet.errors import SemnetError
from semnet.messages import reworded, say
from semnet.options import typed
from semnet.options.commands import chosen_options
from semnet.options.running import FIGURE_FORMATS
from semnet.options.tables import PLOT_KINDS
from semnet.output.export.staging import check_file, replacing
from semnet.output.export.tables import (
    SUFFIXES,
    check_table_path,
    format_table,
    write_csv,
    write_matrix_market,
    write_table,
)
from semnet.pipeline.calls import StrPath, requested
from semnet.pipeline.collocations import concordance_table, ngrams_table, pairs_table, tokens_table
from semnet.pipeline.crosstab import cross_tabulate, long_table
from semnet.pipeline.keywords import find_keywords
from semnet.pipeline.matrix import matrix_table, sparse_matrix
from semnet.pipeline.opening import open_study
from semnet.readers import Corpus
from semnet.results.signatures import takes_options_of
from semnet.study.request import Request

if TYPE_CHECKING:
    import pandas as pd

    from semnet.results.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A command's table, with the notes, figures and files that a data frame has no room for."""

    arrow: pa.Table
    _request: Request | None = None

    @property
    def chosen(self) -> list[str]:
        """The options that the call or its config file gave."""
        return [*self._request.chosen] if self._request else []

    @property
    def notes(self) -> list[str]:
        return [reworded(note.message) for note in self._request.notes] if self._request else []

    @property
    def captions(self) -> dict[str, str]:
        """Its figures, by the names of their files. They need no caption."""
        kinds = PLOT_KINDS.get(self._request.command, ()) if self._request else ()
        return dict.fromkeys(kinds if len(self.arrow) else (), "")

    def file(self, name: str) -> bytes:
        """Such as "keywords.xlsx" or "cloud.png"."""
        request, (stem, _, format) = self._request, name.rpartition(".")
        with tempfile.TemporaryDirectory(prefix="semnet-") as folder:
            path = Path(folder, name)
            if request and stem in self.captions and format in FIGURE_FORMATS:
                _table(request.changed({"plot": path, "plot_kind": stem}))
            elif request and stem == request.command and f".{format}" in SUFFIXES:
                write_table(self.arrow, path)
            else:
                raise SemnetError(say("The study has no file called {name!r}.", name=name))
            return path.read_bytes()

    def text(self, rows: int | None = None, width: int | None = None) -> str:
        """The first rows in aligned columns."""
        return format_table(self.arrow.slice(0, rows), width)

    def write_csv(self, stream: BinaryIO) -> None:
        write_csv(self.arrow, stream)


@takes_options_of("read")
def read(source: Any, *more_paths: Any, **options: Unpack[typed.ReadArguments]) -> Corpus:
    """Open a corpus: paths, a list of texts, a list of token lists or a data frame.

    A string is always a path, and a list of strings is always texts. The corpus is tagged once,
    however many functions are given it.
    """
    if more_paths:
        source = [Path(path) for path in (source, *more_paths)]
    with requested("read", source, options) as request:
        corpus = request.read_for_reuse()
        request.note_read(corpus)
    return corpus


@takes_options_of("pairs")
def pairs(source: Any, **options: Unpack[typed.PairsArguments]) -> "pd.DataFrame":
    """Scored pairs of words, best first: source, target, count, expected and score.

    >>> semnet.pairs("book.txt", window=1, ordered=True, measure="pmi", min_count=5)
    """
    return _frame("pairs", source, options)


@takes_options_of("ngrams")
def ngrams(source: Any, **options: Unpack[typed.NgramsArguments]) -> "pd.DataFrame":
    """Runs of words, commonest first: n, ngram, count and documents.

    >>> semnet.ngrams("book.txt", n=(2, 5), top=20)
    """
    return _frame("ngrams", source, options)


@takes_options_of("concordance")
def concordance(
    source: Any, word: str | None = None, **options: Unpack[typed.ConcordanceArguments]
) -> "pd.DataFrame":
    """Every occurrence of a word, or of a pair with `with_`: document, left, match and right.

    >>> semnet.concordance("book.txt", "private", with_="property")
    """
    return _frame("concordance", source, {"word": word, **options})


@takes_options_of("keywords")
def keywords(source: Any, **options: Unpack[typed.KeywordsArguments]) -> "pd.DataFrame":
    """Keywords, best first: rank, keyword and score, after document or group if there are several.

    >>> semnet.keywords("reports.jsonl", by="year", top=10)
    """
    return _frame("keywords", source, options)


@takes_options_of("crosstab")
def crosstab(source: Any, **options: Unpack[typed.CrosstabArguments]) -> "pd.DataFrame":
    """Terms or concepts by group: term, group, documents, percent, residual, chi2, p and more.

    >>> semnet.crosstab("survey.csv", by="age", bins=[30, 50], concepts="concepts.csv")
    """
    return _frame("crosstab", source, options)


@takes_options_of("tokens")
def tokens(source: Any, **options: Unpack[typed.TokensArguments]) -> "pd.DataFrame":
    """A row for each word: document, sentence, token, term, pos and kept.

    >>> semnet.tokens(["The libraries lend books."])
    """
    return _frame("tokens", source, options)


@takes_options_of("matrix")
def matrix(source: Any, **options: Unpack[typed.MatrixArguments]) -> Matrix:
    """A sparse matrix with named rows and columns. Terms are in code point order.

    >>> semnet.matrix("abstracts/", kind="tfidf", n=(1, 2)).values
    """
    with requested("matrix", source, options) as request:
        return sparse_matrix(open_study(request))


@takes_options_of("build")
def vocabulary(source: Any, **options: Unpack[typed.BuildArguments]) -> "Vocabulary":
    """The terms that `build` would have, without a network. It serves to try word lists.

    >>> semnet.vocabulary("survey.csv", concepts={"Price": ["cost*"]}).concepts
    """
    from semnet.results.vocabulary import Vocabulary

    with requested("build", source, options) as request:
        study = open_study(request)
    return Vocabulary(study.terms, Window.of(study.options))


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
            say(
                "These counts form no table. Give the pair's count, then the totals of its two "
                "words, which are at least as large, then the size of the corpus."
            )
        )
    scores = measures.score(measure, o, r, c, n)
    return scores if np.ndim(scores) else float(scores)


def _frame(command: str, source: Any, options: Mapping[str, Any]) -> "pd.DataFrame":
    return table(command, source, **options).arrow.to_pandas()


def table(command: str, source: Any, **options: Any) -> Table:
    """The table of any command that gives one.

    >>> semnet.table("keywords", "book.txt").file("cloud.png")
    """
    with requested(command, source, options) as request:
        return Table(_table(request), request)


def save_table(command: str, source: Any, path: StrPath, **options: Any) -> None:
    """Write a command's table to a .csv, .tsv, .xlsx, .jsonl or .md file, or a matrix to .mtx.

    >>> semnet.save_table("pairs", "book.txt", "pairs.xlsx", measure="pmi")
    """
    path = Path(path)
    with requested(command, source, options, path) as request:
        is_sparse = command == "matrix" and path.suffix.lower() == ".mtx"
        if not is_sparse:
            check_table_path(path)
        force, inputs = request.options.force, request.inputs
        check_file(path, force=force, inputs=inputs)
        if is_sparse:
            found = sparse_matrix(open_study(request))
            write = partial(write_matrix_market, found.values, found.rows, found.columns)
        else:
            write = partial(write_table, _table(request))
        with replacing(path, force=force, inputs=inputs) as temporary:
            write(temporary)


def _table(request: Request) -> pa.Table:
    if request.command == "keywords":
        return _keywords_table(request)
    if request.command == "crosstab":
        return _crosstab_table(request)
    tables = {
        "pairs": pairs_table,
        "ngrams": ngrams_table,
        "concordance": concordance_table,
        "tokens": tokens_table,
        "matrix": matrix_table,
    }
    return tables[request.command](open_study(request))


def _crosstab_table(request: Request) -> pa.Table:
    if not request.options.plot:
        return long_table(cross_tabulate(open_study(request)))
    from semnet.pipeline.plot_files import crosstab_plots, draw_crosstab

    plots = crosstab_plots(request)
    study = open_study(request)
    found = cross_tabulate(study)
    draw_crosstab(plots, study, found)
    return long_table(found)


def _keywords_table(request: Request) -> pa.Table:
    top = request.options.top or 0
    if not request.options.plot:
        return find_keywords(open_study(request), top).table(top)
    from semnet.pipeline.plot_files import draw_keywords, keyword_plots

    plots = keyword_plots(request)
    study = open_study(request)
    # A cloud holds more keywords than the table does.
    found = find_keywords(study, top and max(top, *(plot.shown(1) for plot in plots)))
    draw_keywords(plots, study, found)
    return found.table(top)
