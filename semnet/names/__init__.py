"""Who and what records name: authors, institutions, countries, sources and cited works.

Each kind has a module that finds its names in the records' fields and says which spellings are
one. No rule for words, such as those for plurals or stop words, is applied to a name.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from semnet.errors import SemnetError
from semnet.names import authors, countries, institutions, references, sources
from semnet.names.suggestions import suggested_merges
from semnet.names.table import Mentions, Names, Thesaurus, tabled
from semnet.names.wording import describe_names, how_to_export, lacking_note

if TYPE_CHECKING:
    from semnet.readers import Corpus

_MENTIONS: dict[str, Callable[[Corpus], Mentions]] = {
    "authors": authors.mentions,
    "institutions": institutions.mentions,
    "countries": countries.mentions,
    "sources": sources.mentions,
    "references": lambda corpus: corpus.once(references.cited_works).works(),
    "cited-authors": lambda corpus: corpus.once(references.cited_works).authors(),
    "cited-sources": lambda corpus: corpus.once(references.cited_works).sources(),
}
KINDS = tuple(_MENTIONS)
LIST_FIELDS = ("authors", "institutions", "countries", "references")
"""The kinds that are also fields, of which a record can have several values."""
PEOPLE = ("authors", "cited-authors", "references")
# What exports and users call the fields, in lower case and without spaces.
_FIELDS = {
    "authors": "author au af fau a1 author(s) author/s authorfullnames 作者 来源作者 author-作者",
    "institutions": "institution affiliations affiliation addresses c1 c3 机构 单位 作者单位 "
    "机构名称 organ organ-单位",
    "countries": "country 国家",
    "sources": "source so sourcetitle journal 文献来源 期刊",
    "references": "cr citedreferences referenced_works 参考文献",
}

__all__ = [
    "KINDS",
    "LIST_FIELDS",
    "PEOPLE",
    "Names",
    "Thesaurus",
    "describe_names",
    "kind_of_field",
    "lacking_note",
    "names_of",
    "required_names",
    "suggested_merges",
    "unmatched_entries",
]


def kind_of_field(name: str) -> str | None:
    key = "".join(name.casefold().split())
    return next((kind for kind in _FIELDS if key in (kind, *_FIELDS[kind].split())), None)


def names_of(corpus: Corpus, kind: str, thesaurus: Thesaurus = ()) -> Names:
    """The corpus remembers them. An empty replacement in the thesaurus drops a name."""
    if not thesaurus:
        return corpus.once(_names, kind, ())
    latest = corpus.once(_latest)
    if kind not in latest or latest[kind][0] != tuple(thesaurus):
        latest[kind] = tuple(thesaurus), _names(corpus, kind, thesaurus)
    return latest[kind][1]


def required_names(corpus: Corpus, kind: str, thesaurus: Thesaurus = (), option: str = "") -> Names:
    """As `names_of`, but an input without any is refused. `option` is what asked for them."""
    if not names_of(corpus, kind).labels:
        raise SemnetError(how_to_export(kind, corpus.databases, option))
    return names_of(corpus, kind, thesaurus)


def unmatched_entries(corpus: Corpus, entries: Sequence[str]) -> list[str]:
    """Those of a thesaurus that are no author, institution, country or reference either."""
    left = list(entries)
    for kind in LIST_FIELDS:
        if left and (kind != "references" or any(", " in entry for entry in left)):
            found = names_of(corpus, kind).find_all(left)
            left = [entry for entry, name in zip(left, found, strict=True) if name is None]
    return left


def _names(corpus: Corpus, kind: str, thesaurus: Thesaurus) -> Names:
    return tabled(kind, corpus.once(_mentions, kind), len(corpus), thesaurus)


def _latest(corpus: Corpus) -> dict[str, tuple[Thesaurus, Names]]:
    """A user tries many thesauri in turn, and only the last one's names are worth their memory."""
    return {}


def _mentions(corpus: Corpus, kind: str) -> Mentions:
    return _MENTIONS[kind](corpus)
