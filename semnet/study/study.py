"""A request once its input is read and its options are settled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semnet.errors import SemnetError
from semnet.messages import countable, option, say, sentences
from semnet.network.choice import cut_off
from semnet.options import Options
from semnet.readers import Corpus, InputFile
from semnet.study.memory import Memory
from semnet.study.request import Request
from semnet.terms import Terms
from semnet.terms.lists import WordLists
from semnet.text.tokens import Integers

if TYPE_CHECKING:
    from semnet.kinds.items import Items


@dataclass(frozen=True, eq=False, kw_only=True)
class Study:
    request: Request
    options: Options
    option_names: Sequence[str]
    """Of the options that apply to this input."""
    sources: list[Path]
    """The files, folders and globs that the user named."""
    inputs: list[InputFile]
    list_digests: dict[str, str]
    """The SHA-256 that each list's file had when it was read, by its option."""

    @property
    def memory(self) -> Memory:
        return self.request.memory

    @property
    def node_noun(self) -> str:
        """What messages have in place of "term", if anything."""
        return ""

    def note(self, message: str, is_safe: bool = False) -> None:
        self.request.note(message, is_safe)


@dataclass(frozen=True, eq=False, kw_only=True)
class CorpusStudy(Study):
    """Of texts or records, and not of a user's own network."""

    corpus: Corpus
    items: Items
    lists: WordLists
    terms: Terms

    @property
    def node_noun(self) -> str:
        return self.items.node_noun

    @property
    def noun(self) -> str:
        """What a document is called."""
        return countable("record" if self.corpus.field else "document")

    @property
    def run_summary(self) -> dict[str, Any]:
        """What run.json says of the corpus."""
        return {
            "documents": self.corpus.read,
            "duplicates": self.corpus.duplicates,
            "tokens": self.terms.tokens,
            "field": self.corpus.field,
            "languages": dict(sorted(self.terms.languages.items())),
            "min_frequency": cut_off(self.frequency(), self.options.min_frequency),
        }

    def frequency(self) -> Integers:
        """The kept occurrences of each term. A corpus without any is refused."""
        frequency = self.terms.frequency
        if not self.terms.tokens and self.terms.omitted:
            raise SemnetError(
                say(
                    "The input is all references or tables of contents, which are left out. To "
                    "count them, add {--keep-references:True}."
                )
            )
        if not frequency.any():
            raise _nothing_kept(self.options, self.terms.tokens, self.items.in_sentences)
        return frequency

    def required_term(self, word: str, name: str) -> int:
        number = self.terms.find_term(word)
        if number is None:
            is_dropped = (self.terms.numbers(self.terms.settings.main.lower_all([word])) >= 0).any()
            if is_dropped:
                raise SemnetError(
                    say(
                        "{option} {word}: this word is dropped, as a stop word, by its part of "
                        "speech or by your lists. Try {--pos:all} {--stopwords:none}.",
                        option=option(name),
                        word=word,
                    )
                )
            if meant := self.terms.nearest_term(word):
                raise SemnetError(
                    say(
                        "{option} {word}: the text has no such term. The nearest is {meant}.",
                        option=option(name),
                        word=word,
                        meant=meant,
                    )
                )
            raise SemnetError(
                say(
                    "{option} {word}: the text has no such term. `semnet tokens` shows what it "
                    "became.",
                    option=option(name),
                    word=word,
                )
            )
        return number


def _nothing_kept(options: Options, words: int, has_tags: bool) -> SemnetError:
    if not words:
        if options.token_pattern:
            return SemnetError(
                say(
                    "{--token-pattern:{options.token_pattern}} matches nothing. Change it.",
                    options=options,
                )
            )
        return SemnetError(
            say("The input has no words inside quotation marks. Leave out {--quoted:True}.")
            if options.quoted
            else say(
                "The input has no words. Check it, and for a table the choice of {--text-field}."
            )
        )
    remedies = {
        option("stopwords", "none"): options.stopwords != "none",
        option("pos", "all"): options.pos != ("all",) and has_tags,
        say("without {--exclude}"): bool(options.exclude),
        say("without {--thesaurus}"): bool(options.thesaurus),
    }
    tried = sentences(filter(remedies.get, remedies))
    return SemnetError(
        say(
            "All {words:,} words of the input are dropped, as stop words or by another filter. Try "
            "{remedies}.",
            words=words,
            remedies=tried,
        )
    )
