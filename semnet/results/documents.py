"""The documents of a network's themes, and what their own fields add to it."""

from dataclasses import replace

import pandas as pd

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.messages import sentences
from semnet.names import lacking_note
from semnet.network.graph import Graph
from semnet.study.confidential import shared_kinds
from semnet.study.documents import catalogue, study_names
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Booleans
from semnet.themes.membership import Membership
from semnet.themes.table import representative_records, theme_sizes

_PAPER_COLUMNS = "community rank title terms year document authors source doi citations fit".split()
_ONE_OF = {
    **{"authors": "author", "institutions": "institution", "countries": "country"},
    **{"sources": "source", "references": "reference"},
}


def themed_documents(
    study: CorpusStudy, graph: Graph, membership: Membership, analysed: Booleans
) -> pd.DataFrame:
    """The analysed documents, each with its theme and how well it fits that."""
    records = catalogue(study)
    records = records[analysed[records.index]]
    theme = pd.Series(membership.theme + 1, dtype="Int64")
    records.insert(1, "theme", theme.where(theme > 0)[records.index])
    records.insert(2, "fit", membership.fit[records.index])
    if study.items.is_fixed:
        nodes = graph.nodes
        held = document_terms(study.terms, study.terms.numbers(nodes["id"].tolist()))
        labels, rows = nodes["label"].to_numpy(), held[[*records.index]].tolil().rows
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
            presence = document_terms(study.terms, study.terms.numbers(nodes["id"].tolist()))
            nodes = nodes.assign(**bibliography.term_citations(records, presence[[*records.index]]))
    return replace(graph, nodes=nodes, communities=themes)


def with_theme_sizes(graph: Graph, membership: Membership, analysed: Booleans) -> Graph:
    return replace(graph, communities=graph.communities.assign(**theme_sizes(membership, analysed)))


def leading_papers(
    study: CorpusStudy, graph: Graph, records: pd.DataFrame, by: str
) -> pd.DataFrame:
    """Each theme's records of most "fit" or "citations", with the theme's terms in them."""
    nodes = graph.nodes
    presence = document_terms(study.terms, study.terms.numbers(nodes["id"].tolist()))
    records = records.assign(
        title=records["title"].mask(records["title"] == "", records["document"])
    )
    presence = presence[[*records.index]]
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
    papers = papers.assign(terms=["; ".join(nodes["label"][row]) for row in holds])
    return papers[_PAPER_COLUMNS].reset_index(drop=True)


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


def with_typical_titles(graph: Graph, typical: pd.DataFrame) -> Graph:
    titles = typical.groupby("community")["title"].agg(lambda best: " | ".join(best[:3]))
    named = graph.communities["community"].map(titles).fillna("")
    return replace(graph, communities=graph.communities.assign(records=named))
