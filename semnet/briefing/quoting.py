"""The sentence that stands for a topic: a whole one, which can be understood on its own."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from semnet.briefing.naming import Label
from semnet.briefing.places import Finder, Place
from semnet.briefing.sentences import Sentences
from semnet.counting.measures import Floats
from semnet.text import strings
from semnet.text.tokens import PARAGRAPH

_TRIED = 30
_SHORT, _LONG = 16, 38
"""In words."""

_START = r"""^[“‘„«"'「『《¿¡]*[\p{Lu}\p{Lo}\pN]"""
_END = r"""[.!。！۔]["'”’»」』]*$"""
_POINTS_BACK = """this that these those it its they their he his she her such here there thus hence
    so but and or yet also then however therefore instead similarly likewise moreover furthermore
    additionally again another other both first second third finally lastly next for.example
    for.instance in.addition in.other in.contrast in.particular as.a.result as.such you.know
    esto este esta estos estas eso ese esa esos esas su sus y pero además también así sin.embargo
    por.ejemplo por.eso ce cet cette ces cela ceci il ils elle elles et mais ainsi donc cependant
    par.exemple isto isso estes esse essa ele ela e mas assim porém também por.exemplo
    dies diese dieser dieses er sie und aber auch dabei daher damit dazu außerdem
    это этот эта эти он она они его их и а но также однако поэтому например
    این آن و اما همچنین پس او 이 그 이는 이러한 그러나 그리고 또한 따라서""".split()
_POINTS_BACK_UNSPACED = """这 那 其 该 此 上述 他 她 它 但 而 同时 因此 所以 另
    [一二三四五六七八九十]是 これ この それ その また しかし そして""".split()

# What each flaw leaves of a sentence's merit.
_FLAWS = {
    rf"(?i)^\PL*(?:(?:{'|'.join(_POINTS_BACK)})[ ,،]|{'|'.join(_POINTS_BACK_UNSPACED)})": 0.3,
    # It refers to a figure or another part of the text.
    r"(?i)(?:fig|tab|ap{1,2}[eé]nd|an{1,2}ex|sec[ct]|chap|cap[ií]t|equa|eq|abb|рис|таб|图|表|شکل|جدول)"
    r"\pL*\.? ?(?:\(?\pN|(?-i:[A-Z]\b))|\b(?:below|above|following)[.,]": 0.2,
    # It opens with a label or a number, as a row or an item does.
    r"^(?:\S+ ){0,2}\S*\pN:|^\pN[\pN.]*\)? ": 0.05,
    r"^(?:[^\s，]{1,20} ){0,6}[^\s，]{1,20} ?[:：]": 0.4,
    r" (?:also|también|aussi|também|auch|также|نیز) ": 0.7,
    # A heading has run into it.
    r"^(?:\p{Lu}{4,} ){2,}\p{Lu}\p{Ll}|\pL{4} \pN{1,2}(?:\.\pN)+\.? \p{Lu}\p{Ll}": 0.1,
    r"\p{Ll} (?:The|This|These|It|We|There) \p{Ll}": 0.1,
    # Citations, asides, addresses and formulas.
    r"\([^()]*\d{4}[^()]*\)|et al": 0.5,
    r"\[|\.\.\.|…|\pL- | [ .,]| \p{Ll}\.$|^¡": 0.3,
    r"://|www\.|@|[•▪●|=<>{}_\\\p{Co}\x{FFFD}]|\p{Han}  ": 0.05,
    # Two sentences, of which the first ends as an initial does.
    r"\p{Ll} \p{Lu}\. \p{Lu}|\p{Ll}{4}\.\pN* \p{Lu}": 0.3,
}


class Quotation(NamedTuple):
    sentence: str = ""
    document: int = -1
    place: Place = Place()
    depth: float = 0.0
    """The share of the whole text that comes before it."""


def quotability(sentences: Sentences) -> Floats:
    """From 1 down to 0, for what is no sentence."""
    text, words = sentences.text, sentences.length
    has_ended = strings.matches(text, _END)
    # The statements of slides and posts often have no full stop.
    is_statement = sentences.is_paragraph & strings.matches(text, r"[\pL\pN%]$") & (words > 5)
    found = np.where(has_ended, 1, 0.02 * is_statement) * strings.matches(text, _START)
    found *= sentences.is_text * np.where(sentences.has_verb, 1, 0.02)
    for pair in ("()", "[]", "（）", "«»", "「」"):
        found *= strings.equal(*(pc.count_substring(text, mark) for mark in pair))
    found *= strings.integers(pc.count_substring_regex(text, '["“”„]')) % 2 == 0
    for pattern, left in _FLAWS.items():
        found *= np.where(strings.matches(text, pattern), left, 1)
    # It may be the rest of one that a figure or a page has cut.
    is_cut = ~(strings.matches(text, r"[^\pL,，、]$") | sentences.is_heading)
    found[1:] *= np.where(is_cut[:-1], 0.5, 1)
    # A section or a paragraph tends to open with its point.
    found *= np.where(sentences.boundary >= PARAGRAPH, 1, 0.8)
    found[1:] *= np.where(sentences.is_heading[:-1], 1, 0.8)
    found *= (
        np.clip(1.2 - sentences.names / words, 0, 1) ** 2
        * (sentences.letters / 0.8).clip(max=1) ** 4
    )
    return np.asarray(found * np.minimum(words / _SHORT, _LONG / words).clip(max=1) ** 2)


def quotation(sentences: Sentences, label: Label, fitness: Floats, finder: Finder) -> Quotation:
    """`fitness` is 0 outside the topic. A cell or a note is taken only if there is no prose."""
    rows = np.flatnonzero(fitness > 0)
    held = sentences.keywords[rows][:, label.rows] > 0
    merit = fitness[rows] * (held @ np.sqrt(label.merits / label.merits[0]) + 0.01) ** 0.75
    # A sentence is about what it names early.
    texts = strings.take(sentences.text, rows)
    found = strings.integers(pc.find_substring(texts, label.words[0][:7], ignore_case=True))
    merit *= np.where(found < 0, 0.5, 1.25 - 0.5 * found / strings.byte_lengths(texts))
    aside = None
    for row in rows[np.lexsort((sentences.hashes[rows], -merit))[:_TRIED]]:
        text, document = sentences.text[row].as_py(), int(sentences.document[row])
        if (stretch := finder.find(document, text)) and stretch.level <= 0:
            depth = float(sentences.length[:row].sum() / sentences.length.sum())
            quoted = Quotation(text, document, stretch.place, depth)
            if not stretch.level:
                return quoted
            aside = aside or quoted
    return aside or Quotation()
