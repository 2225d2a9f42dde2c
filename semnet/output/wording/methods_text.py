"""The part of the methods paragraph on how the material became terms."""

from collections.abc import Iterator

from semnet.messages import amount, listing, say
from semnet.options import Options
from semnet.output.report.content import RunFacts
from semnet.output.wording.phrases import document_noun, language_name, languages_by_size, quoted
from semnet.output.wording.references import Citations
from semnet.pipeline.confidential import shared_options
from semnet.text.languages import get_language
from semnet.text.languages.other import ELIDED

_PARTS_OF_SPEECH = {
    **{"NOUN": "nouns", "PROPN": "proper nouns", "ADJ": "adjectives", "VERB": "verbs"},
    **{"ADV": "adverbs", "NUM": "numerals", "PRON": "pronouns"},
}
_KEYWORD_MERGING = {
    "lemma": "Keywords that differed only in case, number, hyphenation or script were merged.",
    "lower": "Keywords that differed only in case were merged.",
    "none": "Keywords were taken as written.",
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


def preparation(options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
    if facts.mode == "keywords":
        yield say(_KEYWORD_MERGING.get(options.normalize, _KEYWORD_MERGING["lemma"]))
        yield from _merging(facts)
    else:
        if options.quoted:
            yield say("Only text inside quotation marks was used.")
        codes = languages_by_size(facts.languages)
        yield from _cutting(options, codes, cite)
        yield from _normalising(options, codes, cite)
        yield from _merging(facts)
        if not options.fixed_vocabulary:
            yield from _selecting(options, codes, cite)
        if options.phrases and not options.fixed_vocabulary:
            yield say("Recurring key phrases were joined into single terms.")
    yield from _word_lists(options, facts)


def _merging(facts: RunFacts) -> Iterator[str]:
    """Only what happened, which --merge and --normalize decide."""
    if (count := facts.merged.get("variant")) and facts.mode == "text":
        yield say(
            "Hyphenated, spaced and closed spellings of a term were counted as one ({spellings}).",
            spellings=amount(count, "variant"),
        )
    if count := facts.merged.get("abbreviation"):
        yield say(
            "Abbreviations that the corpus itself defines were merged with their long forms "
            "({spellings}).",
            spellings=amount(count, "spelling"),
        )


def _word_lists(options: Options, facts: RunFacts) -> Iterator[str]:
    if options.thesaurus:
        yield say("Terms were merged or removed according to our own thesaurus.")
    if options.only_terms is not None:
        yield say("Only the terms on our own list were counted.")
    if options.concepts is not None:
        whole = facts.mode == "keywords" or options.concept_unit == "document"
        yield say(
            "We counted concepts in place of words, by our own coding rules; conditions that "
            "combine words were judged within each {unit}.",
            unit=say(document_noun(facts) if whole else options.concept_unit),
        )
    if options.stopwords not in ("builtin", "none") and not options.fixed_vocabulary:
        yield say("Terms on our own stop list were removed.")
    if options.exclude:
        # Excluded terms are often the very names that a report without excerpts must not hold.
        terms = amount(len(options.exclude), "further term")
        if options.excerpts and len(options.exclude) <= 10:
            terms = listing(quoted(options.exclude))
        yield say("We excluded {terms}.", terms=terms)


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
