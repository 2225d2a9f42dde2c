"""The report's account of who writes on each theme, where, and which works it rests on."""

import pandas as pd

from semnet.messages import say, semicolons, translatable, with_aside
from semnet.output.report.content import Report, ReportTable
from semnet.output.report.markup import Content, Html, swatch, tag
from semnet.study.facts import theme_name

SHOWN, _IN_A_ROW = 5, 3
_TITLE = translatable("Who writes on each theme, where, and what they cite")
_KEY = translatable("Each name has the number of the theme's records that name it, from 2 up.")
HEADINGS = translatable(
    {
        **{"author": "Authors", "institution": "Institutions", "country": "Countries"},
        **{"source": "Sources", "reference": "Cited more than by other themes"},
    }
)


def leader_lists(report: Report) -> Content:
    if report.leaders is None:
        return None
    themes = report.graph.communities.set_index("community")
    cards = [
        tag(
            "div",
            tag(
                "h4", swatch(themes["color"][number]), tag("bdi", theme_name(rows["label"].iloc[0]))
            ),
            [_listed(kind, names) for kind, names in rows.groupby("kind", sort=False)],
        )
        for number, rows in report.leaders[report.leaders["rank"] <= SHOWN].groupby("community")
    ]
    return tag(
        "details",
        tag("summary", say(_TITLE)),
        tag("p", say(_KEY), class_="aside"),
        tag("div", cards, class_="records"),
    )


def leader_table(leaders: pd.DataFrame) -> ReportTable:
    """For a paper: a row for each theme, and a column for each kind of name."""
    rows: dict[object, dict[str, str]] = {}
    first = leaders[leaders["rank"] <= _IN_A_ROW]
    for (number, kind), names in first.groupby(["community", "kind"]):
        row = rows.setdefault(number, {"theme": theme_name(names["label"].iloc[0])})
        counts = map("{:,}".format, names["records"])
        row[str(kind)] = semicolons(map(with_aside, names["name"], counts))
    heads = {"theme": say("Theme")} | {kind: say(HEADINGS[kind]) for kind in HEADINGS}
    frame = pd.DataFrame(list(rows.values()), columns=list(heads)).dropna(axis="columns", how="all")
    frame = frame.fillna("").rename(columns=heads)
    return ReportTable(say(_TITLE), say(_KEY), frame)


def _listed(kind: object, names: pd.DataFrame) -> Html:
    between = tag("br") if kind == "reference" else " · "
    pairs = zip(names["name"], names["records"], strict=True)
    parts = [
        part
        for name, count in pairs
        for part in (between, [tag("bdi", name), f"\u00a0({count:,})"])
    ]
    return tag("p", say(HEADINGS[str(kind)]), tag("small", parts[1:]))
