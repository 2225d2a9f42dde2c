"""What may go out under --no-excerpts. Whatever is on none of these lists is withheld."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from semnet.options import Options
from semnet.readers.records.fields import COMMON_NAMES, field_key, kind
from semnet.terms import Terms

if TYPE_CHECKING:
    import pandas as pd

    from semnet.network.graph import Graph


WITHHELD = "…"
_SPACED = "A-Za-z\u00c0-\u1fff"
"""The letters of the scripts that put spaces between words."""

_FIELD_VALUES = frozenset(
    """year date month period decade wave round type documenttype category genre gender sex age
    agegroup dept department faculty discipline field sector country region language condition
    treatment cohort rating countries
    年 年份 类型 类别 性别 年龄 部门 学科 地区 año tipo sexo género edad país سال جنسیت""".split()
)
_FIELD_NAMES = _FIELD_VALUES | {
    *COMMON_NAMES,
    *("institutions", "references"),
    *"file folder section chapter participant respondent group class role party topic".split(),
}
_TYPES = frozenset(
    """article review editorial conferencepaper book bookchapter thesis report news correction
    letter note shortsurvey bookreview meetingabstract earlyaccess datapaper preprint
    retractedpublication 硕士 博士""".split()
)

_OPTIONS = frozenset(
    """language tokenizer normalize merge pos concept_unit window within measure min_frequency
    themes communities layout size_by width wording where id_field""".split()
)
"""Choices among our own words. The last two are for `may_name_people` to judge."""
_OPTION_VALUES = ("builtin", "none", "chapters")

_TABLES_OF_TERMS = frozenset(
    """nodes edges links statistics
    communities subthemes themes keywords frequencies matrix_coword matrix_ochiai
    matrix_dissimilarity groups differences keyness shares flows bursts trends settings agreement
    terms similarity annual timeline""".split()
)
_TEXT_OF_TERMS = frozenset(
    """id label term term2 terms core keyword top_terms source target type kind color quadrant
    verdict overall group event from_period to_period from_label to_label window window2 measure
    measure2 position statistic group2 change subtheme subjects""".split()
)
"""Those tables keep their numbers, and these columns of text."""
_TABLES_OF_RECORDS = {
    "documents": "document group theme subtheme fit year type citations".split(),
    "excluded": ["reason"],
    "by_year": "year documents share citations".split(),
    "by_type": "type documents share mean_year citations".split(),
    "by_country": "name records share citations".split(),
    "by_institution": "name records share citations".split(),
    "theme_leaders": "community label kind rank name records share share_elsewhere llr".split(),
}
_OF_OWN_NETWORK = """id label community frequency documents pagerank degree strength betweenness
    closeness eigenvector stability rank rank_low rank_high source target type weight count
    expected support link_strength k_core coreness position constraint drawn""".split()


def may_name_people(fields: Sequence[str], id_field: str | None) -> bool:
    """A column of any other name might hold the names of people or of their documents."""
    harmless = _FIELD_VALUES - {field_key(id_field or "")}
    return not harmless.issuperset(map(field_key, fields))


def may_quote(field: str, options: Options) -> bool:
    """Whether a field's name may go out. A heading can be a question about a named person."""
    names = re.split(r" and |, | \(|\)$", field)
    return options.excerpts or _FIELD_NAMES.issuperset(map(field_key, filter(None, names)))


def shared_kinds(kinds: Iterable[str], databases: Sequence[str], options: Options) -> list[str]:
    """The kinds of name that may be listed. A reference names its author, and a source may.

    In someone's own table, a respondent's institution or country may tell who they are.
    """
    harmless = ("institutions", "countries") if all(databases) else ()
    return [kind for kind in kinds if options.excerpts or kind in harmless]


def longer_names(terms: Terms, options: Options) -> tuple[str, ...]:
    """The terms that hold an excluded name, as "Lopez-Smith" and "Maria Lopez Foundation" do."""
    if options.excerpts or not options.exclude or terms.fixed_vocabulary:
        return ()
    names = "|".join(map(re.escape, terms.settings.main.lower_all(list(options.exclude))))
    holds_name = re.compile(f"(?<![{_SPACED}])(?:{names})(?:e?s)?(?![{_SPACED}])", re.IGNORECASE)
    return tuple(filter(holds_name.search, terms.words(np.flatnonzero(terms.frequency))))


def shared_options(options: Options) -> Options:
    """For the methods paragraph: it can tell that an option was given, but not quote it."""

    def masked(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(masked, value))
        return WITHHELD if isinstance(value, str) and value not in _OPTION_VALUES else value

    if options.excerpts:
        return options
    given = {name: one for name, one in vars(options).items() if one != getattr(Options, name)}
    return replace(options, **{name: masked(given[name]) for name in given.keys() - _OPTIONS})


def shared_documents(documents: "pd.DataFrame", options: Options) -> "pd.DataFrame":
    """Each has its number for a name. In someone's own table, a type may be any text."""
    if options.excerpts:
        return documents
    types = {
        value: value if not value or _TYPES.issuperset(map(kind, value.split(";"))) else "other"
        for value in documents["type"].unique()
    }
    numbered = documents.assign(document=documents.index + 1, type=documents["type"].map(types))
    return shared_tables({"documents": numbered}, options)["documents"]


def shared_tables(
    tables: Mapping[str, "pd.DataFrame"], options: Options
) -> dict[str, "pd.DataFrame"]:
    """A column that is withheld stays, empty, as programs may expect it."""
    if options.excerpts:
        return dict(tables)
    shared = {}
    for name, table in tables.items():
        if name in _TABLES_OF_RECORDS:
            withheld = set(table.columns).difference(_TABLES_OF_RECORDS[name])
        elif name in _TABLES_OF_TERMS:
            texts = {column for column, of in table.dtypes.items() if of.kind not in "biuf"}
            withheld = texts - _TEXT_OF_TERMS
        else:
            continue
        shared[name] = table.assign(**dict.fromkeys(withheld, ""))
    return shared


def shared_network(graph: "Graph", options: Options) -> "Graph":
    """A user's own network keeps only those of its attributes that the picture is to show."""
    if options.excerpts:
        return graph
    kept = [*_OF_OWN_NETWORK, options.size_by, options.color_by]
    parts = graph.nodes, graph.edges, graph.links
    nodes, edges, links = (part.loc[:, part.columns.isin(kept)] for part in parts)
    return replace(graph, nodes=nodes, edges=edges, links=links)
