"""The kinds of item that can be nodes: words, keywords, names, or the user's own."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from semnet.batches import Annotated, annotate
from semnet.counting.pairs import PairTable, count_pairs
from semnet.counting.windows import Window
from semnet.keyphrases import commonest_keywords, keyword_table
from semnet.messages import amount, listing, say
from semnet.messages import countable as countable
from semnet.messages.references import Citations
from semnet.network.choice import commonest
from semnet.options import Options
from semnet.options.network import NodeOptions
from semnet.options.running import RunOptions
from semnet.options.terms import TermOptions, TextOptions, VariantOptions
from semnet.readers import Corpus
from semnet.study.confidential import longer_names
from semnet.study.facts import RunFacts
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms, find_variants, make_terms
from semnet.terms.lists import WordLists, read_word_lists
from semnet.terms.negation import may_be_negated
from semnet.text.settings import TextSettings
from semnet.text.tokens import Booleans, Integers

if TYPE_CHECKING:
    import pandas as pd

Settings = dict[str, Any]


class ThemeEvidence(NamedTuple):
    """The terms by which documents are alike."""

    terms: Terms
    is_text: bool
    """They are words of running text, and not the items of a list."""


class Items(ABC):
    """The defaults suit items that each document lists, as a record does its keywords."""

    noun: ClassVar[str]
    """What the methods paragraph calls a node."""
    token_noun: ClassVar[str]
    """And one occurrence of it."""
    field: ClassVar[str]
    """What a document lacks if it has no items."""
    in_sentences: ClassVar[bool] = False
    """The items stand in running text, which has windows, passages and phrases."""
    is_fixed: ClassVar[bool] = False
    """The user has said which items there are."""
    links_within_documents: ClassVar[bool] = True
    has_keywords: ClassVar[bool] = True
    """The items say what documents are about, so a study has a table of keywords."""
    most_listed: ClassVar[int] = 0
    """Of the commonest, in the table of frequencies. 0 is all."""
    needless_figures: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def suits(cls, options: Options, corpus: Corpus) -> bool:
        return corpus.mode == cls.field and options.fixed_vocabulary == cls.is_fixed

    @property
    def node_noun(self) -> str:
        """What messages have in place of "term", if anything."""
        return ""

    def defaults(self, request: Request, corpus: Corpus) -> Settings:
        """The options that suit these items, where the user has chosen none."""
        return {}

    def fixed_options(self, request: Request) -> Settings:
        """Those that these items dictate. May refuse what the user has chosen."""
        return {"window": "document", "phrases": False}

    def for_network(self, request: Request, options: Options, terms: Terms) -> Settings:
        """Further options that `build` needs for these terms."""
        return {}

    def idle_options(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        """The names of options that have no effect on these items, with the cause."""
        yield from ()

    def reading_notes(self, corpus: Corpus) -> list[str]:
        """Those of the corpus's notes that bear on these items."""
        return corpus.notes

    def word_lists(self, request: Request, options: Options, corpus: Corpus) -> WordLists:
        with request.reading_lists(corpus) as reading:
            return read_word_lists(TermOptions.of(options), reading)

    def excluded(self, options: Options, corpus: Corpus, lists: WordLists) -> tuple[str, ...]:
        """What the entries of --exclude mean."""
        return tuple(dict.fromkeys(options.exclude))

    def terms(self, request: Request, options: Options, corpus: Corpus, lists: WordLists) -> Terms:
        """The corpus as tokens, each with its term."""
        memory, term_options = request.memory, TermOptions.of(options)
        # Under --phrases, a table has just the phrases that `build` has.
        looked_up = () if options.phrases else (options.word, options.with_)
        asked = tuple(word for word in (*looked_up, options.around) if word)
        shows_tags = request.command in ("keywords", "tokens")
        tagged = shows_tags or term_options.need_tags or bool(options.pattern)
        tagged |= options.negation and self.in_sentences and any(map(may_be_negated, asked))
        settings = TextSettings(TextOptions.of(options), lists.cuts, in_lists=not self.in_sentences)
        if not tagged and not memory.holds(annotate, corpus, settings):
            settings = replace(settings, tagged=False)
        annotated = memory(annotate, corpus, settings, run=RunOptions.of(options))

        variants = memory(find_variants, annotated, VariantOptions.of(options), tagged)
        terms = memory(make_terms, annotated, term_options, lists, tagged, asked, variants)
        if names := longer_names(terms, options):
            term_options = replace(term_options, exclude=options.exclude + names)
            terms = memory(make_terms, annotated, term_options, lists, tagged, asked, variants)
        return self.styled(request, options, corpus, annotated, terms)

    def styled(
        self, request: Request, options: Options, corpus: Corpus, items: Annotated, terms: Terms
    ) -> Terms:
        """The terms, with one style for their labels if they need it."""
        return terms

    def notes(self, terms: Terms, options: Options) -> Iterator[str]:
        """What the user should know of how the terms were made."""
        yield from ()

    def tallies(self, terms: Terms) -> dict[str, int]:
        """The figures that its own sentences of the methods paragraph need."""
        return {}

    def suggestions(self, study: CorpusStudy) -> list[tuple[str, str, str]]:
        """The merges that are too doubtful to be made unasked: label, replacement and reason."""
        from semnet.meaning import builtin
        from semnet.terms.suggestions import suggested_thesaurus

        # The rules are set for the built-in vectors, whichever model the themes use.
        embed = None if study.options.meaning == "none" else builtin(study.terms.languages).embed
        found = suggested_thesaurus(study.terms, embed)
        return [(one.label, one.replacement, one.reason) for one in found]

    def count_pairs(
        self, study: CorpusStudy, chosen: Integers, involving: Booleans | None = None
    ) -> PairTable:
        """For a table of pairs: those that reach --min-count."""
        options = study.options
        return count_pairs(
            study.terms,
            chosen,
            Window.of(options),
            min_count=options.min_count,
            self_pairs=options.self_pairs,
            involving=involving,
        )

    def meetings(self, study: CorpusStudy, terms: Terms) -> Terms:
        """The documents in which the two ends of a link are found together."""
        return terms

    def keyword_method(self, asked: str) -> str:
        """How `semnet keywords` ranks them, for a --method."""
        return "records" if asked == "phrases" else asked

    def keywords(self, terms: Terms, top: int) -> pd.DataFrame:
        """The leading ones of all documents in view."""
        return keyword_table(terms, commonest_keywords(terms, top), top)

    def theme_evidence(self, study: CorpusStudy) -> ThemeEvidence:
        return ThemeEvidence(study.terms, self.in_sentences)

    def nodes(self, study: CorpusStudy, terms: Terms) -> Integers:
        """The rising numbers of the nodes of `terms`, where the themes don't choose them."""
        return study.memory(commonest, terms.frequency, NodeOptions.of(study.options))

    def leading_terms(self, study: CorpusStudy) -> tuple[int, ...]:
        """Those that are to be nodes however rare they are."""
        return ()

    def describe_material(self, facts: RunFacts) -> str:
        """The methods paragraph's sentence on what was analysed, if it is not the usual one."""
        return ""

    @abstractmethod
    def describe(self, options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
        """The methods paragraph's sentences on how the documents became items."""


def merge_notes(terms: Terms, undo: str) -> Iterator[str]:
    """`undo` is the option that keeps the spellings apart."""
    reasons, merged = Counter(merge.reason for merge in terms.merges), []
    if count := reasons["variant"]:
        variants = amount(count, "variant")
        merged.append(say("{variants} in plural, hyphen or space", variants=variants))
    if count := reasons["abbreviation"]:
        spellings = amount(count, "spelling")
        merged.append(say("{spellings} by the corpus's own abbreviations", spellings=spellings))
    if merged:
        yield say("Merged {what}; {option} keeps them apart.", what=listing(merged), option=undo)


def describe_abbreviations(facts: RunFacts) -> Iterator[str]:
    if count := facts.merged.get("abbreviation"):
        yield say(
            "Abbreviations that the corpus itself defines were merged with their long forms "
            "({spellings}).",
            spellings=amount(count, "spelling"),
        )
