"""The title and caption of each figure in a report."""

import re

from semnet.messages import say

_THROUGH_TIME = {
    "annual": ("Annual output", "How many documents each year has."),
    "timeline": ("Timeline of the themes", "Each theme's terms, at the year of their first use."),
}
_OF_A_NETWORK = {
    "strategic": (
        "Strategic diagram",
        "Each theme by how strongly it is tied to other themes (Callon's centrality) and within "
        "itself (density). The axes cross at the medians.",
    ),
    "years": ("The network by year", "Each term's colour is the mean year of its records."),
    "citations": (
        "The network by citations",
        "Each term's colour is the mean citations of its records; where they have years, as a "
        "multiple of the mean of their year.",
    ),
    "dendrogram": (
        "Dendrogram",
        "Terms clustered by average linkage on 1 − Ochiai, with their themes in colour.",
    ),
}
_OF_A_COMPARISON = {
    "networks": (
        "Each group's network",
        "On the layout of the network above, which is of all groups together.",
    ),
    "differences": ("Terms that set each group apart", "Each group against all others together."),
    "differences_edges": (
        "Links that set each group apart",
        "Each group against all others together.",
    ),
    "flows": ("Themes from period to period", "How large each theme is, and what becomes of it."),
    "shares": ("Themes by group", "How much of each group each theme takes."),
    "trends": (
        "Trends",
        "The terms whose relative frequency changes most clearly, earliest first.",
    ),
    "bursts": ("Bursts", "Runs of years in which a term is unusually frequent, beyond chance."),
    "strategic": ("Strategic diagrams", "Each period's themes by Callon's centrality and density."),
}


def caption(name: str, compared: bool) -> tuple[str, str]:
    """By the name of the figure's file, which may end in the number of a page."""
    figure = re.sub(r"_\d+$", "", name)
    title, text = (_THROUGH_TIME | (_OF_A_COMPARISON if compared else _OF_A_NETWORK))[figure]
    return say(title), say(text)
