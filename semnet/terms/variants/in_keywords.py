"""Decide which keywords of a corpus are one and the same."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from semnet.batches import Annotated
from semnet.terms.entries import CASED, LOWER, VARIANT, Entry
from semnet.terms.speller import OTHER_MEANING_IN_PLURAL, Speller, key_of, split_words
from semnet.terms.variants.abbreviations import (
    Meanings,
    is_better_known,
    is_short,
    long_form_size,
    short_key,
)
from semnet.terms.variants.groups import Forms, Group, Variants, commonest, count_forms
from semnet.text.scripts import is_unspaced

_BRACKETED = re.compile(r"([^()（）]+?)\s*[(（]\s*([^()（）]+?)\s*[)）]([^()（）]*)")


@dataclass(slots=True)
class _Keyword:
    """The spellings of a keyword that differ only in case, width or script."""

    entry: Entry
    written: Counter[str] = field(default_factory=Counter)
    """Without the abbreviation, where it defines one."""
    meaning: str | None = None
    """The key of its long form, if it is an abbreviation."""


_Member = tuple[_Keyword, str]
"""With the key that it shares with its variants in plural, hyphen or space."""


def keyword_variants(
    annotated: Annotated, speller: Speller, tagged: bool, merge_all: bool
) -> Variants:
    """Abbreviations are merged with their long forms only with `merge_all`."""
    forms = count_forms(annotated, tagged)
    if not len(forms.written):
        return Variants(speller)
    # Each keyword without the abbreviation that it defines.
    plain, counts = forms.written.to_pylist(), forms.counts.sum(axis=1).tolist()
    defined: Counter[tuple[str, str]] = Counter()
    for at, keyword in enumerate(plain if merge_all else ()):
        if found := _definition(keyword, speller):
            short, long, plain[at] = found
            defined[short, long] += counts[at]
    meanings = Meanings(defined, speller)
    merged = _by_meaning(_keywords(forms, plain, counts, meanings, speller), meanings, speller)

    by_key = {
        key: number
        for number, members in enumerate(merged.values())
        for keyword, key in members
        if CASED not in keyword.entry.views
    }
    number_of = {meaning: number for number, meaning in enumerate(merged)}
    for short, _ in defined:
        meaning = meanings.of_short(short) or ""
        if meaning and meaning in number_of and not speller.is_ordinary(short_key(short)):
            by_key.setdefault(short_key(short), number_of[meaning])
    undecided = Counter({pair: n for pair, n in defined.items() if not meanings.of_short(pair[0])})
    return Variants(speller, list(map(_group, merged.values())), by_key, undecided=undecided)


def _keywords(
    forms: Forms, plain: list[str], counts: list[int], meanings: Meanings, speller: Speller
) -> list[_Keyword]:
    keywords: dict[str, _Keyword] = {}
    spellings = forms.cased.to_pylist(), forms.lower.to_pylist(), plain
    rows = zip(*spellings, speller.keyword_terms(plain), counts, strict=True)
    for cased, text, written, term, count in rows:
        view, meaning = LOWER, None if " " in cased else meanings.of_short(cased)
        if meaning and speller.is_ordinary(text):  # CAT is an abbreviation, and cat is not.
            if is_short(cased):
                text, view = cased, CASED
            else:
                meaning = None
        if not (keyword := keywords.get(text)):
            entry = Entry(((text, False),), term, views=(view,), rank=VARIANT)
            keyword = keywords[text] = _Keyword(entry)
        keyword.written[written] += count
        keyword.meaning = keyword.meaning or meaning
    return [keywords[text] for text in sorted(keywords)]


def _by_meaning(
    keywords: list[_Keyword], meanings: Meanings, speller: Speller
) -> dict[str, list[_Member]]:
    spellings = [commonest(keyword.written) for keyword in keywords]
    all_parts = speller.parts(spellings)
    plain_keys = list(map(key_of, all_parts))
    keys = _kept_apart(spellings, plain_keys, speller)
    # All variants follow the one that shows an abbreviation among its words, or is one.
    meaning_of = {
        key: meaning
        for parts, plain_key, key in zip(all_parts, plain_keys, keys, strict=True)
        if (meaning := meanings.key(parts)) != plain_key
    }
    members = list(zip(keywords, keys, strict=True))
    meaning_of |= {key: k.meaning for k, key in members if k.meaning and LOWER in k.entry.views}
    merged: dict[str, list[_Member]] = defaultdict(list)
    for keyword, key in members:
        merged[keyword.meaning or meaning_of.get(key, key)].append((keyword, key))
    return merged


def _definition(keyword: str, speller: Speller) -> tuple[str, str, str] | None:
    """The short and the long form, and the keyword without the short one."""
    if ("(" not in keyword and "（" not in keyword) or not (found := _BRACKETED.fullmatch(keyword)):
        return None
    outside, inside, rest = found.groups()
    for short, long in ((inside, outside), (outside, inside)):
        [short], words = speller.main.fold_all([short]), long.split()
        if is_unspaced(long):
            size = int(is_short(short) and short.removesuffix("s").isupper())
        else:
            # Some databases put every keyword in lower case.
            short = re.sub("(?<=..)S$", "s", short.upper()) if keyword.islower() else short
            lower = speller.main.lower_all(words) if is_short(short) else []
            size = long_form_size(short, lower)
            if keyword.islower() and long_form_size(short.upper(), lower):
                short, size = short.upper(), long_form_size(short.upper(), lower)
        if size:
            return short, " ".join(words[-size:]), long + rest
    return None


def _kept_apart(spellings: list[str], keys: list[str], speller: Speller) -> list[str]:
    """Give keys of their own to the words that only look like another's plural."""
    acronyms = {text.lower() for text in spellings if text.isupper() and len(text) <= 4}
    apart = list(keys)
    for at, (text, key) in enumerate(zip(spellings, keys, strict=True)):
        word = text.lower()
        if word == key:
            continue
        is_other_word = key in acronyms and speller.is_ordinary(word) > speller.is_ordinary(key)
        if (is_other_word or word in OTHER_MEANING_IN_PLURAL) and not is_short(text):
            apart[at] = word
    return apart


def _group(members: list[_Member]) -> Group:
    """The term is a variant that occurs: spelled out, singular if one is, and the commonest."""
    if len(members) == 1 and (only := members[0][0].entry).words[0][0].casefold() == only.term:
        return Group((only,), merges=False)
    totals: Counter[str] = Counter()
    for keyword, key in members:
        totals[key] += keyword.written.total()
    shorts = {key for keyword, key in members if keyword.meaning}
    longest = max((keyword.entry.term or "" for keyword, _ in members), key=len)

    def preference(member: _Member) -> tuple[bool, int, str, bool, int, int, str]:
        keyword, key = member
        term = keyword.entry.term or ""
        ratio = totals[key] / max(totals.total() - totals[key], 1)
        is_name = keyword.meaning and is_better_known(commonest(keyword.written), longest, ratio)
        weight = totals.total() + 1 if is_name else totals[key]
        is_plural = "".join(split_words(term)) != key and not (shorts and " of " in term)
        is_plural |= "(" in term
        count = keyword.written.total()
        is_cryptic = not is_name and (keyword.meaning is not None or key in shorts)
        return is_cryptic, -weight, key, is_plural, -count, len(term), term

    members = sorted(members, key=preference)
    named: Counter[str] = Counter()
    for keyword, key in members:
        named.update(keyword.written if key == members[0][1] else {})
    has_definition = any(k.entry.words[0][0].casefold() != k.entry.term for k, _ in members)
    label = commonest(named) if has_definition or len(totals) > 1 else None
    return Group(tuple(keyword.entry for keyword, _ in members), label)
