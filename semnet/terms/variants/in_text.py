"""Which spellings in running text are one term: compounds, plurals and abbreviations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semnet.batches import Annotated
from semnet.terms.entries import ABBREVIATION, AS_TAGGED, CASED, LOWER, TERM, VARIANT, Entry, Words
from semnet.terms.speller import OTHER_MEANING_IN_PLURAL, Speller, key_of, split_words
from semnet.terms.variants.abbreviations import (
    SMALL_WORDS,
    Definition,
    Meanings,
    is_better_known,
    is_short,
    short_key,
)
from semnet.terms.variants.groups import (
    CLASSES,
    Forms,
    Group,
    Variants,
    add_rows,
    commonest,
    count_forms,
    spelling,
)
from semnet.terms.variants.runs import count_runs
from semnet.text import strings
from semnet.text.headings import phrase_heading
from semnet.text.languages import get_language
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import TAG

# A compound with one of these differs from the two words: "blackbird" and "black bird".
_PLAIN_ADJECTIVES = frozenset(
    """black white red green blue yellow brown grey gray high low long short hard soft hot cold big
    small great grand good bad mad free broad dark fair strong sweet new old young dead wild common
    english french dutch irish noble fresh plain whole""".split()
)
_LONE_LETTER = re.compile(r"^\w-|-\w$")


def text_variants(
    annotated: Annotated, speller: Speller, tagged: bool, merge_all: bool
) -> Variants:
    """Variants are found by their lemmas, also where the terms are stems."""
    if not merge_all:
        return Variants(speller)
    forms = count_forms(annotated, tagged, with_definitions=True)
    if not len(forms.written):
        return Variants(speller)
    as_term, speller = speller, replace(speller, normalize="lemma")
    corpus_words = _CorpusWords(forms, speller)
    defined: Counter[tuple[str, str]] = Counter()
    for definition, documents in forms.definitions.items():
        defined[definition.short, definition.long] += len(documents)
    meanings = Meanings(defined, speller)
    wordings = meanings.wordings()
    hyphenated = [parts for parts in corpus_words.parts.values() if len(parts) > 1]
    spaced, fitting = _runs_by_key(annotated, corpus_words, [*hyphenated, *wordings], tagged)

    key_of_group = {key_of(list(wording)): meaning for wording, meaning in wordings.items()}
    longs: dict[str, Counter[str]] = defaultdict(Counter)
    for key, meaning in key_of_group.items():
        longs[meaning].update(corpus_words.spellings(key) + spaced.get(key, Counter()))
    groups = _abbreviation_groups(forms, meanings, longs, corpus_words, speller)

    taken = {spelling(member).lower() for group in groups.values() for member in group.members}
    # Most hyphenated words have no other spelling.
    keys = {key for key, words in corpus_words.by_key.items() if "-" in "".join(words)}
    keys = {key for key in keys if corpus_words.by_key[key][1:] or corpus_words.has(key)}
    keys.update(key for key, runs in spaced.items() if any(map(fitting.__getitem__, runs)))
    for key in sorted(keys - key_of_group.keys()):
        singles, runs = corpus_words.spellings(key), spaced.get(key, Counter())
        if not singles or len(singles) + len(runs) < 2 or taken.intersection(singles):
            continue
        if key != "email" and any(map(_LONE_LETTER.search, singles)) and speller.is_ordinary(key):
            continue  # "s-word" is not a spelling of "sword".
        if group := _compound_group(singles, runs, fitting, corpus_words, speller):
            groups[key_of_group.setdefault(key, key)] = group
    for word in corpus_words.plural_names() if speller.main.latin == "en" else ():
        key = corpus_words.key_of_form[word]
        if key not in key_of_group and word not in taken:
            plural = Entry(_as_words(word), word, views=(LOWER,), rank=VARIANT)
            groups[key_of_group.setdefault(key, key)] = Group((Entry((), key), plural))

    number = {key: at for at, key in enumerate(sorted(groups))}
    return Variants(
        speller,
        [_stemmed(groups[key], as_term) for key in number],
        {key: number[meaning] for key, meaning in key_of_group.items()},
        sorted({definition.restatement for definition in forms.definitions}),
        Counter({pair: count for pair, count in defined.items() if not meanings.of_short(pair[0])}),
    )


class _CorpusWords:
    """The corpus's lower-case words, with their counts by tag and their keys."""

    def __init__(self, forms: Forms, speller: Speller) -> None:
        self.words, number = strings.encode(forms.lower)
        self._counts = add_rows(number, forms.counts)
        self._totals = self._counts.sum(axis=1).tolist()
        self._row = {word: row for row, word in enumerate(self.words.to_pylist())}
        varies = strings.matches(self.words, r"^\pL[\pL\pN'-]*(s|-[\pL\pN]+)$")
        special = strings.take(self.words, np.flatnonzero(varies)).to_pylist()
        # Capitals tell the s of GIS from that of LLMs.
        rows = np.flatnonzero(varies[number])
        rows = rows[strings.sort_order(strings.take(forms.cased, rows))]
        rows = rows[np.lexsort((forms.counts[rows].sum(axis=1), number[rows]))]
        usual = rows[np.flatnonzero(np.diff(number[rows], append=-1))]
        parts = speller.parts(strings.take(forms.cased, usual).to_pylist())
        self.parts = dict(zip(special, parts, strict=True))
        self.key_of_form = {word: "".join(parts) for word, parts in self.parts.items()}
        self.by_key: dict[str, list[str]] = defaultdict(list)
        for word, its_parts in self.parts.items():
            self.by_key[key_of(its_parts)].append(word)

    def has(self, word: str) -> bool:
        return word in self._row

    def spellings(self, key: str) -> Counter[str]:
        words = [*self.by_key.get(key, ()), *[key] * (key in self._row and key not in self.parts)]
        return Counter({word: self._totals[self._row[word]] for word in words})

    def plural_names(self) -> list[str]:
        """A title's "Networks" is tagged as a name, but is a noun if it mostly is."""
        nouns, names = self._counts[:, :2].T
        words = strings.take(self.words, np.flatnonzero((names > 0) & (names <= nouns))).to_pylist()
        plurals = (word for word in words if self.key_of_form.get(word, word) != word)
        return sorted(set(filter(str.isalpha, plurals)) - OTHER_MEANING_IN_PLURAL)

    def usual_tag(self, words: Iterable[str]) -> str:
        rows = (self._counts[self._row[word]].tolist() for word in words)
        counts = list(map(sum, zip(*rows, strict=True)))
        return CLASSES[counts.index(max(counts))]


def _as_words(text: str) -> Words:
    return tuple((word, False) for word in text.split(" "))


def _singular_of(text: str, speller: Speller) -> str:
    """Only English has its plural at the end, and not in "Internet of Things"."""
    *leading, last = text.split(" ")
    if leading and (speller.main.latin != "en" or SMALL_WORDS.intersection(split_words(text))):
        return text
    return " ".join([*leading, *speller.base_forms([last])])


def _compound_group(
    singles: Counter[str],
    spaced: Counter[str],
    fitting: Counter[str],
    corpus_words: _CorpusWords,
    speller: Speller,
) -> Group | None:
    """The group of some words with one key, and of the runs of words that have it too."""
    tag = corpus_words.usual_tag(singles)
    stopwords = get_language(speller.main.latin).stopwords
    is_hyphenated = any("-" in word for word in singles)
    is_term = tag not in ("VERB", "ADV") or any(
        word.endswith(("ing", "ed")) for word in singles if "-" in word
    )
    runs: Counter[str] = Counter()
    for text, count in spaced.items() if is_term and stopwords.isdisjoint(singles) else ():
        first, *_, last = text.split(" ")
        is_loose = first in _PLAIN_ADJECTIVES or min(len(first), len(last)) < 2 or tag == "X"
        if 2 * fitting[text] >= count and stopwords.isdisjoint((first, last)):
            runs[text] = count if is_hyphenated or not is_loose else 0
    runs = +runs
    if not runs and not (is_hyphenated and len({word.count("-") for word in singles}) > 1):
        return None

    # One "young-man" doesn't make a term of every "young man".
    is_joined = runs.total() <= 10 * singles.total() + 20
    tag = "ADJ" if runs and tag in ("VERB", "ADV") else tag
    entries, weights = set(), Counter[str]()
    for text, count in (singles + runs).items():
        last = text.rpartition(" ")[2]
        is_plural = corpus_words.key_of_form.get(last, last) != last.replace("-", "")
        is_closed = text in singles and "-" not in text
        term = text
        if is_plural and (len(singles) > 1 or tag != "PROPN"):
            term = _singular_of(text, speller)
        elif is_closed or tag in ("VERB", "ADV"):
            [term] = speller.base_forms([text], tag)
        # An ordinary word keeps its term, which its other inflections have too.
        weights[term] += count + singles.total() * (is_closed and speller.is_ordinary(term))
        if is_closed and not is_plural:  # It may be a form of another word too, as "left" is.
            entries.add(Entry(_as_words(term), term, views=(TERM,), rank=VARIANT))
        else:
            words = _as_words(text) if is_joined or text in singles else ()
            its_tag = TAG[tag] if runs and not is_closed else AS_TAGGED
            entries.add(Entry(words, term, its_tag, views=(LOWER,), rank=VARIANT))
    return Group(
        tuple(
            sorted(
                entries,
                key=lambda entry: (
                    -weights[entry.term or ""],
                    entry.term,
                    entry.words,
                    entry.views,
                ),
            )
        )
    )


def _abbreviation_groups(
    forms: Forms,
    meanings: Meanings,
    longs: dict[str, Counter[str]],
    corpus_words: _CorpusWords,
    speller: Speller,
) -> dict[str, Group]:
    """`longs` counts the spellings of the long forms. Both it and the groups go by meaning."""
    definitions: dict[str, Counter[Definition]] = defaultdict(Counter)
    for definition, documents in forms.definitions.items():
        definitions[meanings.of_long(definition.long)][definition] = len(documents)
    shorts = _short_forms(forms, meanings, {found.short for found in forms.definitions}, speller)
    groups = {}
    for meaning, found in definitions.items():
        uses = sum(
            corpus_words.spellings(key).total() for key in {short_key(d.short) for d in found}
        )
        groups[meaning] = _abbreviation_group(found, longs[meaning], shorts[meaning], uses, speller)
    return groups


def _short_forms(
    forms: Forms, meanings: Meanings, shorts: set[str], speller: Speller
) -> dict[str, list[Entry]]:
    """The abbreviations as the corpus writes them, by their meanings."""
    elsewhere: dict[str, set[str]] = defaultdict(set)
    for definition, documents in forms.definitions.items():
        if meanings.of_short(definition.short) != meanings.of_long(definition.long):
            elsewhere[short_key(definition.short)].update(documents)
    starts_small: dict[str, set[bool]] = defaultdict(set)
    for short in shorts:
        starts_small[short_key(short)].add(short[0].islower())
    sought = {short_key(short) + ending for short in shorts for ending in ("", "s", "'s")}
    closed = pc.replace_substring(forms.lower, "-", "")
    cased = strings.take(forms.cased, np.flatnonzero(strings.among(closed, sought)))
    found: dict[str, list[Entry]] = defaultdict(list)
    for form in sorted(set(cased.to_pylist()), key=lambda form: (form not in shorts, form)):
        key = short_key(form)
        # "iot" is IoT, but Adam is not ADAM.
        is_clear = is_short(form) or (
            form.islower() and len(key) > 2 and not _is_word(key, speller)
        )
        if form[0].isupper() and starts_small[key] == {True}:
            continue  # pCR is not PCR.
        if is_clear and (meaning := meanings.of_short(form)):
            term = (
                form.lower().removesuffix("'s") if len(key) == len(form.replace("-", "")) else key
            )
            entry = Entry(((form, False),), term, views=(CASED,), not_in=frozenset(elsewhere[key]))
            found[meaning].append(entry)
    return found


def _is_word(word: str, speller: Speller) -> bool:
    return speller.is_ordinary(word) or any(map(speller.is_listed, (word, word.title())))


def _abbreviation_group(
    definitions: Counter[Definition],
    longs: Counter[str],
    shorts: list[Entry],
    uses: int,
    speller: Speller,
) -> Group:
    """`longs` counts the long form's spellings in the text, and `uses` its abbreviations."""
    written, as_short = Counter[str](), Counter[str]()
    for definition, count in definitions.items():
        written[definition.long] += count
        as_short[definition.short] += count
    lower = dict(zip(written, speller.main.lower_all(list(written)), strict=True))
    label = max(written, key=lambda text: (longs[lower[text]], written[text], text))
    language = get_language(speller.main.latin)
    if language.has_headings:
        label = phrase_heading(language, [(label, 1)], is_name=False)
        [lower[label]] = speller.main.lower_all([label])
    elif longs and not longs[lower[label]] and not is_unspaced(label):
        label = commonest(longs)  # The definition has a typo, such as "double- strand".
    term, short = lower.get(label, label), commonest(as_short)
    singular = _singular_of(term, speller)
    if singular in longs or any(text.endswith("s") and "'" not in text for text in as_short):
        term = singular
    is_name = all(
        word[:1].isupper() or word in SMALL_WORDS for text in written for word in text.split()
    )
    tag = TAG["PROPN" if is_name else "NOUN"]

    def members() -> Iterator[Entry]:
        yield Entry((), term)
        for words in sorted({*map(_as_words, longs), *(found.words for found in definitions)}):
            entry = Entry(words, None, tag if words[1:] else AS_TAGGED, views=(LOWER,))
            yield entry._replace(term=_singular_of(spelling(entry), speller))
        yield from (entry._replace(tag=tag) for entry in shorts)

    entries = [entry._replace(rank=ABBREVIATION) for entry in members()]
    short = re.sub("(?<=[A-Z])'?s$", "", short)
    if shorts and is_better_known(short, label, uses / max(longs.total(), written.total())):
        label = short
        entries.insert(0, Entry((), label.lower()))
    return Group(tuple(entries), label if shorts else None)


def _runs_by_key(
    annotated: Annotated, corpus_words: _CorpusWords, phrases: list[Sequence[str]], tagged: bool
) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """The runs of words that spell each key, and how often each run is tagged like a compound."""
    is_word = strings.matches(corpus_words.words, r"^\p{Latin}{4,}$")
    keys = strings.strings([*filter(str.isalpha, corpus_words.key_of_form.values())])
    closed = pa.concat_arrays([strings.take(corpus_words.words, np.flatnonzero(is_word)), keys])
    runs = count_runs(annotated, corpus_words.key_of_form, phrases, closed, tagged)
    spaced: dict[str, Counter[str]] = defaultdict(Counter)
    fitting: Counter[str] = Counter()
    for (text, fits), count in runs.items():
        parts = [part for word in text.split(" ") for part in corpus_words.parts.get(word, [word])]
        spaced[key_of(parts)][text] += count
        fitting[text] += count * fits
    return spaced, fitting


def _stemmed(group: Group, speller: Speller) -> Group:
    if speller.normalize != "stem":
        return group
    members = list(group.members)
    for at, member in enumerate(members):
        if " " not in (term := member.term or "") and (not at or member.views == (TERM,)):
            [stem] = speller.base_forms([term])
            words = _as_words(stem) if member.views == (TERM,) else member.words
            members[at] = member._replace(words=words, term=stem)
    return group._replace(members=tuple(members))
