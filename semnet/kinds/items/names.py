"""The authors, institutions, countries, sources or references of records."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from scipy.sparse import csr_array

from semnet.counting.incidence import Incidence
from semnet.counting.matrices import document_terms
from semnet.counting.pairs import PairTable
from semnet.counting.terms import document_sizes, labels
from semnet.errors import SemnetError
from semnet.kinds.items import Items, Settings
from semnet.kinds.items.short_labels import short_references
from semnet.messages import (
    abridged,
    amount,
    countable,
    option,
    say,
    semicolons,
    several,
    translatable,
)
from semnet.messages.references import Citations
from semnet.names import (
    PEOPLE,
    Names,
    describe_names,
    lacking_note,
    required_names,
    suggested_merges,
)
from semnet.network.choice import best_linked, qualifying
from semnet.options import Options
from semnet.options.commands import COMMANDS, check_options
from semnet.options.network import EdgeOptions
from semnet.options.running import RunOptions
from semnet.readers import Corpus
from semnet.readers.notes import field_notes
from semnet.readers.wordlists import table_rows
from semnet.study.facts import RunFacts
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.terms.lists import WordLists
from semnet.terms.named import NamedTerms, Naming, as_cited, named_terms, rejoined
from semnet.text.tokens import PUNCTUATION, SENTENCE, Booleans, Integers
from semnet.version import __version__

if TYPE_CHECKING:
    import pandas as pd

LARGEST_TEAM = 100
NAMED_IN_A_NOTE = 5
_OF_WORDS = """normalize merge pos negation stopwords dictionary phrases keep_references tokenizer
    token_pattern concept_unit"""


class Named(Items):
    """Two are linked by each record that has both."""

    kind: ClassVar[str]
    """Its value of --items."""
    linking: ClassVar[str]
    """The methods paragraph's sentence on when two are linked."""
    method: ClassVar[tuple[str, str]]
    """The name of such a network, and the key of its source."""
    usual: ClassVar[Settings] = {"measure": "cosine"}
    """The defaults of its networks."""
    largest_team: ClassVar[int] = 0
    """A record with more names would swamp the map. 0 is no limit."""
    boundary: ClassVar[int] = PUNCTUATION
    unit: ClassVar[str] = "documents"
    """What links them, and is resampled."""
    most_listed = 10_000
    has_keywords = False

    @classmethod
    def suits(cls, options: Options, corpus: Corpus) -> bool:
        return options.items == cls.kind

    @staticmethod
    def shorten(names: list[str]) -> dict[str, str]:
        """From the names, commonest first, to shorter labels for some."""
        return {}

    @property
    def node_noun(self) -> str:
        return self.noun

    def defaults(self, request: Request, corpus: Corpus) -> Settings:
        listed = {"nodes": 0} if request.options.only_terms is not None else {}
        if request.command == "matrix":
            return {}
        if not COMMANDS[request.command].writes_folder:
            return {"measure": self.usual["measure"], "n": (1, 1)}
        # --around and --min-frequency have their own number of nodes.
        usual = {
            name: value
            for name, value in self.usual.items()
            if getattr(request.options, name) == getattr(Options, name)
        }
        return {"min_count": 1} | usual | listed

    def fixed_options(self, request: Request) -> Settings:
        fixed = super().fixed_options(request) | {"themes": "links", "items": self.kind}
        check_options(request.command, request.settled({"n": (1, 1)}, fixed))
        for name in ("concepts", "n"):
            if request.chosen.get(name, (1, 1)) != (1, 1):
                raise self._needs_terms(option(name))
        return fixed

    def _needs_terms(self, what: str) -> SemnetError:
        refusal = "{what} does not work with {--items:{kind}}. Leave one of them out."
        return SemnetError(say(refusal, what=what, kind=self.kind))

    def idle_options(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        yield _OF_WORDS, say("no rule of words touches a name")
        yield "window within", say("names are linked by whole records")
        yield "themes meaning", say("the clusters of names are those of their links")

    def reading_notes(self, corpus: Corpus) -> list[str]:
        unused = set(field_notes(corpus))
        return [note for note in corpus.notes if note not in unused]

    def _names(self, corpus: Corpus, lists: WordLists) -> Names:
        return required_names(corpus, self.kind, lists.thesaurus, option("items", self.kind))

    def word_lists(self, request: Request, options: Options, corpus: Corpus) -> WordLists:
        lists = super().word_lists(request, replace(options, only_terms=None), corpus)
        if options.only_terms is None:
            return lists
        with request.reading_lists(corpus) as reading:
            rows = table_rows(options.only_terms, option("only_terms"), reading=reading)
        listed = rejoined(self._names(corpus, lists), [row.cells for row in rows], self.shorten)
        return replace(lists, only_terms=listed or ("",))

    def excluded(self, options: Options, corpus: Corpus, lists: WordLists) -> tuple[str, ...]:
        return rejoined(self._names(corpus, lists), [options.exclude], self.shorten)

    def terms(self, request: Request, options: Options, corpus: Corpus, lists: WordLists) -> Terms:
        names = self._names(corpus, lists)
        numbered_as = self.noun.capitalize() if self._is_withheld(options) else ""
        naming = Naming(self.shorten, numbered_as, self.boundary, options.exclude, lists.only_terms)
        inputs = corpus, names, naming, lists.thesaurus
        terms = request.memory(named_terms, *inputs, run=RunOptions.of(options))
        if not terms.frequency.any():
            nothing = "{--only-terms} and {--exclude} leave none of the {names}. Check the names."
            raise SemnetError(say(nothing, names=amount(len(names.labels), self.noun)))
        return terms

    def _is_withheld(self, options: Options) -> bool:
        return not options.excerpts and self.kind in PEOPLE

    def notes(self, terms: Terms, options: Options) -> Iterator[str]:
        assert isinstance(terms, NamedTerms)
        yield from filter(None, [lacking_note(terms.names)])
        if (large := self.tallies(terms).get("large teams")) and options.counting == "full":
            yield say(
                "Records with more than {most} {nouns}: {count:,}. They count for each one's "
                "records, but make no links, which would swamp the rest. {--counting:fractional} "
                "gives them their share.",
                most=self.largest_team,
                nouns=several(self.noun),
                count=large,
            )
        if self._is_withheld(options):
            yield say(
                "Without excerpts the {nouns} are numbered by their records, as they name people. "
                "A run with excerpts lists them in the same order.",
                nouns=several(self.noun),
            )

    def tallies(self, terms: Terms) -> dict[str, int]:
        assert isinstance(terms, NamedTerms)
        sizes = np.bincount(terms.names.record)
        large = int((sizes > self.largest_team).sum()) if self.largest_team else 0
        return {"names": len(terms.names.labels), "large teams": large}

    def keywords(self, terms: Terms, top: int) -> pd.DataFrame:
        """Empty: names are no keywords, and the table of frequencies ranks them."""
        return super().keywords(terms, 0)

    def suggestions(self, study: CorpusStudy) -> list[tuple[str, str, str]]:
        assert isinstance(study.terms, NamedTerms)
        in_use = [(*line, "in use") for line in study.lists.thesaurus]
        return [*in_use, *suggested_merges(study.terms.names)]

    def incidence(self, study: CorpusStudy, terms: Terms, chosen: Integers) -> Incidence:
        """Of the records in view."""
        is_fractional = study.options.counting == "fractional"
        most = 0 if is_fractional else self.largest_team
        return study.memory(_in_records, terms, chosen, most, is_fractional)

    def count_pairs(
        self, study: CorpusStudy, chosen: Integers, involving: Booleans | None = None
    ) -> PairTable:
        table = self.incidence(study, study.terms, chosen).table(involving)
        return table.take(table.meetings >= study.options.min_count)

    def meetings(self, study: CorpusStudy, terms: Terms) -> Terms:
        if not self.tallies(terms)["large teams"] or study.options.counting == "fractional":
            return terms
        sizes = document_sizes(terms)
        return terms.restricted((sizes > 0) & (sizes <= self.largest_team))

    def nodes(self, study: CorpusStudy, terms: Terms) -> Integers:
        """Those with most records, passing over the lesser ones that have no link to them."""
        options = study.options
        ranked = self._ranked(study, terms)
        if not options.nodes:
            return np.sort(ranked)

        def pairs_among(count: int) -> PairTable:
            return self.incidence(study, terms, ranked[:count]).table()

        places = best_linked(pairs_among, len(ranked), options.nodes, EdgeOptions.of(options))
        passed = np.delete(ranked[: options.nodes], places[places < options.nodes])
        if len(passed) and terms is study.terms and study.request.command == "build":
            study.note(
                say(
                    "These {nouns} have no link to those in the map, and are left out of it: "
                    "{names}. {--min-frequency} shows all that have so many records.",
                    nouns=several(self.noun),
                    names=abridged(labels(terms, passed), NAMED_IN_A_NOTE, semicolons),
                )
            )
        return np.sort(ranked[places])

    def _ranked(self, study: CorpusStudy, terms: Terms) -> Integers:
        """By their records, and then by their shares of those. A very large team earns no place."""
        assert isinstance(terms, NamedTerms)
        names, sizes = terms.names, study.memory(document_sizes, terms)
        counts = (sizes > 0) & (sizes <= (self.largest_team or np.inf))
        counts = counts if counts.any() else sizes > 0
        records, credit = (
            np.bincount(names.name, weights[names.record], len(names.labels)).round(9)
            for weights in (counts, counts / np.maximum(sizes, 1))
        )
        order = np.lexsort((-credit, -records))
        ranked = terms.number[order[records[order] > 0]]
        may_be_node = np.zeros(len(terms.frequency), bool)
        may_be_node[qualifying(terms.frequency, study.options.min_frequency)] = True
        return np.asarray(ranked[may_be_node[ranked]])

    def describe_material(self, facts: RunFacts) -> str:
        return say(
            "We analysed the {names} of {documents} with semnet {version}.",
            names=amount(facts.tallies["names"], self.noun),
            documents=amount(facts.analysed, facts.noun),
            version=__version__,
        )

    def describe(self, options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
        yield describe_names(self.kind)
        if self._is_withheld(options):
            yield say("Their names are withheld, and each has its rank by records for a label.")


def _in_records(terms: Terms, chosen: Integers, most: int, is_fractional: bool) -> Incidence:
    return Incidence.of(document_terms(terms, chosen), document_sizes(terms), most, is_fractional)


class CoAuthors(Named):
    method = translatable("co-authorship"), "newman"
    linking = translatable(
        "We mapped {method}: two {nouns} were linked by each record that had both."
    )
    usual: ClassVar[Settings] = {"measure": "count", "nodes": 50}
    largest_team = LARGEST_TEAM
    # Most are unlinked, so nearly all would be alike in both.
    needless_figures = ("strategic", "dendrogram")


class Authors(CoAuthors):
    kind = field = "authors"
    noun, token_noun = countable("author"), countable("authorship")


class Institutions(CoAuthors):
    kind = field = "institutions"
    noun, token_noun = countable("institution"), countable("affiliation")


class Countries(CoAuthors):
    kind = field = "countries"
    noun, token_noun = countable("country"), countable("affiliation")


class Cited(Named):
    field, token_noun = "references", countable("cited item")
    linking = translatable(
        "We mapped {method}: two {nouns} were linked by each record that cited both."
    )
    boundary = SENTENCE  # A whole list of references is too long a passage.


class References(Cited):
    kind, noun = "references", countable("reference")
    method = translatable("co-citation"), "small"
    usual: ClassVar[Settings] = {"measure": "cosine", "nodes": 60}
    shorten = staticmethod(short_references)


class CitedAuthors(Cited):
    kind, noun = "cited-authors", countable("cited author")
    method = translatable("author co-citation"), "white"


class CitedSources(Cited):
    kind, noun = "cited-sources", countable("cited source")
    method = translatable("co-citation"), "small"
    usual: ClassVar[Settings] = {"measure": "cosine", "nodes": 60}


class Sources(Named):
    """Two are linked by each work that both cite."""

    kind, field = "sources", "source"
    noun, token_noun = countable("source"), countable("publication")
    method = translatable("bibliographic coupling"), "kessler"
    linking = translatable(
        "We mapped {method}: two {nouns} were linked once by each work that both cited."
    )
    usual: ClassVar[Settings] = {"measure": "cosine", "nodes": 40}
    unit = translatable("cited works")
    links_within_documents = False

    def fixed_options(self, request: Request) -> Settings:
        if request.command in ("compare", "concordance"):
            raise SemnetError(
                say(
                    "`semnet {command}` needs links that lie within a record, and sources are "
                    "linked by what different records cite. Build a map for each group with "
                    "{--where}, or use {--items:cited-sources}.",
                    command=request.command,
                )
            )
        if request.options.around:
            raise self._needs_terms(option("around"))
        return super().fixed_options(request)

    def incidence(self, study: CorpusStudy, terms: Terms, chosen: Integers) -> Incidence:
        citing = self._citing(study)
        is_fractional = study.options.counting == "fractional"
        return study.memory(_in_works, citing, chosen, is_fractional)

    def meetings(self, study: CorpusStudy, terms: Terms) -> Terms:
        inputs = study.terms, self._works(study), self._citing(study)
        return study.memory(as_cited, *inputs, run=RunOptions.of(study.options))

    def _works(self, study: CorpusStudy) -> Names:
        asked = option("items", self.kind)
        return required_names(study.corpus, "references", study.lists.thesaurus, asked)

    def _citing(self, study: CorpusStudy) -> csr_array:
        """Cited works by the terms of the sources that cite them."""
        return study.memory(_citing, self._works(study), study.terms)


def _citing(works: Names, terms: NamedTerms) -> csr_array:
    places = terms.names.record, terms.number[terms.names.name]
    shape = terms.documents, len(terms.vocabulary)
    return csr_array(works.presence.T @ csr_array((np.ones(len(places[0])), places), shape)).sign()


def _in_works(citing: csr_array, chosen: Integers, is_fractional: bool) -> Incidence:
    return Incidence.of(citing[:, chosen], np.diff(citing.indptr), 0, is_fractional)


NAMED = Authors, Institutions, Countries, Sources, References, CitedAuthors, CitedSources
