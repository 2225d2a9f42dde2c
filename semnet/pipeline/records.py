"""What the records' own fields add to a network."""

from dataclasses import replace

import pandas as pd

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.pipeline.documents import left_out
from semnet.pipeline.network import Built
from semnet.pipeline.study import Study
from semnet.terms import Terms
from semnet.text.tokens import Booleans


def catalogue(study: Study) -> pd.DataFrame:
    """The documents with any text or keywords. The index is their number in the corpus."""
    return study.memory(_catalogue, study.terms)[~left_out(study).empty]


def _catalogue(terms: Terms) -> pd.DataFrame:
    return bibliography.catalogue(terms.document_ids(), terms.document_fields())


def themed_documents(study: Study, built: Built, analysed: Booleans) -> pd.DataFrame:
    """The analysed documents, each with its theme and how well it fits that."""
    records = catalogue(study)
    records = records[analysed[records.index]]
    theme = pd.Series(built.membership.theme + 1, dtype="Int64")
    records.insert(1, "theme", theme.where(theme > 0)[records.index])
    records.insert(2, "fit", built.membership.fit[records.index])
    if study.terms.fixed_vocabulary:
        nodes = built.graph.nodes
        held = document_terms(study.terms, study.terms.numbers(nodes["id"].tolist()))
        labels, rows = nodes["label"].to_numpy(), held[[*records.index]].tolil().rows
        records.insert(3, "concepts", ["; ".join(sorted(labels[row])) for row in rows])
    return records


def with_record_figures(study: Study, built: Built, analysed: Booleans) -> Built:
    """Add each theme's share of the documents, and the years and citations that records have."""
    nodes, themes = built.graph.nodes, built.graph.communities
    sizes = themes["passages" if "passages" in themes else "documents"]
    total = built.membership.sizes[analysed].sum()
    themes = themes.assign(share=(sizes / total).round(4))
    if study.corpus.field:
        records = themed_documents(study, built, analysed)
        profiles = bibliography.theme_profiles(records).reindex(themes["community"])
        # Communities of edges are sets of terms, and keep the mean year of those.
        dated = "mean_year" in themes and built.themes is not None and "passages" not in themes
        wanted = profiles.columns.intersection(["citations", *["mean_year"] * dated])
        themes = themes.assign(**{name: profiles[name].to_numpy() for name in wanted})
        if "citations" in profiles:
            presence = document_terms(study.terms, study.terms.numbers(nodes["id"].tolist()))
            nodes = nodes.assign(**bibliography.term_citations(records, presence[[*records.index]]))
    return replace(built, graph=replace(built.graph, nodes=nodes, communities=themes))
