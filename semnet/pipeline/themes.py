"""A corpus's own themes: the evidence for them, and how they show in a network."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from semnet.batches import Annotated, annotate
from semnet.counting.matrices import document_terms
from semnet.counting.measures import Floats
from semnet.counting.pairs import count_pairs
from semnet.counting.terms import frequencies
from semnet.counting.windows import Window
from semnet.keyphrases import corpus_keywords
from semnet.network.choice import Counted
from semnet.network.graph import COPIES, Basis, Graph
from semnet.options import Options
from semnet.options.network import NodeOptions, StabilityOptions, ThemeOptions
from semnet.options.running import RunOptions
from semnet.options.terms import TermOptions, TextOptions, VariantOptions
from semnet.pipeline.memory import Memory
from semnet.pipeline.study import Study
from semnet.readers import Corpus
from semnet.readers.records.parts import without_joiners
from semnet.terms import Terms, find_variants, make_terms
from semnet.terms.lists import read_word_lists
from semnet.terms.variants.groups import Variants
from semnet.text.settings import TextSettings
from semnet.text.tokens import Booleans, Integers
from semnet.themes.chance import term_stability, try_themes
from semnet.themes.distinctive import choose_nodes, homes
from semnet.themes.finding import Found, find_themes
from semnet.themes.grouping import families, original_share, rests_on_copies
from semnet.themes.labels import theme_labels
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import Holdings, assign, holdings_by_document
from semnet.themes.passages import MANY_DOCUMENTS
from semnet.themes.stability import Stability

KEY_TERMS = 20
SPARSE_TEXT, REPLACING_ROUNDS = 100_000, 8
"""In a text of more words, nearly every distinctive term has a link."""


@dataclass(frozen=True, eq=False)
class CorpusThemes:
    found: Found
    terms: Terms
    """Those that may be drawn."""
    holdings: Holdings
    """Of those terms."""
    from_abstracts: bool


@dataclass(frozen=True, eq=False)
class Drawn:
    """The themes as the chosen terms show them."""

    themes: Integers
    """Those with a term among the chosen, largest first. They are communities 1, 2, ..."""
    community: Integers
    keyness: Floats
    """Both by chosen term."""
    presence: csr_array
    """The sample's passages by the chosen terms."""


def corpus_themes(study: Study) -> CorpusThemes | None:
    """None under --themes links.

    A record that lacks keywords or a group still tells by its text what the corpus is about.
    """
    options, memory = study.options, study.memory
    if options.themes == "links":
        return None
    evidence = _abstracts(study) if study.corpus.mode == "keywords" else None
    method = evidence is not None, ThemeOptions.of(options), options.seed
    found = memory(find_themes, evidence or study.terms, *method)
    return memory(_of_terms, found, study.terms, evidence is not None)


def shaping_by_text(study: Study) -> Booleans:
    """By record, whether its title or abstract shapes the themes of a study of keywords."""
    themes, shaping = corpus_themes(study), np.zeros(study.terms.documents, bool)
    if themes and themes.from_abstracts:
        shaping = themes.found.membership.theme != NO_THEME
        shaping[themes.found.sample.documents] = True
    return shaping


def _of_terms(found: Found, terms: Terms, from_abstracts: bool) -> CorpusThemes:
    holdings = holdings_by_document(terms, found.membership) if from_abstracts else found.holdings
    return CorpusThemes(found, terms, holdings, from_abstracts)


def _abstracts(study: Study) -> Terms | None:
    """The words of the records' titles, abstracts and keywords, less those that the user drops."""
    options, memory = study.options, study.memory
    words = memory(_scan_text, study.corpus, TextOptions.of(options), run=RunOptions.of(options))
    if words is None:
        return None
    lists = study.lists
    dropped = {label for label, replacement in lists.thesaurus if not replacement}
    unwanted = frozenset({*options.exclude, *dropped, *lists.stopwords})
    return memory(_plain_terms, words, memory(_plain_variants, words), unwanted)


def _scan_text(corpus: Corpus, options: TextOptions, run: RunOptions) -> Annotated | None:
    """Without tagging, which would take most of the time and tell little more."""
    text = corpus.with_text()
    return None if text is None else annotate(text, TextSettings(options, tagged=False), run)


def _plain_variants(words: Annotated) -> Variants:
    return find_variants(words, VariantOptions(normalize="stem"), False)


def _plain_terms(words: Annotated, variants: Variants, dropped: frozenset[str]) -> Terms:
    exclude = tuple(sorted(filter(str.strip, map(without_joiners, dropped))))
    options = TermOptions(normalize="stem", pos=("all",), exclude=exclude)
    return make_terms(words, options, read_word_lists(options), False, variants=variants)


def key_terms(study: Study) -> tuple[int, ...]:
    """The corpus's best keywords, where joining its phrases has found them already."""
    if not study.options.phrases or study.corpus.mode != "text":
        return ()
    # Many documents have many subjects, which the themes' terms show better.
    top = KEY_TERMS // 2 if study.terms.documents >= MANY_DOCUMENTS else KEY_TERMS
    terms = corpus_keywords(study.terms, top)["term"]
    return tuple(int(term) for term in terms if term >= 0)


def linked_nodes(
    themes: CorpusThemes,
    frequency: Integers,
    options: NodeOptions,
    keys: tuple[int, ...],
    window: Window,
    min_count: int,
) -> Integers:
    """The nodes. In a short text many distinctive words never meet another, and give way."""
    terms, unlinked = themes.terms, np.zeros(0, np.int64)
    choose = partial(choose_nodes, terms, frequency, themes.holdings, options, keys)
    chosen = choose()
    for _ in range(REPLACING_ROUNDS if terms.mode == "text" and terms.tokens < SPARSE_TEXT else 0):
        pairs = count_pairs(terms, chosen, window, min_count=min_count)
        alone = np.delete(chosen, np.append(pairs.source, pairs.target))
        if np.isin(alone, unlinked).all():
            break
        unlinked = np.union1d(unlinked, alone)
        chosen = choose(tuple(unlinked.tolist()))
    return chosen


def nodes_of_view(themes: CorpusThemes, view: Terms, options: NodeOptions) -> Integers:
    """The terms that best show the corpus's themes in some of its documents."""
    found = themes.found
    if themes.from_abstracts:
        holdings = holdings_by_document(view, found.membership)
    else:
        holdings = assign(view, found.length, found.centres)[1]
    return choose_nodes(view, frequencies(view), themes.holdings, options, view=holdings)


def draw_themes(themes: CorpusThemes, chosen: Integers) -> Drawn | None:
    """None if the corpus is undivided, or none of the terms belongs to a theme."""
    holdings = themes.holdings
    home = homes(holdings.holders[chosen], holdings.sizes)
    theme = home.unless_shared
    shown = np.unique(theme[theme != NO_THEME])
    if themes.found.units is None or not len(shown):
        return None
    shown = shown[np.argsort(-holdings.sizes[shown], kind="stable")]
    number = np.zeros(len(holdings.sizes) + 1, np.int64)
    number[shown] = np.arange(1, len(shown) + 1)
    sample = themes.found.sample
    if themes.from_abstracts:
        presence = document_terms(themes.terms, chosen)[sample.documents].sign()
    else:
        presence = sample.presence[:, chosen]
    return Drawn(shown, number[theme], home.keyness, presence)


def tested_themes(
    themes: CorpusThemes, drawn: Drawn, options: Options, memory: Memory, edges: Stability
) -> Stability:
    """Add the stability of the themes and their terms to that of the edges."""
    found, tests = themes.found, (ThemeOptions.of(options), StabilityOptions.of(options))
    trial = memory(try_themes, found, *tests, options.seed)
    nodes = term_stability(
        trial, drawn.presence, np.append(NO_THEME, drawn.themes)[drawn.community]
    )
    return replace(
        edges, communities=trial.stability[drawn.themes], nodes=nodes, chance=trial.chance
    )


def described(graph: Graph, counted: Counted, themes: CorpusThemes, drawn: Drawn) -> Graph:
    """With the themes' names and basis, and the flag on those that rest on copies."""
    found, table = themes.found, graph.communities
    assert found.units is not None
    family = families(found.units, found.sample.presence)
    copies = rests_on_copies(found.units, family, found.group)[drawn.themes]
    # The words of one repeated notice are not to name a theme of many other texts.
    merit = drawn.keyness * original_share(family, drawn.presence) ** 2
    labels = theme_labels(themes.terms, counted, drawn.community, merit)
    table = table.assign(label=labels, verdict=table["verdict"].mask(copies, COPIES))
    sizes = len(found.group), int(found.holdings.sizes.sum())
    basis = Basis(found.membership.in_passages, *sizes, themes.from_abstracts)
    return replace(graph, communities=table, basis=basis)
