"""Who and what records name: authors, institutions, countries, sources and cited works.

Each kind has a module that finds its names in the records' fields and says which spellings are
one. No rule for words, such as those for plurals or stop words, is applied to a name.
"""

from __future__ import annotations

from collections.abc import Callable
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

__all__ = [
    "KINDS",
    "LIST_FIELDS",
    "PEOPLE",
    "Names",
    "Thesaurus",
    "describe_names",
    "lacking_note",
    "names_of",
    "required_names",
    "suggested_merges",
]


def names_of(corpus: Corpus, kind: str, thesaurus: Thesaurus = ()) -> Names:
    """The corpus remembers them. An empty replacement in the thesaurus drops a name."""
    return corpus.once(_names, kind, tuple(thesaurus))


def required_names(corpus: Corpus, kind: str, thesaurus: Thesaurus = (), option: str = "") -> Names:
    """As `names_of`, but an input without any is refused. `option` is what asked for them."""
    if not names_of(corpus, kind).labels:
        raise SemnetError(how_to_export(kind, corpus.databases, option))
    return names_of(corpus, kind, thesaurus)


def _names(corpus: Corpus, kind: str, thesaurus: Thesaurus) -> Names:
    return tabled(kind, corpus.once(_mentions, kind), len(corpus), thesaurus)


def _mentions(corpus: Corpus, kind: str) -> Mentions:
    return _MENTIONS[kind](corpus)
