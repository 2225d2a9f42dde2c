"""The options that cut text into words, and turn words into terms."""

from dataclasses import dataclass

from semnet.options import values
from semnet.options.values import StageOptions, option, switch


# ruff: noqa: RUF009 (`option` is a field)
# fmt: off
@dataclass(frozen=True, kw_only=True)
class TextOptions(StageOptions):
    """How text is cut into tagged words."""

    language: str = option(
        "auto", "text", values.language, "CODE",
        "auto, en, zh, es, fa, ja, ko or another ISO 639-1 code")
    tokenizer: str = option(
        "default", "text", values.choice("default", "nltk", "jieba"), "NAME",
        "default; nltk for NLTK's word tokenizer with alphabetic tokens only; jieba for jieba "
        "itself, to repeat a study cut for cut")
    token_pattern: str | None = option(
        None, "text", values.pattern, "REGEX", "the tokens are exactly the matches")
    keep_references: bool = switch(
        False, "text", "keep reference lists, citations, tables of contents and repeated passages")


@dataclass(frozen=True, kw_only=True)
class VariantOptions(StageOptions):
    """Which spellings are one term."""

    normalize: str = option(
        "lemma", "text", values.choice("lemma", "stem", "lower", "none"), "HOW",
        "lemma, stem, lower or none")
    merge: str = option(
        "all", "text", values.choice("all", "basic"), "WHAT",
        "all, or basic to keep abbreviations apart and, in text, hyphenated and spaced spellings")


@dataclass(frozen=True, kw_only=True)
class TermOptions(VariantOptions):
    """Which term each word becomes, and which terms are kept."""

    pos: tuple[str, ...] = option(
        ("content",), "text", values.parts_of_speech, "TAGS",
        "parts of speech to keep: content, all, or a list such as noun,propn,adj,verb")
    negation: bool = switch(
        True, "text", "a negated adjective or verb is a term of its own (default: on)")
    stopwords: str | values.Rows = option(
        "builtin", "text", values.word_list("builtin", "none"), "FILE",
        "builtin, none, or a file with one word a line")
    # "Li, Wei, Li, Na" is two authors, so the kind of item removes repeats.
    exclude: tuple[str, ...] = option(
        (), "text", values.listed(values.text, distinct=False), "A,B", "further terms to drop")
    dictionary: str | values.Rows | None = option(
        None, "text", values.word_list(), "FILE", "terms to keep whole, one a line")
    thesaurus: str | values.Rows | None = option(
        None, "text", values.word_list(), "FILE", "terms to merge or drop, as in VOSviewer")
    only_terms: str | values.Rows | None = option(
        None, "text", values.word_list(), "FILE", "count just these terms, one a line")
    concepts: str | values.Rows | None = option(
        None, "text", values.word_list(), "FILE",
        "count concepts: a table of their words, or coding rules as in KH Coder")
    concept_unit: str = option(
        "paragraph", "text", values.choice("sentence", "paragraph", "document"), "UNIT",
        "where a rule's and, not and near are judged: sentence, paragraph or document")
    phrases: bool = switch(
        False, "graph", "join key phrases into single terms (default: in a network of text)")

    @property
    def fixed_vocabulary(self) -> bool:
        """The user has said which terms there are: all are nodes, and none joins a phrase."""
        return self.only_terms is not None or self.concepts is not None

    @property
    def negates(self) -> bool:
        """Only where words are chosen by their tags."""
        return self.negation and self.pos != ("all",) and not self.fixed_vocabulary

    @property
    def need_tags(self) -> bool:
        return self.normalize == "lemma" or self.pos != ("all",) or self.phrases
# fmt: on
