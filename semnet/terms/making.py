"""The steps from an annotated corpus to its terms, in order."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semnet.batches import Annotated
from semnet.options.terms import TermOptions, VariantOptions
from semnet.terms.chinese_labels import ChineseLabels
from semnet.terms.concepts.coding import Coder
from semnet.terms.concepts.rules import phrases
from semnet.terms.concepts.searching import find_wordings
from semnet.terms.corpus import Terms
from semnet.terms.entries import Entries
from semnet.terms.lexicon import Lexicon, TextLexicon
from semnet.terms.lists import WordLists
from semnet.terms.negation import may_be_negated, negated_labels
from semnet.terms.recipe import KeywordRecipe, Recipe, TermSettings
from semnet.terms.speller import Speller
from semnet.terms.variants.groups import Variants
from semnet.terms.variants.in_keywords import keyword_variants
from semnet.terms.variants.in_text import text_variants
from semnet.text.tokens import LEVELS


class _Steps(NamedTuple):
    """The steps in which lists of keywords and running text differ."""

    variants: Callable[[Annotated, Speller, bool, bool], Variants]
    lexicon: type[Lexicon]
    recipe: type[Recipe]


def _steps_for(annotated: Annotated) -> _Steps:
    if annotated.settings.in_lists:
        return _Steps(keyword_variants, Lexicon, KeywordRecipe)
    return _Steps(text_variants, TextLexicon, Recipe)


def find_variants(annotated: Annotated, options: VariantOptions, tagged: bool) -> Variants:
    merge_all = options.merge == "all"
    speller = Speller(options.normalize, annotated.settings.main, merge_all)
    if options.normalize in ("lower", "none"):
        return Variants(speller)
    return _steps_for(annotated).variants(annotated, speller, tagged, merge_all)


def make_terms(
    annotated: Annotated,
    options: TermOptions,
    lists: WordLists,
    tagged: bool,
    asked: tuple[str, ...] = (),
    variants: Variants | None = None,
) -> Terms:
    """`tagged` says that tags are wanted, and `asked` names terms to keep whole for a look-up."""
    main, steps = annotated.settings.main, _steps_for(annotated)
    variants = variants or find_variants(annotated, options, tagged)
    lexicon = steps.lexicon(annotated, options, lists, variants, asked)
    stopwords = frozenset(main.lower_all(list(lists.stopwords)))
    drops = tuple(entry for entry in lexicon.entries if entry.term is None)
    settings = TermSettings(
        options, tagged, main, stopwords, lists.thesaurus, lexicon.replacements, drops
    )
    sought = [*filter(may_be_negated, (*asked, *lexicon.wanted_terms))]
    recipe = steps.recipe(
        settings,
        ChineseLabels(lexicon.unspaced, "zh" in main.spellings, joins=not lists.concepts),
        Entries(drops if lists.concepts else lexicon.entries, lexicon.restatements),
        frozenset(lexicon.wanted_terms.values() if lists.only_terms else ()),
        lexicon.renamings,
        frozenset(main.lower_all(sought) if options.negation and tagged else ()),
    )
    if lists.concepts:
        dropped = set(main.lower_all(list(options.exclude)))
        names = [concept.name for concept in lists.concepts]
        wanted = {name: name for name in names if main.lower_all([name])[0] not in dropped}
        wordings = find_wordings(phrases(lists.concepts), annotated, lexicon, settings.speller)
        level = LEVELS[options.concept_unit]
        coder = Coder(lists.concepts, frozenset(wanted), wordings, settings.speller, level, recipe)
        prepared = replace(coder.code(annotated), labels=wanted)
    else:
        wanted = lexicon.wanted_terms
        prepared = annotated.prepared(recipe)
        negated = negated_labels(prepared, settings.speller) if options.negates else {}
        prepared = replace(prepared, labels=negated | lexicon.labels)
    listed = list(dict.fromkeys(filter(None, wanted.values())))
    terms = Terms(
        **vars(prepared),
        settings=settings,
        in_lists=annotated.settings.in_lists,
        variants=variants,
        lexicon=lexicon,
        listed=listed,
        omitted=annotated.omitted,
    )

    unmatched = lexicon.unmatched(terms.matched)
    if wanted:
        occurring = set(terms.words(np.flatnonzero(terms.frequency)))
        missing = [text for text, term in wanted.items() if term not in occurring]
        unmatched["concepts" if lists.concepts else "only_terms"] = missing
    if lists.concepts:
        named = set(main.lower_all([concept.name for concept in lists.concepts]))
        unmatched["exclude"] = [
            word for word in unmatched["exclude"] if main.lower_all([word])[0] not in named
        ]
        counted = [one for one in lists.concepts if one.name not in unmatched.get("concepts", ())]
        unmatched["concept_words"] = [it for it in phrases(counted) if it not in terms.matched]
    return replace(terms, unmatched={name: texts for name, texts in unmatched.items() if texts})
