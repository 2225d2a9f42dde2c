"""The report's tables of the network as a whole, and of each term's place in it."""

import pandas as pd

from semnet.kinds.themes.communities import describe_division
from semnet.messages import amount, say, sentences
from semnet.network.graph import Graph
from semnet.output.report.content import Report, ReportTable, Term
from semnet.output.report.markup import Content, tag, titled_table

_STATISTICS = {
    "nodes": ("Nodes", ""),
    "links": ("Links", "All of them, drawn or not"),
    "density": ("Density", "The share of all pairs that are linked"),
    "mean_degree": ("Mean degree", "Links of a node"),
    "degree_centralization": ("Degree centralisation", "1 is a star; 0, all degrees equal"),
    "clustering": ("Clustering coefficient", "The mean share of a node's neighbours that link"),
    "mean_distance": ("Mean distance", "Steps between two nodes that reach each other"),
    "diameter": ("Diameter", "The longest such distance"),
    "components": ("Components", "Parts with no link between them"),
    "modularity": ("Modularity", "How much more weight lies inside themes than by chance"),
    "core_fit": ("Fit of core and periphery", "The correlation of counts with coreness"),
    "stress": ("Stress", "How far distances in the picture depart from the dissimilarities"),
}
_CENTRALITIES = {
    "degree": "Degree",
    "link_strength": "Link strength",
    "betweenness": "Betweenness",
    "closeness": "Closeness",
    "eigenvector": "Eigenvector",
    "k_core": "k-core",
    "coreness": "Coreness",
    "constraint": "Constraint",
}


def structure_section(report: Report) -> Content:
    return [tag("div", titled_table(one, report.places)) for one in structure_tables(report.graph)]


def structure_tables(graph: Graph) -> list[ReportTable]:
    return [_whole(graph), _by_term(graph)] if graph.statistics else []


def _whole(graph: Graph) -> ReportTable:
    values = graph.statistics | {"modularity": graph.modularity}
    rows = [
        (say(name), f"{value:,.{0 if value.is_integer() else 3}f}", meaning and say(meaning))
        for key, (name, meaning) in _STATISTICS.items()
        if pd.notna(value := values.get(key, float("nan")))
    ]
    drawn = say(
        "Every number describes all {links}, of which the picture draws {drawn:,}.",
        links=amount(len(graph.links), "link"),
        drawn=len(graph.edges),
    )
    caption = sentences([drawn, describe_division(graph, say("association strength"))])
    heads = [say("Statistic"), say("Value"), say("Meaning")]
    return ReportTable(say("The whole network"), caption, pd.DataFrame(rows, columns=heads))


def _by_term(graph: Graph) -> ReportTable:
    nodes = graph.nodes.sort_values(["degree", "link_strength"], ascending=False)
    columns = {
        say("Term"): list(map(Term, nodes["id"], nodes["label"])),
        **{say(head): nodes[name].round(3).to_numpy() for name, head in _CENTRALITIES.items()},
        say("Position"): [
            say("core") if at == "core" else say("periphery") for at in nodes["position"]
        ],
    }
    caption = say(
        "Degree counts a term's links, and link strength adds up their counts. Betweenness and "
        "closeness go by steps, and run from 0 to 1. A term of low constraint links others that "
        "are not linked themselves."
    )
    return ReportTable(say("Centralities"), caption, pd.DataFrame(columns))
