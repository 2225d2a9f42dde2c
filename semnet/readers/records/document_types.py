"""Document types, which every database names in its own way."""

import re
from collections import Counter
from collections.abc import Sequence

from semnet.readers.records.fields import COMMON_NAMES, field_key

# The codes of RIS, BibTeX, CSL and Zotero mean nothing to a reader, so they are spelled out.
_CODES = {
    "Journal Article": "JOUR EJOUR INPR article-journal journal-article journalArticle",
    "Conference Paper": "CONF CPAPER inproceedings paper-conference proceedings-article "
    "conferencePaper",
    "Book": "BOOK EBOOK EDBOOK",
    "Book Chapter": "CHAP ECHAP inbook incollection book-chapter bookSection",
    "Thesis": "THES phdthesis mastersthesis",
    "Report": "RPRT techreport",
    "News": "NEWS article-newspaper newspaperArticle",
}
_SYNONYMS = {
    "Article": "Journal Article, Research Article, 期刊, 期刊论文",
    "Review": "Review Article",
    "Editorial": "Editorial Material",
    "Conference Paper": "Proceedings Paper, Conference Proceedings, Proceeding, 会议, 会议论文",
    "Book Chapter": "Chapter, Book Section",
    "Thesis": "Dissertation, Dissertation/Thesis, 学位论文",
    "News": "News Item, Newspaper Article, 报纸",
    "Correction": "Erratum, Published Erratum",
}
# Master's and doctoral theses are types of their own, which --where "type=Thesis" keeps too.
_BROADER = {"硕士": "thesis", "博士": "thesis"}
# CNKI names the database that a record is from, as in CJFD2018 or CMFDLAST.
_CNKI = re.compile(r"(CJF|CAPJ|CCJD|DKFX|C[MD]FD|[CI]PFD|CCND)[A-Z\d_]*", re.IGNORECASE)
_CNKI_CODES = dict.fromkeys(["CJF", "CAPJ", "CCJD", "DKFX"], "JOUR")
_CNKI_CODES |= {"CMFD": "THES", "CDFD": "THES", "CCND": "NEWS"}
_SPELLED_OUT = {code: name for name, codes in _CODES.items() for code in codes.split()}
_KINDS = {
    field_key(s): field_key(name) for name, each in _SYNONYMS.items() for s in each.split(",")
}
_OF_DATABASES = {
    *_KINDS.values(),
    *"book letter earlyaccess datapaper retractedpublication".split(),
}


def is_type_field(name: str) -> bool:
    return COMMON_NAMES.get(field_key(name)) == "type"


def spelled_out(value: str) -> str:
    if database := _CNKI.fullmatch(value):
        value = _CNKI_CODES.get(database[1].upper(), "CONF")
    return _SPELLED_OUT.get(value, value)


def kind(name: str) -> str:
    """The same for all the names of one type."""
    key = field_key(spelled_out(name.strip()))
    return _KINDS.get(key, key)


def answers_to(name: str) -> set[str]:
    """The kinds by which a type can be asked for."""
    return {kind(name), _BROADER.get(kind(name), kind(name))}


def main_types(values: Sequence[str]) -> list[str]:
    """The type under which each record is counted: its first, by the name that is commonest here.

    "Article; Early Access" is an article, and so is a "Journal Article".
    """
    first_of = {value: _first_type(value) for value in set(values)}
    firsts = list(map(first_of.__getitem__, values))
    counts, usual, renamed = Counter(firsts), dict[str, str](), {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        # In someone's own table, "A" and "A-" may be two types.
        key = kind(name) if kind(name) in _KINDS.values() else name.casefold()
        renamed[name] = usual.setdefault(key, name)
    return [renamed[name] for name in firsts]


def _first_type(value: str) -> str:
    """In someone's own table, "complaint; billing" is a type of its own."""
    parts = value.split(";")
    return (value if _OF_DATABASES.isdisjoint(map(kind, parts)) else parts[0]).strip()
