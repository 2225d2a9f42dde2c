"""A network for VOSviewer."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from semnet.errors import SemnetError
from semnet.layout.routes import link_numbers
from semnet.layout.sizes import field_means
from semnet.messages import say
from semnet.network.graph import Graph, distinct_labels, link_counts
from semnet.output.export.columns import one_line, texts
from semnet.output.export.graphs import attributes
from semnet.output.export.tables import as_text

FILES = ("vosviewer.json", "vosviewer_map.txt", "vosviewer_network.txt")
MIN_ITEMS, MAX_CLUSTERS = 3, 1000
_WEIGHTS = {"frequency": "Occurrences", "documents": "Documents", "pagerank": "PageRank"}
_SCORES = {
    "mean_year": "Avg. pub. year",
    "citations": "Avg. citations",
    "citations_normalized": "Avg. norm. citations",
    "stability": "Stability",
}


def write_vosviewer(graph: Graph, folder: Path) -> None:
    """Write `FILES`. A link's strength is its count, as VOSviewer normalises by itself."""
    nodes = graph.nodes.reset_index(drop=True)
    if len(nodes) < MIN_ITEMS:
        raise SemnetError(
            say(
                "VOSviewer needs at least {least} terms, and the network has {count}. "
                "Leave vosviewer out of {--formats}, or lower {--min-count}.",
                least=MIN_ITEMS,
                count=len(nodes),
            )
        )
    links = _links(graph)
    places = nodes[["x", "y"]] - nodes[["x", "y"]].mean()
    places = (places / (places.abs().to_numpy().max() or 1)).round(4)
    labels = [one_line(label) for label in distinct_labels(nodes)]
    items = pd.DataFrame({"id": nodes.index + 1, "label": labels}).join(places)
    # Community 0, the terms that all themes share, is no cluster.
    in_cluster = nodes["community"].between(1, MAX_CLUSTERS)
    items["cluster"] = nodes["community"].astype("Int64").where(in_cluster)
    # A score may be missing for some items, but a weight for none.
    weights = nodes.reindex(columns=list(_WEIGHTS)).dropna(axis="columns").rename(columns=_WEIGHTS)
    scores = nodes.reindex(columns=[*_SCORES, *field_means(graph.communities)])
    scores = scores.dropna(axis="columns", how="all")
    scores = scores.rename(columns=_SCORES)

    listed = attributes(items)
    for name, table in (("weights", weights), ("scores", scores)):
        for item, values in zip(listed, attributes(table), strict=not table.empty):
            item[name] = values
    themes = graph.communities[["community", "label"]].rename(columns={"community": "cluster"})
    network = {
        "items": listed,
        "links": links.to_dict("records"),
        "clusters": attributes(themes[themes["cluster"].between(1, MAX_CLUSTERS)]),
    }

    # People edit the map file in a spreadsheet, where quotation marks don't stop a formula.
    guarded = as_text(texts(labels)).to_pylist()
    items["label"] = ['"' + label.replace('"', '""') + '"' for label in guarded]
    table = items.join(weights.rename(columns="weight<{}>".format))
    table = table.join(scores.rename(columns="score<{}>".format))
    contents = (
        json.dumps({"network": network}, ensure_ascii=False, allow_nan=False) + "\n",
        "\ufeff" + _tabbed([tuple(table.columns), *table.itertuples(index=False)]),
        links.to_csv(sep="\t", header=False, index=False, lineterminator="\n"),
    )
    for name, text in zip(FILES, contents, strict=True):
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _links(graph: Graph) -> pd.DataFrame:
    """Each pair once. With only the drawn links, VOSviewer would normalise by wrong totals."""
    pairs = graph.links if graph.cooccurrences is None else graph.cooccurrences
    low, high = np.sort(link_numbers(graph, pairs)).T + 1
    links = pd.DataFrame({"source_id": low, "target_id": high, "strength": link_counts(pairs)})
    return links.groupby(["source_id", "target_id"], as_index=False).sum()


def _tabbed(rows: list[tuple]) -> str:
    lines = ("\t".join("" if pd.isna(cell) else str(cell) for cell in row) for row in rows)
    return "".join(f"{line}\n" for line in lines)
