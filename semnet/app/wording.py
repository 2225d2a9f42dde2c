"""How messages read on the page, where an option is the label of its control."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from semnet.messages import LANGUAGES, as_flag, in_language, naming_options, reworded, say

_LABELS = {
    "nodes": "Terms on the map",
    "links_per_node": "Links for each term",
    "resolution": "Themes",
    "window": "Two terms meet when they are",
    "measure": "A link is strong when its terms",
    "pos": "Words to count",
    "phrases": "Join key phrases into single terms",
    "around": "Only around this term",
    "min_frequency": "Least frequency of a term",
    "min_count": "Least count of a link",
    "min_score": "Least strength of a link",
    "ordered": "Links have a direction",
    "normalize": "Forms of a word",
    "merge": "Abbreviations",
    "stopwords": "Stop words",
    "themes": "Find themes from",
    "communities": "Clustering method",
    "layout": "Layout",
    "resamples": "Resamples behind stability",
    "seed": "Random seed",
    "text_field": "What to analyse",
    "language": "Language",
    "keyword_separator": "Keywords are parted by",
    "encoding": "Encoding",
    "keep_duplicates": "Keep duplicate records",
    "lines": "Each line of a text file is a document",
    "split": "Cut long texts",
    "id_field": "Column that names a record",
    "quoted": "Only text inside quotation marks",
    "tokenizer": "Cut into words by",
    "width": "Width",
    "size_by": "Size shows",
    "color_by": "Colour shows",
    "wording": "Legends in",
    "greyscale": "Greyscale",
    "excerpts": "With passages",
    "concept_unit": "“and” and “not” look within a",
    "thesaurus": "Thesaurus",
    "dictionary": "Phrases to keep whole",
    "only_terms": "The only terms to count",
    "concepts": "Concepts",
    "keyword_field": "What to analyse",
    "by": "Group by",
    "method": "Method",
    "top": "How many",
    "where": "By field",
}
_PROGRESS = {
    "Reading": "Reading the texts",
    "Resampling": "Testing stability",
    "Drawing": "Drawing figures",
    "Groups": "Comparing groups",
    "Finding themes": "Finding themes",
    "Assigning": "Finding themes",
    "Finding passages": "Finding passages",
}


def page_language() -> str:
    """Notes, advice and errors are in the page's language. Files are in the study's `wording`."""
    return asked if (asked := request.args.get("language", "")) in LANGUAGES else "en"


@contextmanager
def page_wording() -> Iterator[None]:
    with in_language(page_language()), naming_options(_as_label):
        yield


def option_labels() -> dict[str, str]:
    return {name: say(_LABELS[name]) for name in _LABELS}


def progress_label(work: str) -> str:
    return say(_PROGRESS.get(work, "Working"))


def tell(message: object, lead: str = "") -> None:
    """In the terminal that the workbench was started from."""
    with naming_options(as_flag):
        print(f"{lead}{reworded(message)}", file=sys.stderr)


def _as_label(name: str, value: str) -> str:
    """An option that has no control is the command line's."""
    if name not in _LABELS:
        return as_flag(name, value)
    label = say(_LABELS[name])
    if value in ("", "True"):
        return say("“{label}”", label=label)
    if value == "False":
        return say("“{label}” (off)", label=label)
    return say("“{label}” ({value})", label=label, value=value)
