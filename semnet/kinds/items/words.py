"""The words and key phrases of running text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from semnet.counting.pairs import count_pairs
from semnet.counting.windows import Window
from semnet.keyphrases import key_phrases, keyword_table
from semnet.keyphrases.joining import join_phrases
from semnet.kinds.items import Items, Settings, describe_abbreviations, merge_notes
from semnet.kinds.items.omissions import describe_omissions, omission_notes
from semnet.messages import amount, commas, countable, listing, option, say
from semnet.messages.references import Citations
from semnet.network.choice import commonest
from semnet.options import Options
from semnet.options.commands import COMMANDS
from semnet.options.network import NodeOptions
from semnet.readers import Corpus
from semnet.study.confidential import shared_options
from semnet.study.facts import RunFacts, language_name, language_names, languages_by_size
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.terms.lists import WordLists
from semnet.text.languages import get_language
from semnet.text.languages.other import ELIDED
from semnet.themes.passages import MANY_DOCUMENTS

if TYPE_CHECKING:
    import pandas as pd

LEADING_KEYWORDS = 20
FEW_SENTENCES = 1000
"""In characters."""
SHORT_TEXT = range(300, 3000)
"""In words: from half a page to about six."""
FEWEST_RECURRING_WORDS = 10

_DEFINE_TERMS = "pos normalize tokenizer token_pattern only_terms concepts".split()
_PARTS_OF_SPEECH = {
    **{"NOUN": "nouns", "PROPN": "proper nouns", "ADJ": "adjectives", "VERB": "verbs"},
    **{"ADV": "adverbs", "NUM": "numerals", "PRON": "pronouns"},
}
_CUTTING = {
    "zh": "Chinese was converted to simplified characters with OpenCC and segmented with jieba's "
    "algorithm and dictionary.",
    "ja": "Japanese was segmented with Sudachi (core dictionary, split mode C), and affixes were "
    "joined to their nouns.",
    "ko": "Korean was analysed with Kiwi: nouns were separated from their particles, and nouns "
    "written without a space were kept as one word.",
    "fa": "Persian words that were typed with a space in place of the half-space were joined.",
}


class Words(Items):
    noun = countable("term")
    token_noun = countable("word")
    field = "text"
    in_sentences = True

    def defaults(self, request: Request, corpus: Corpus) -> Settings:
        # A user's own tokenizer decides what the tokens are.
        has_own = request.options.tokenizer != "default" or request.options.token_pattern
        untouched = {"negation": False, "keep_references": True} if has_own else {}
        return self._for_phrases(request, corpus) | untouched

    def _for_phrases(self, request: Request, corpus: Corpus) -> Settings:
        options = request.options
        if request.command == "keywords" and options.method == "phrases":
            # The scorer itself shows only one of a phrase and its abbreviation, and does better so.
            return {"merge": "basic"}
        # Users who define their own terms get just those.
        is_usual = all(getattr(options, name) == getattr(Options, name) for name in _DEFINE_TERMS)
        is_usual &= options.stopwords != "none"
        is_open = COMMANDS[request.command].writes_folder and "phrases" not in request.chosen
        if is_open and is_usual and _suits_phrases(corpus):
            joined = say("Key phrases are single nodes; {--phrases:False} keeps their words apart.")
            request.note(joined, is_safe=True)
            return {"phrases": True}
        return {}

    def fixed_options(self, request: Request) -> Settings:
        return {}

    def for_network(self, request: Request, options: Options, terms: Terms) -> Settings:
        """Lower `min_count` to 1 where too few pairs repeat to link the words that do."""
        if "min_count" in request.chosen or options.min_frequency != 1 or options.around:
            return {}
        if terms.tokens not in SHORT_TEXT or (terms.frequency > 1).sum() < FEWEST_RECURRING_WORDS:
            return {}
        recurring = commonest(terms.frequency, replace(NodeOptions.of(options), min_frequency=2))
        if len(count_pairs(terms, recurring, Window.of(options), min_count=2)) >= len(recurring):
            return {}
        eased = say(
            "The text is so short that few pairs repeat, so words that occur twice are linked "
            "even if they meet once ({--min-count:1} {--min-frequency:2})."
        )
        request.note(eased, is_safe=True)
        return {"min_count": 1, "min_frequency": 2}

    def idle_options(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        if not any(any(survey.has_keywords) for survey in corpus.surveys):
            yield "keyword_separator", say("no lists of keywords are read")

    def terms(self, request: Request, options: Options, corpus: Corpus, lists: WordLists) -> Terms:
        terms = super().terms(request, options, corpus, lists)
        return request.memory(join_phrases, terms) if self._joins_phrases(options) else terms

    def _joins_phrases(self, options: Options) -> bool:
        return options.phrases and not self.is_fixed

    def notes(self, terms: Terms, options: Options) -> Iterator[str]:
        yield from omission_notes(terms.omitted)
        yield from merge_notes(terms, option("merge", "basic"))
        if terms.languages and options.language == "auto":
            yield say("Language: {names}.", names=commas(language_names(terms.languages)))
        yield from filter(None, (get_language(c).note for c in languages_by_size(terms.languages)))

    def keyword_method(self, asked: str) -> str:
        return asked

    def keywords(self, terms: Terms, top: int) -> pd.DataFrame:
        return keyword_table(terms, key_phrases(terms, top), top)

    def leading_terms(self, study: CorpusStudy) -> tuple[int, ...]:
        """The best keywords, where joining the phrases has found them already."""
        if not study.options.phrases:
            return ()
        # Many documents have many subjects, which the themes' terms show better.
        top = LEADING_KEYWORDS // (2 if study.terms.documents >= MANY_DOCUMENTS else 1)
        return tuple(int(term) for term in self.keywords(study.terms, top)["term"] if term >= 0)

    def describe(self, options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
        if options.quoted:
            yield say("Only text inside quotation marks was used.")
        yield from describe_omissions(facts.omitted)
        codes = languages_by_size(facts.languages)
        yield from _cutting(options, codes, cite)
        yield from _normalising(options, codes, cite)
        if count := facts.merged.get("variant"):
            yield say(
                "Hyphenated, spaced and closed spellings of a term were counted as one "
                "({spellings}).",
                spellings=amount(count, "variant"),
            )
        yield from describe_abbreviations(facts)
        if not self.is_fixed:
            yield from _selecting(options, codes, cite)
        if self._joins_phrases(options):
            yield say("Recurring key phrases were joined into single terms.")


def _suits_phrases(corpus: Corpus) -> bool:
    """In a few sentences of plain text, the links inside phrases are all the links there are."""
    if "abstract" in (corpus.field or "").lower() or corpus.size > 100 * FEW_SENTENCES:
        return True
    return sum(map(len, corpus.sample())) > FEW_SENTENCES


def _names(codes: list[str]) -> str:
    return listing(list(map(language_name, codes)))


def _cutting(options: Options, codes: list[str], cite: Citations) -> Iterator[str]:
    if pattern := shared_options(options).token_pattern:
        yield say("Tokens were the matches of the regular expression “{pattern}”.", pattern=pattern)
    elif options.tokenizer == "nltk":
        tokenizer = cite(say("NLTK's word tokenizer"), "bird")
        yield say("Text was cut by {tokenizer}, keeping alphabetic tokens.", tokenizer=tokenizer)
    elif options.tokenizer == "jieba":
        yield say("Text was segmented as written by jieba (accurate mode with its HMM).")
    else:
        for code in codes:
            if code in _CUTTING and get_language(code).has_tagger:
                yield say(_CUTTING[code])
        if "zh" in codes:
            yield say(
                "Words that this dictionary lacks were sought in the corpus, by their cohesion, "
                "the variety of their neighbours and quotation marks, and kept whole."
            )
        if elided := [code for code in codes if code in ELIDED]:
            yield say("In {languages}, elided words were split off.", languages=_names(elided))
    if options.dictionary:
        yield say("The terms of our own dictionary were kept whole.")


def _normalising(options: Options, codes: list[str], cite: Citations) -> Iterator[str]:
    codes = [code for code in codes if code != "zh"]
    if options.normalize in ("lemma", "stem"):
        for code in codes:
            if analyser := get_language(code).analyser:
                yield say(
                    "{language} words were reduced to {analyser}'s base forms.",
                    language=language_name(code),
                    analyser=analyser,
                )
        codes = [code for code in codes if not get_language(code).analyser]
    if not codes:
        return
    unstemmed = [code for code in codes if not get_language(code).snowball]
    if options.normalize == "lemma":
        yield say("Words were lower-cased and lemmatised, using simplemma's dictionaries.")
    elif options.normalize == "stem" and unstemmed != codes:
        yield say(
            "Words were lower-cased and stemmed with {stemmer}, or lemmatised in {languages}."
            if unstemmed
            else "Words were lower-cased and stemmed with {stemmer}.",
            stemmer=cite("Snowball", "porter"),
            languages=_names(unstemmed),
        )
    elif options.normalize == "stem":
        yield say("Words were lower-cased and stripped of their inflections.")
    elif options.normalize == "lower":
        yield say("Words were lower-cased.")
    else:
        yield say("Words were taken as written.")


def _selecting(options: Options, codes: list[str], cite: Citations) -> Iterator[str]:
    tagged = [code for code in codes if get_language(code).has_tagger]
    if options.pos == ("all",) or not tagged:
        yield say("Words of every part of speech were kept.")
    else:
        groups: dict[str | None, list[str]] = {}
        for code in tagged:
            groups.setdefault(get_language(code).analyser, []).append(code)
        ours = say("a conditional random field trained on Universal Dependencies treebanks")
        for tagger, group in groups.items():
            yield say(
                "We kept {kinds}, as tagged by {tagger}."
                if group == codes
                else "In {languages}, we kept {kinds}, as tagged by {tagger}.",
                languages=_names(group),
                kinds=listing([_kind(tag, group[0]) for tag in options.pos]),
                tagger=tagger or cite(ours, "nivre"),
            )
        if untagged := _names([code for code in codes if code not in tagged]):
            yield say(
                "In {languages}, words of every part of speech were kept.", languages=untagged
            )
    if options.negates and any(get_language(code).negators for code in tagged):
        yield say("A negated adjective or verb was counted as a term of its own.")
    if options.stopwords == "none":
        yield say("No stop list was used.")
    elif options.stopwords == "builtin" and any(get_language(code).stopwords for code in codes):
        yield say("Words on semnet's built-in stop list were removed.")


def _kind(tag: str, code: str) -> str:
    if tag == "content":
        return say(get_language(code).content_description)
    if tag.upper() in _PARTS_OF_SPEECH:
        return say(_PARTS_OF_SPEECH[tag.upper()])
    return say("words tagged {tag}", tag=tag)
