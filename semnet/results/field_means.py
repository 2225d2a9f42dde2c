"""--color-by FIELD: the mean of a numeric field of the documents, for each term and theme."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from semnet import bibliography
from semnet.errors import SemnetError
from semnet.layout.sizes import NODE_NUMBERS, UNNAMED_MEAN, mean_column
from semnet.messages import commas, option, say, sentences
from semnet.network.graph import Graph
from semnet.readers import Corpus
from semnet.readers.numbers import numbers_in
from semnet.results.documents import node_presence
from semnet.study.confidential import may_quote
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Booleans
from semnet.themes.membership import Membership

_OPTION = option("color_by")


def is_field(color_by: str) -> bool:
    return color_by not in ("community", *NODE_NUMBERS)


def field_numbers(corpus: Corpus, name: str) -> tuple[NDArray[np.float64], int]:
    """Each document's number or NaN, and how many hold something else. Refuses other fields."""
    try:
        values = _values(corpus, name)
    except SemnetError as error:
        if not any(survey.record_parts for survey in corpus.surveys):
            raise _unusable(name) from None
        raise _unusable(name, error.args[0]) from None
    numbers = numbers_in(values)
    known, filled = int(np.isfinite(numbers).sum()), sum(map(bool, values))
    if 2 * known <= filled or not known:
        raise _unusable(name, say("The field {name} holds few numbers or none.", name=repr(name)))
    return numbers, filled - known


def _values(corpus: Corpus, name: str) -> list[str]:
    """The column's name in nodes.csv stands for the field too."""
    if name.startswith("mean_"):
        with suppress(SemnetError):
            return corpus.field_values(name.removeprefix("mean_"), _OPTION)
    return corpus.field_values(name, _OPTION)


def _unusable(name: str, *cause: str) -> SemnetError:
    refusal = say(
        "{--color-by} can't be {name}. Use a numeric field of the documents, or one of {columns}.",
        name=name,
        columns=commas(("community", *NODE_NUMBERS)),
    )
    return SemnetError(sentences([refusal, *cause]))


def with_field_means(
    study: CorpusStudy, graph: Graph, membership: Membership, analysed: Booleans, name: str
) -> Graph:
    """A document counts once for each term in it, and once for its theme."""
    if not is_field(name):
        return graph
    numbers, others = study.memory(field_numbers, study.corpus, name)
    numbers = np.where(analysed, numbers, np.nan)
    if lacking := int(np.isnan(numbers[analysed]).sum()):
        study.note(
            say(
                "{--color-by:{name}}: the means leave out the documents without a number "
                "({lacking:,}, of which {others:,} hold other text).",
                name=name,
                lacking=lacking,
                others=min(others, lacking),
            )
        )
    is_named = may_quote(name.removeprefix("mean_"), study.options)
    column = mean_column(name) if is_named else UNNAMED_MEAN
    nodes, themes = graph.nodes, graph.communities
    presence = node_presence(study, graph)
    # A long document that is the main one of no theme still has passages in some.
    of_passages = bibliography.means(membership.passages, numbers)
    in_theme = membership.theme[:, None] == np.arange(len(themes))
    of_themes = np.where(in_theme.any(axis=0), bibliography.means(in_theme, numbers), of_passages)
    return replace(
        graph,
        nodes=nodes.assign(**{column: bibliography.means(presence > 0, numbers)}),
        communities=themes.assign(**{column: of_themes}),
    )
