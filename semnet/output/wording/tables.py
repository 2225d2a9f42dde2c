"""The further tables of a report, with their titles and headings in words."""

from collections.abc import Iterator, Mapping

import pandas as pd

from semnet.comparison.changes import Changes
from semnet.messages import say, sentences, several, translatable
from semnet.messages.references import Citations
from semnet.names import describe_names
from semnet.output.report.content import ReportTable, Term, Theme
from semnet.output.wording.comparison import leading_terms
from semnet.study.facts import theme_name

_ROWS_A_GROUP = 25
_HEADINGS = {
    **{"group": "Group", "communities": "Themes", "term": "Term", "theme": "Theme"},
    **{"more": "More frequent", "less": "Less frequent", "item": "Term or link"},
    **{"count": "Count", "expected": "Expected", "llr": "Log-likelihood", "log_ratio": "Log ratio"},
    **{"start": "Start", "end": "End", "weight": "Weight", "event": "Change"},
    **{"from_period": "From", "to_period": "To", "inclusion": "Inclusion"},
    **{"from_label": "Earlier theme", "to_label": "Later theme", "share": "Share (%)"},
    **{"from_share": "Before (%)", "to_share": "After (%)", "year": "Year", "type": "Type"},
    **{"source": "Source", "mean_year": "Mean year", "citations": "Mean citations"},
    **{"group2": "Other group", "shared_links": "Shared links", "qap_r": "QAP r"},
    **{"qap_p": "QAP p", "difference_p": "p of the difference"},
}
_EVENTS = {
    **{"continue": "continues", "grow": "grows", "shrink": "shrinks", "appear": "appears"},
    **{"vanish": "vanishes", "split": "splits", "merge": "merges"},
    "split and merge": "splits and merges",
}
_BIBLIOGRAPHY = {
    "by_year": "Records by year",
    "by_type": "Records by type",
    "by_source": "Records by source",
}
_KINDS = {"by_author": "authors", "by_institution": "institutions", "by_country": "countries"}
_BY_NAME = translatable(
    {
        "by_author": ("Records by author", "Author"),
        "by_institution": ("Records by institution", "Institution"),
        "by_country": ("Records by country", "Country"),
    }
)


def _table(title: str, caption: str, frame: pd.DataFrame, noun: str = "") -> ReportTable:
    """Shares become percentages. `noun` is what a document is called."""
    shares = {name: (frame[name] * 100).round(1) for name in frame if str(name).endswith("share")}
    headings = {name: say(_HEADINGS[name]) for name in _HEADINGS if name in frame}
    headings["documents"] = several(noun).capitalize()
    return ReportTable(title, caption, frame.assign(**shares).rename(columns=headings))


def bibliography_tables(tables: Mapping[str, pd.DataFrame]) -> Iterator[ReportTable]:
    for name in _BIBLIOGRAPHY:
        if name in tables:
            field, frame = name.removeprefix("by_"), tables[name]
            if field != "year":
                frame = frame.assign(**{field: frame[field].replace("", say("not stated"))})
            yield _table(say(_BIBLIOGRAPHY[name]), "", frame, "record")
    for name, (title, heading) in _BY_NAME.items():
        if name in tables:
            frame = tables[name].dropna(axis="columns", how="all")
            frame = frame.rename(columns={"name": say(heading), "records": "documents"})
            caption = say("An analysed record counts once for each that it names.")
            yield _table(say(title), caption, frame, "record")


def name_methods(tables: Mapping[str, pd.DataFrame], items: str) -> tuple[str, list[str]]:
    """A paragraph of the methods on the tables of names, and the works that it cites."""
    cite, leaders = Citations(), tables.get("theme_leaders")
    kinds = [kind for name, kind in _KINDS.items() if name in tables]
    said = [describe_names(kind) for kind in kinds if kind != items]
    if kinds:
        said.append(say("In the tables of these, a record counted fully for each that it named."))
    if leaders is not None and "reference" in set(leaders["kind"]):
        said += [describe_names("references")] * (items != "references")
        said.append(
            say(
                "The works that set a theme apart were ranked by {test}, from the share of its "
                "records that cited them against that of the other themes.",
                test=cite(say("signed log-likelihood"), "dunning"),
            )
        )
    return sentences(said), cite.references()


def comparison_tables(changes: Changes, table: pd.DataFrame, noun: str) -> list[ReportTable]:
    """Those that have any rows."""
    tables = [_groups(changes, table, noun), _differences(changes.differences)]
    tables.append(_similarity(changes.similarity.table))
    if changes.shares is not None:
        tables.append(_shares(changes.shares))
    if changes.flows is not None:
        tables.append(_flows(changes.flows))
    if (bursts := changes.bursts) is not None:
        frame = bursts.assign(term=_terms(bursts))
        frame = frame[["term", "start", "end", "weight", "count", "log_ratio"]]
        caption = say("The log ratio compares the years of the burst with all others.")
        tables.append(_table(say("Bursts"), caption, frame))
    return [one for one in tables if len(one.frame)]


def _terms(rows: pd.DataFrame) -> list[Term]:
    return list(map(Term, rows["term"], rows["label"]))


def _groups(changes: Changes, table: pd.DataFrame, noun: str) -> ReportTable:
    frame = table[["group", "documents", "communities"]].copy()
    for column, sign in (("more", 1), ("less", -1)):
        cells = {
            group: [part for term in _terms(rows) for part in (say(", "), term)][1:]
            for group, rows in leading_terms(changes, sign).items()
        }
        if cells:
            frame[column] = [cells.get(group, say("none")) for group in frame["group"]]
    caption = say("Terms are named only where the difference is beyond chance.")
    return _table(say("Groups"), caption if frame.shape[1] > 3 else "", frame, noun)


def _similarity(similarity: pd.DataFrame) -> ReportTable:
    caption = say(
        "QAP r correlates two groups' counts, and a small QAP p means that they are more alike "
        "than unrelated networks. A small p of the difference means that they still differ."
    )
    return _table(
        say("The networks as wholes"), caption, similarity.drop(columns=["links", "links2"])
    )


def _differences(differences: pd.DataFrame) -> ReportTable:
    strongest = differences.sort_values("llr", key=abs, ascending=False, kind="stable")
    shown = strongest.groupby(["group", "kind"]).head(_ROWS_A_GROUP).sort_index()
    items = list(map(_item, shown["term"], shown["term2"], shown["label"]))
    frame = shown.assign(item=pd.Series(items, shown.index, object))
    caption = say(
        "Up to {count} terms and {count} links for each group. Negative scores mean less frequent "
        "than elsewhere, and a log ratio of 1 means twice as frequent.",
        count=_ROWS_A_GROUP,
    )
    columns = ["group", "item", "count", "expected", "llr", "log_ratio"]
    return _table(say("Differences"), caption, frame[columns])


def _item(term: str, other: str, label: str) -> list[Term | str]:
    if not other:
        return [Term(term, label)]
    first, mark, second = label.partition(" – " if " – " in label else " > ")
    return [Term(term, first), mark, Term(other, second)]


def _themes(numbers: pd.Series, labels: pd.Series) -> list[Theme]:
    return list(map(Theme, numbers, map(theme_name, labels)))


def _shares(shares: pd.DataFrame) -> ReportTable:
    rows = shares[shares["beyond_chance"]].sort_values("community", kind="stable")
    frame = rows.assign(theme=_themes(rows["community"], rows["label"]))
    caption = say("Where a theme takes more or less of a group than of the others, beyond chance.")
    columns = ["theme", "group", "share", "llr", "log_ratio"]
    return _table(say("Shares of themes"), caption, frame[columns])


def _flows(flows: pd.DataFrame) -> ReportTable:
    of_shares = "from_share" in flows
    rows = flows[flows["event"] != ("continue" if of_shares else "overlap")]
    rows = rows.assign(event=[say(_EVENTS[event]) for event in rows["event"]])
    if of_shares:
        rows = rows.assign(theme=_themes(rows["to_theme"], rows["to_label"]))
        columns = ["theme", "event", "from_period", "to_period", "from_share", "to_share"]
        caption = say("Changes in a theme's share that are beyond chance, at once or gradually.")
    else:
        rows = rows.assign(**{end: rows[end].map(theme_name) for end in ("from_label", "to_label")})
        columns = ["from_period", "from_label", "event", "to_period", "to_label", "inclusion"]
        caption = say(
            "Inclusion is the share of the smaller theme's terms that the two have in common."
        )
    return _table(say("Flows"), caption, rows[columns])
