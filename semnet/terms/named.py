"""The authors, countries or references of records as terms, which no rule of words touches."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from semnet.batches import Annotated
from semnet.batches.local import LocalStore
from semnet.batches.prepared import index_batches
from semnet.names import Names
from semnet.options.running import RunOptions
from semnet.options.terms import TermOptions, TextOptions
from semnet.readers import Corpus
from semnet.readers.nearest import MOST_COMPARED, nearest
from semnet.terms.corpus import Merge, Terms
from semnet.terms.lexicon import Lexicon
from semnet.terms.lists import WordLists
from semnet.terms.recipe import TermSettings
from semnet.terms.variants.groups import Variants
from semnet.text import strings
from semnet.text.settings import TextSettings
from semnet.text.tokens import DOCUMENT, SENTENCE, TAG, Booleans, Documents, Integers, Tokens

_RECORDS_A_BATCH = _MOST_MERGES_LISTED = 5_000
_MOST_PARTS = 8

Shortening = Callable[[list[str]], dict[str, str]]


@dataclass(frozen=True)
class Naming:
    """How names are shown, and which are kept."""

    shorten: Shortening
    numbered_as: str
    """Such as "Author", if each name is to be withheld behind its rank."""
    boundary: int
    """Between two names of a record. A passage ends at that of a sentence."""
    exclude: tuple[str, ...]
    only: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class NamedTerms(Terms):
    names: Names
    number: Integers
    """By name, its term."""
    are_withheld: bool

    @cached_property
    def merges(self) -> list[Merge]:
        """Of the commonest names, unless they are withheld."""
        names, given = self.names, {new for _, new in self.settings.thesaurus}
        if self.are_withheld:
            return []
        rows = names.merged(np.arange(min(len(names.labels), _MOST_MERGES_LISTED))).to_numpy()
        return [
            Merge(
                name,
                text,
                uses,
                "" if text == name else "thesaurus" if name in given else "variant",
            )
            for text, name, uses in rows
        ]

    def nearest_term(self, word: str) -> str | None:
        return nearest(word, self.names.labels[:MOST_COMPARED])

    def find_term(self, word: str) -> int | None:
        [name] = _find(self.names, self.labels, [word])
        number = self.numbers([word])[0] if name is None else self.number[name]
        return int(number) if number >= 0 and self.frequency[number] else None


def named_terms(
    corpus: Corpus,
    names: Names,
    naming: Naming,
    thesaurus: tuple[tuple[str, str], ...],
    run: RunOptions,
) -> NamedTerms:
    short = naming.shorten(names.labels)
    kept, unmatched = _kept(names, naming, short)
    if naming.numbered_as:
        ranks = range(1, len(names.labels) + 1)
        shown, short = strings.strings([f"{naming.numbered_as} {rank}" for rank in ranks]), {}
    else:
        shown = strings.strings(names.labels)
    store = LocalStore(_batches(corpus, names, shown, kept, naming.boundary), run)
    prepared = replace(index_batches(store, run.jobs), labels=short, languages=Counter())

    options = TermOptions(normalize="none", stopwords="none")
    annotated = Annotated(store, TextSettings(TextOptions(), in_lists=True), run.jobs)
    settings = TermSettings(options, False, annotated.settings.main, thesaurus=thesaurus)
    variants = Variants(settings.speller)
    return NamedTerms(
        **vars(prepared),
        settings=settings,
        in_lists=True,
        variants=variants,
        lexicon=Lexicon(annotated, options, WordLists(), variants, ()),
        unmatched=unmatched,
        names=names,
        are_withheld=bool(naming.numbered_as),
        number=strings.index_in(shown, prepared.vocabulary),
    )


def as_cited(sources: NamedTerms, works: Names, citing: csr_array, run: RunOptions) -> Terms:
    """Each work that several sources cite, as a document that lists them."""
    shared = np.flatnonzero(np.diff(citing.indptr) > 1)
    lists, ids = citing[shared], [works.labels[at] for at in shared.tolist()]
    documents = Documents(ids, [{}] * len(ids), ["en"] * len(ids), lists.indptr, False)
    kept = np.ones(len(lists.indices), bool)
    batch = _listed(documents, sources.vocabulary, lists.indices, kept, SENTENCE)
    prepared = index_batches(LocalStore([batch], run), run.jobs)
    # With the sources' own vocabulary, so that a term has one number in both.
    numbers = strings.index_in(batch.terms, sources.vocabulary)
    places = [replace(prepared.places[0], numbers=numbers)]
    return replace(sources, store=prepared.store, places=places, documents=len(ids))


def _find(names: Names, short: Mapping[str, str], texts: Sequence[str]) -> list[int | None]:
    """By its label in the figure, or by any spelling."""
    full = {label.casefold(): name for name, label in short.items()}
    return names.find_all([full.get(text.casefold(), text) for text in texts]) if texts else []


def rejoined(names: Names, rows: Sequence[Sequence[str]], shorten: Shortening) -> tuple[str, ...]:
    """The names in rows that were cut at each comma, as "Wells, Ida" is. Semicolons part names."""
    lines = [
        [part.strip() for part in line.split("\n") if part.strip()]
        for row in rows
        for line in "\n".join(row).split(";")
    ]
    runs = [
        ", ".join(parts[start:end])
        for parts in lines
        for start in range(len(parts))
        for end in range(start + 1, min(start + _MOST_PARTS, len(parts)) + 1)
    ]
    found = _find(names, shorten(names.labels), runs) if runs else []
    known = {run for run, name in zip(runs, found, strict=True) if name is not None}
    entries: list[str] = []
    for parts in lines:
        unknown: list[str] = []
        while parts:
            sizes = range(min(_MOST_PARTS, len(parts)), 0, -1)
            size = next((size for size in sizes if ", ".join(parts[:size]) in known), 0)
            if size:
                entries += [", ".join(unknown), ", ".join(parts[:size])]
            # A table of names may have their counts beside them.
            is_count = not unknown and parts[0].replace(".", "").isdecimal()
            unknown = [] if size or is_count else [*unknown, parts[0]]
            parts = parts[size or 1 :]
        entries.append(", ".join(unknown))
    return tuple(dict.fromkeys(filter(None, entries)))


def _kept(
    names: Names, naming: Naming, short: Mapping[str, str]
) -> tuple[Booleans, dict[str, list[str]]]:
    """By name; and by option, the entries that matched none."""
    kept = np.full(len(names.labels), not naming.only)
    unmatched = {"thesaurus": list(names.unmatched)}
    for option, entries in (("only_terms", naming.only), ("exclude", naming.exclude)):
        found = dict(zip(entries, _find(names, short, entries), strict=True))
        kept[[name for name in found.values() if name is not None]] = option == "only_terms"
        unmatched[option] = [entry for entry, name in found.items() if name is None]
    return kept, {option: entries for option, entries in unmatched.items() if entries}


def _batches(
    corpus: Corpus, names: Names, shown: pa.StringArray, kept: Booleans, between: int
) -> Iterator[Tokens]:
    parts = corpus.index.reading("keywords").parts()
    records = [one for part in parts for one in part.documents() if not one.continues]
    firsts = np.searchsorted(names.record, np.arange(len(records) + 1))
    for start in range(0, len(records), _RECORDS_A_BATCH):
        some = records[start : start + _RECORDS_A_BATCH]
        starts = firsts[start : start + len(some) + 1]
        ids, fields = [one.id for one in some], [one.fields for one in some]
        documents = Documents(ids, fields, ["en"] * len(some), starts - starts[0], False)
        name = names.name[starts[0] : starts[-1]]
        yield _listed(documents, shown, name, kept[name], between)


def _listed(
    documents: Documents, names: pa.StringArray, name: Integers, kept: Booleans, between: int
) -> Tokens:
    """A batch in which each document is a list of names."""
    used, term = np.unique(name, return_inverse=True)
    terms, term, starts = strings.take(names, used), term.astype(np.int32), documents.starts
    boundary = np.full(len(term), between, np.uint8)
    boundary[starts[:-1][np.diff(starts) > 0]] = DOCUMENT
    is_last = np.append(boundary[1:] == DOCUMENT, [True])[: len(term)]
    endings = strings.take(strings.strings(["; ", "\n"]), is_last.astype(np.int64))
    written = pc.binary_join_element_wise(strings.take(terms, term), endings, "")
    text, offsets = strings.contents(written)
    return Tokens(
        forms=terms,
        form=term,
        tag=np.full(len(term), TAG["PROPN"], np.uint8),
        boundary=boundary,
        start=offsets[:-1].astype(np.int32),
        text=text,
        piece_starts=offsets[starts],
        documents=documents,
        terms=terms,
        term=term,
        kept=kept,
        counts_for_themes=kept,
    )
