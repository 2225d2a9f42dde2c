"""The tables of a co-word study: frequencies, square matrices, and the records by their names."""

import pandas as pd

from semnet import bibliography
from semnet.counting.measures import significant
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.messages import say, sentences
from semnet.names import lacking_note
from semnet.network.choice import commonest, cut_off, describe_terms
from semnet.network.cowords import coword_matrices
from semnet.network.graph import Graph
from semnet.options.network import NodeOptions
from semnet.study.confidential import shared_kinds
from semnet.study.documents import study_names
from semnet.study.study import CorpusStudy

LARGEST_MATRIX = 1000
_ONE_OF = {
    **{"authors": "author", "institutions": "institution", "countries": "country"},
    **{"sources": "source", "references": "reference"},
}


def frequency_table(study: CorpusStudy) -> pd.DataFrame:
    frequency = study.frequency()
    frame = describe_terms(
        study.terms, commonest(frequency, NodeOptions(nodes=study.items.most_listed))
    )
    frame = frame.sort_values("frequency", ascending=False, kind="stable", ignore_index=True)
    frame.insert(0, "rank", frame.index + 1)
    counts = frame["frequency"]
    return frame.round({"mean_year": 2}).assign(
        share=significant(counts / frequency.sum(), 6),
        cumulative_share=significant(counts.cumsum() / frequency.sum(), 6),
        **{rule: counts >= cut_off(frequency, rule) for rule in ("price", "donohue")},
    )


def square_matrices(links: Cooccurrences, graph: Graph) -> dict[str, pd.DataFrame]:
    if len(graph.nodes) <= LARGEST_MATRIX:
        return coword_matrices(links.counted.table, links.counted.terms, graph)
    left_out = say(
        "The square matrices and the dendrogram are left out above {most:,} nodes; "
        "`semnet matrix` gives the matrices.",
        most=LARGEST_MATRIX,
    )
    links.study.note(left_out, is_safe=True)
    return {}


def name_tables(study: CorpusStudy, graph: Graph, records: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The records by author, institution and country, and each theme's leading names and works."""
    tables, leaders, notes = {}, [], []
    for kind in shared_kinds(_ONE_OF, study.corpus.databases, study.options):
        names = study_names(study, kind)
        if not names.sizes[records.index].any():
            continue
        if kind not in ("sources", "references"):
            tables[f"by_{_ONE_OF[kind]}"] = bibliography.records_by_name(records, names)
        if kind not in ("sources", study.options.items):
            notes.append(lacking_note(names, records.index.to_numpy()))
        leading = bibliography.leading_names(records, names, by_contrast=kind == "references")
        leaders += [leading.assign(kind=_ONE_OF[kind])] * bool(len(leading))
    if note := sentences(filter(None, notes)):
        study.note(note, is_safe=True)
    if leaders:
        table = pd.concat(leaders).sort_values("community", kind="stable", ignore_index=True)
        labels = graph.communities.set_index("community")["label"]
        table.insert(1, "label", table["community"].map(labels))
        table.insert(2, "kind", table.pop("kind"))
        tables["theme_leaders"] = table
    return tables
