"""The documents of a network's themes, and what their own fields add to it."""

from dataclasses import replace

import pandas as pd
from scipy.sparse import csr_array

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.network.graph import Graph
from semnet.study.documents import whole_catalogue
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Booleans
from semnet.themes.membership import Membership
from semnet.themes.table import representative_records, theme_sizes

_PAPER_COLUMNS = "community rank title terms year document authors source doi citations fit".split()


def node_presence(study: CorpusStudy, graph: Graph) -> csr_array:
    """How often each document of the corpus holds each node."""
    return study.memory(_presence, study.terms, tuple(graph.nodes["id"]))


def _presence(terms: Terms, ids: tuple[str, ...]) -> csr_array:
    return document_terms(terms, terms.numbers(list(ids)))


def themed_documents(
    study: CorpusStudy, graph: Graph, membership: Membership, analysed: Booleans
) -> pd.DataFrame:
    """The analysed documents, each with its theme and how well it fits that."""
    records = whole_catalogue(study)[analysed]
    theme = pd.Series(membership.theme + 1, dtype="Int64")
    records.insert(1, "theme", theme.where(theme > 0)[records.index])
    records.insert(2, "fit", membership.fit[records.index])
    if study.items.is_fixed:
        held = node_presence(study, graph)
        labels, rows = graph.nodes["label"].to_numpy(), held[records.index.to_numpy()].tolil().rows
        records.insert(3, "concepts", ["; ".join(sorted(labels[row])) for row in rows])
    return records


def with_record_figures(
    study: CorpusStudy, graph: Graph, membership: Membership, analysed: Booleans
) -> Graph:
    """Add each theme's share of the documents, and the years and citations that records have."""
    nodes, themes = graph.nodes, graph.communities
    sizes = themes["passages" if "passages" in themes else "documents"]
    total = membership.sizes[analysed].sum()
    themes = themes.assign(share=(sizes / total).round(4))
    if study.corpus.field:
        records = themed_documents(study, graph, membership, analysed)
        profiles = bibliography.theme_profiles(records).reindex(themes["community"])
        # Communities of edges are sets of terms, and keep the mean year of those.
        dated = "mean_year" in themes and graph.basis is not None and "passages" not in themes
        wanted = profiles.columns.intersection(["citations", *["mean_year"] * dated])
        themes = themes.assign(**{name: profiles[name].to_numpy() for name in wanted})
        if "citations" in profiles:
            presence = node_presence(study, graph)
            nodes = nodes.assign(
                **bibliography.term_citations(records, presence[records.index.to_numpy()])
            )
    return replace(graph, nodes=nodes, communities=themes)


def with_theme_sizes(graph: Graph, membership: Membership, analysed: Booleans) -> Graph:
    return replace(graph, communities=graph.communities.assign(**theme_sizes(membership, analysed)))


def leading_papers(
    study: CorpusStudy, graph: Graph, records: pd.DataFrame, by: str
) -> pd.DataFrame:
    """Each theme's records of most "fit" or "citations", with the theme's terms in them."""
    nodes = graph.nodes
    records = records.assign(
        title=records["title"].mask(records["title"] == "", records["document"])
    )
    presence = node_presence(study, graph)[records.index.to_numpy()]
    if by == "fit" and study.options.themes == "links":
        # These themes are sets of terms, so the typical records are those that hold them.
        best = representative_records(graph, presence, records["title"].tolist())
        rows = best["row"].to_numpy(int)
        papers = records.iloc[rows].assign(community=[*best["community"]], rank=[*best["rank"]])
    else:
        papers = bibliography.leading_papers(records, by)
        rows = records.index.get_indexer(papers.index)
    in_theme = papers["community"].to_numpy(int)[:, None] == nodes["community"].to_numpy()
    holds = (presence[rows].toarray() > 0) & in_theme
    labels = nodes["label"].to_numpy()
    papers = papers.assign(terms=["; ".join(labels[row]) for row in holds])
    return papers[_PAPER_COLUMNS].reset_index(drop=True)


def with_typical_titles(graph: Graph, typical: pd.DataFrame) -> Graph:
    titles = typical.groupby("community")["title"].agg(lambda best: " | ".join(best[:3]))
    named = graph.communities["community"].map(titles).fillna("")
    return replace(graph, communities=graph.communities.assign(records=named))
