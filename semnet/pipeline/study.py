"""What every command starts with: the corpus, its terms, and the options as they suit it."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from semnet.batches import annotate
from semnet.errors import SemnetError
from semnet.messages import option, say, sentences
from semnet.options import Options
from semnet.options.commands import COMMANDS, for_keyword_lists, list_files
from semnet.options.running import RunOptions
from semnet.options.terms import TermOptions, TextOptions, VariantOptions
from semnet.ownership import file_digest
from semnet.pipeline.confidential import longer_names
from semnet.pipeline.idle import idle_options
from semnet.pipeline.memory import Memory
from semnet.pipeline.request import Request
from semnet.readers import Corpus
from semnet.terms import Terms, find_variants, make_terms
from semnet.terms.lists import WordLists, read_word_lists
from semnet.text.settings import TextSettings
from semnet.text.tokens import Integers

_DEFINE_TERMS = "pos normalize tokenizer token_pattern stopwords only_terms concepts".split()
_FEW_SENTENCES = 1000  # Characters.


@dataclass(frozen=True, eq=False)
class Study:
    request: Request
    options: Options
    corpus: Corpus
    lists: WordLists
    terms: Terms
    list_digests: dict[str, str]
    """The SHA-256 that each list's file had when it was read, by its option."""

    @property
    def memory(self) -> Memory:
        return self.request.memory

    def note(self, kind: str, /, **values: Any) -> None:
        self.request.note(kind, **values)

    @property
    def sources(self) -> list[Path]:
        """The files, folders and globs that the user named."""
        source = self.corpus.source
        if not self.corpus.inputs:
            return []
        paths = map(Path, [source] if isinstance(source, str | os.PathLike) else source)
        return sorted(
            {path if str(path) == "-" else path.expanduser().absolute() for path in paths}
        )

    def frequency(self) -> Integers:
        """The kept occurrences of each term. A corpus without any is refused."""
        frequency = self.terms.frequency
        if not frequency.any():
            raise nothing_kept(self.options, self.terms.tokens, self.corpus.mode == "text")
        return frequency

    def required_term(self, word: str, option: str) -> int:
        number = self.terms.find_term(word)
        if number is None:
            is_dropped = (self.terms.numbers(self.terms.settings.main.lower_all([word])) >= 0).any()
            if is_dropped:
                raise SemnetError(
                    say(
                        "{option} {word}: this word is dropped, as a stop word, by its part of "
                        "speech or by your lists. Try {--pos:all} {--stopwords:none}.",
                        option=option,
                        word=word,
                    )
                )
            if meant := self.terms.nearest_term(word):
                raise SemnetError(
                    say(
                        "{option} {word}: the text has no such term. The nearest is {meant}.",
                        option=option,
                        word=word,
                        meant=meant,
                    )
                )
            raise SemnetError(
                say(
                    "{option} {word}: the text has no such term. `semnet tokens` shows what it "
                    "became.",
                    option=option,
                    word=word,
                )
            )
        return number


def open_study(request: Request) -> Study:
    corpus = request.read()
    request.note_read(corpus)
    options = _suited_options(request, corpus)
    for name, cause in idle_options(request, options, corpus):
        request.note("no_effect", option=name, cause=cause)
    with request.reading_lists(corpus) as reading:
        lists = read_word_lists(TermOptions.of(options), reading)
    need_tags = request.command in ("keywords", "tokens")
    terms = _terms(corpus, options, lists, request.memory, need_tags)
    request.note("terms", terms=terms, options=options)
    for name, entries in terms.unmatched.items():
        # A concept's name is no word of the text.
        nearest = (lambda _: None) if name == "concepts" else terms.nearest_term
        request.note_unmatched(name, entries, nearest)
    digests = {name: file_digest(path) for name, path in list_files(options).items()}
    return Study(request, options, corpus, lists, terms, digests)


def _terms(
    corpus: Corpus, options: Options, lists: WordLists, memory: Memory, need_tags: bool
) -> Terms:
    term_options = TermOptions.of(options)
    tagged = need_tags or term_options.need_tags or bool(options.pattern)

    settings = TextSettings(TextOptions.of(options), lists.cuts)
    if not tagged and not memory.holds(annotate, corpus, settings):
        settings = replace(settings, tagged=False)
    annotated = memory(annotate, corpus, settings, run=RunOptions.of(options))

    # Under --phrases, a table has just the phrases that `build` has.
    looked_up = () if options.phrases else (options.word, options.with_)
    asked = tuple(word for word in (*looked_up, options.around) if word)
    variants = memory(find_variants, annotated, VariantOptions.of(options), tagged)
    terms = memory(make_terms, annotated, term_options, lists, tagged, asked, variants)
    if names := longer_names(terms, options):
        without = replace(term_options, exclude=options.exclude + names)
        terms = memory(make_terms, annotated, without, lists, tagged, asked, variants)
    if options.phrases and not options.fixed_vocabulary:
        from semnet.keyphrases.joining import join_phrases

        return memory(join_phrases, terms)
    return terms


def _suited_options(request: Request, corpus: Corpus) -> Options:
    """Some defaults depend on what was read."""
    options, chosen = request.options, request.chosen
    if options.fixed_vocabulary:
        # All of the user's terms are nodes, and match in any inflection, whatever the command.
        defaults: dict[str, Any] = {"nodes": 0, "normalize": "lemma"}
        if options.only_terms is not None:  # A cast falls into groups by its links.
            defaults["themes"] = "links"
        options = replace(options, **{name: defaults[name] for name in defaults.keys() - chosen})
    if corpus.mode == "keywords":
        return for_keyword_lists(request.command, options, chosen)
    if request.command == "keywords" and options.method == "phrases" and "merge" not in chosen:
        # The scorer itself shows only one of a phrase and its abbreviation, and does better so.
        options = replace(options, merge="basic")
    # Users who define their own terms get just those.
    usual_terms = all(getattr(options, name) == getattr(Options, name) for name in _DEFINE_TERMS)
    is_study = COMMANDS[request.command].writes_folder
    if is_study and usual_terms and "phrases" not in chosen and _suits_phrases(corpus):
        request.note("phrases_joined")
        return replace(options, phrases=True)
    return options


def _suits_phrases(corpus: Corpus) -> bool:
    """In a few sentences of plain text, the links inside phrases are all the links there are."""
    if "abstract" in (corpus.field or "").lower() or corpus.size > 100 * _FEW_SENTENCES:
        return True
    return sum(map(len, corpus.sample())) > _FEW_SENTENCES


def nothing_kept(options: Options, words: int, is_text: bool) -> SemnetError:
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
        option("pos", "all"): options.pos != ("all",) and is_text,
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
