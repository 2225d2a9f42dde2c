"""The user's word lists and the corpus's variants as entries, for text and keywords alike."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from semnet.batches import Annotated
from semnet.options.terms import TermOptions
from semnet.terms.entries import AS_TAGGED, CASED, LOWER, TERM, Entry, Restatement, Words
from semnet.terms.lists import WordLists
from semnet.terms.speller import Speller
from semnet.terms.variants.groups import Group, Variants, spelling
from semnet.text.languages import WITH_HEADINGS, get_language
from semnet.text.languages.base import Dictionary
from semnet.text.running_text import cut_into_words
from semnet.text.scripts import is_unspaced
from semnet.text.tokens import TAG, tag_mask, tag_of_label

_MOST_INFLECTED = 6
"""Words of a phrase whose base forms are all tried."""


@dataclass(frozen=True)
class _Text:
    """An entry of one of the user's lists."""

    lower: str
    words: Words
    term: str
    """The term that it would name."""
    group: int | None


class Lexicon:
    """The entries for lists of keywords. `asked` are terms to keep whole for a look-up."""

    def __init__(
        self,
        annotated: Annotated,
        options: TermOptions,
        lists: WordLists,
        variants: Variants,
        asked: tuple[str, ...],
    ) -> None:
        self._options, self._lists, self._variants = options, lists, variants
        self._speller = Speller(options.normalize, annotated.settings.main)
        self._dictionary, self._asked = self._kept_whole(annotated, asked)
        self._wanted = wanted = lists.wanted
        self._unwanted = [*options.exclude, *sorted(lists.stopwords)]
        named = [text for line in lists.thesaurus for text in line if text]
        listed = [*named, *(term for term, _ in self._dictionary), *wanted]
        self._texts = texts = self._read([*listed, *self._asked, *self._unwanted], annotated)

        self._apart = {texts[label].lower for label, target in lists.thesaurus if label == target}
        self._renamed = {texts[label].lower: target for label, target in lists.thesaurus}
        self.replacements = {texts[to].term: to for _, to in lists.thesaurus if to}
        """The names that the user gives, by their terms."""
        self._group_terms = self._rename_groups()
        self._dropped = {texts[text].lower for text in self._unwanted}
        groups = {texts[text].group for text in self._unwanted if not self._is_apart(text)}
        self._dropped |= {self._group_term(n) or "" for n in groups if n is not None}
        self._tags_kept = tag_mask(_kept_tags(options.pos))
        self.wanted_terms = {text: self._term_of(text) for text in wanted}

        unspaced = self._to_cut_out(listed)
        texts |= {t: replace(texts[t], words=((texts[t].lower, False),)) for t in unspaced}
        self.unspaced = sorted({texts[text].lower for text in unspaced})
        """Labels that have to be cut out of the text first."""
        self.labels: dict[str, str] = {}
        entries = [entry for entry in self._listed_entries() if entry.words]
        self.entries = [*entries, *self._other_spellings(entries), *self._group_entries()]
        self.labels |= self.replacements
        for text, term in self.wanted_terms.items():
            if term == texts[text].term:
                self.labels.setdefault(term, text)

    @property
    def restatements(self) -> list[Restatement]:
        """An abbreviation that the user keeps apart counts in its definition too."""
        apart = {*self._apart, *(text + "s" for text in self._apart)}
        return [
            found
            for found in self._variants.restatements
            if found.words[found.first + found.size - 1][0] not in apart
        ]

    @property
    def renamings(self) -> dict[str, tuple[str, str]]:
        """The entries that rename or drop, in lower case: each as written, and its term or ""."""
        terms = {label: self._term_of(label) for label, _ in self._lists.thesaurus}
        terms |= dict.fromkeys(self._unwanted, "")
        return {self._texts[text].lower: (text, term) for text, term in terms.items()}

    def unmatched(self, matched: frozenset[str]) -> dict[str, list[str]]:
        """By option, the entries that occur in no spelling, except those of a stop list."""
        # Of entries with the same words, only the first is reported to have matched.
        words = {entry.words for entry in self.entries if entry.label in matched}
        found = {entry.label for entry in self.entries if entry.words in words}
        # A thesaurus may have made a term that the text never spells.
        made = {entry.term for entry in self.entries if entry.label in found and entry.label}
        found |= {text for text, listed in self._texts.items() if listed.term in made}
        given = {"exclude": [*self._options.exclude]}
        if not self._lists.concepts:
            given["thesaurus"] = [label for label, _ in self._lists.thesaurus]
            given["dictionary"] = list(dict.fromkeys(term for term, _ in self._dictionary))
        return {
            name: [text for text in texts if text not in found and self._texts[text].group is None]
            for name, texts in given.items()
        }

    def _read(self, texts: list[str], annotated: Annotated) -> dict[str, _Text]:
        texts = list(dict.fromkeys(texts))
        lower = self._speller.main.lower_all(texts)
        words, terms = self._words_and_terms(texts, lower, annotated)
        found = map(_Text, lower, words, terms, self._variants.find(texts))
        return dict(zip(texts, found, strict=True))

    def _is_apart(self, text: str) -> bool:
        return self._texts[text].lower in self._apart

    def _members(self, group: Group) -> list[Entry]:
        """A label that replaces itself leaves its group, and so does its plural."""
        if not self._apart:
            return list(group.members)
        return [m for m in group.members if not {spelling(m).lower(), m.term} & self._apart]

    def _rename_groups(self) -> dict[int | None, str]:
        """A thesaurus line takes all the spellings of its label along, and of its replacement."""
        lines = self._lists.thesaurus
        terms: dict[int | None, str] = {}
        for text, target in (*lines, *((target, target) for _, target in lines if target)):
            if self._texts[text].group is not None and not self._is_apart(text):
                terms.setdefault(self._texts[text].group, target and self._texts[target].term)
        return terms

    def _group_term(self, number: int) -> str | None:
        members = self._members(self._variants.groups[number])
        return self._group_terms.get(number, members[0].term if members else None)

    def _term_of(self, text: str) -> str:
        listed = self._texts[text]
        if (target := self._renamed.get(listed.lower)) is not None:
            return target and self._texts[target].term
        term = None if listed.group is None else self._group_term(listed.group)
        return listed.term if term is None else term

    def terms_of(self, text: str) -> list[str]:
        """What the lists and variants make of a spelling that need not be in any list."""
        [lower], [number] = self._speller.main.lower_all([text]), self._variants.find([text])
        if target := self._renamed.get(lower):
            return [self._texts[target].term]
        return [term] if number is not None and (term := self._group_term(number)) else []

    def _listed_entries(self) -> Iterator[Entry]:
        texts = self._texts

        def entry(text: str, term: str, tag: int | None = None) -> Entry:
            words = texts[text].words
            if not term:
                return Entry(words, None, label=text)
            is_kept = tag is None or bool(self._tags_kept[tag]) or "content" in self._options.pos
            if tag is None:
                tag = AS_TAGGED if len(words) == 1 else TAG["NOUN"]
            return Entry(words, term, tag, is_kept and not self._is_dropped(term), label=text)

        for label, _ in self._lists.thesaurus:
            yield entry(label, self._term_of(label))
        for term, target in self.replacements.items():
            yield entry(target, term)
        for text, term in self.wanted_terms.items():
            found = entry(text, term)
            if self._needs_its_capitals(text):
                found = found._replace(words=((text, False),), views=(CASED,))
            yield found
        for text, tag in self._dictionary:
            yield entry(text, self._term_of(text), tag_of_label(tag or "n"))
        for text in self._asked:
            if len(texts[text].words) > 1:
                yield entry(text, self._term_of(text))
        for text in self._to_drop():
            yield entry(text, "")

    def _is_dropped(self, term: str) -> bool:
        return term.lower() in self._dropped

    def _group_entries(self) -> Iterator[Entry]:
        listed = {text.group for text in self._texts.values()}
        wanted = set(self.wanted_terms.values())
        for number, group in enumerate(self._variants.groups):
            # Where the user lists the terms, no other may swallow their words.
            if number not in listed and (self._wanted or not group.merges):
                continue
            members, term = self._members(group), self._group_term(number)
            if group.label and term and len(members) == len(group.members):
                self.labels[term] = group.label
            is_dropped = not term or (number in listed and self._is_dropped(term))
            is_named = number in self._group_terms or term in wanted
            for member in group.members:
                kept = None if member.tag == AS_TAGGED else bool(self._tags_kept[member.tag])
                if member in members:
                    kept = False if is_dropped else is_named or kept
                    yield member._replace(term=term or member.term, kept=kept)
                elif member.term in self._apart:
                    yield member._replace(kept=True)
            if is_dropped:
                yield Entry(((term or group.members[0].term or "", False),), None)

    # `TextLexicon` overrides the rest.

    def _kept_whole(
        self, annotated: Annotated, asked: tuple[str, ...]
    ) -> tuple[Dictionary, tuple[str, ...]]:
        """The dictionary and the asked terms that apply. A keyword is whole already."""
        return (), ()

    def _words_and_terms(
        self, texts: list[str], lower: list[str], annotated: Annotated
    ) -> tuple[list[Words], list[str]]:
        return [((text, False),) for text in lower], self._speller.keyword_terms(texts)

    def _to_cut_out(self, listed: list[str]) -> list[str]:
        return []

    def _needs_its_capitals(self, text: str) -> bool:
        return False

    def _to_drop(self) -> list[str]:
        return self._unwanted

    def _other_spellings(self, entries: list[Entry]) -> Iterator[Entry]:
        return iter(())


class TextLexicon(Lexicon):
    """The entries for running text, where one may be several words, and is inflected."""

    def _kept_whole(
        self, annotated: Annotated, asked: tuple[str, ...]
    ) -> tuple[Dictionary, tuple[str, ...]]:
        # The jieba tokenizer has applied the dictionary already, in its own way.
        by_jieba = annotated.settings.options.tokenizer == "jieba"
        dictionary = () if by_jieba else self._lists.dictionary
        return dictionary, () if self._options.fixed_vocabulary else asked

    def _words_and_terms(
        self, texts: list[str], lower: list[str], annotated: Annotated
    ) -> tuple[list[Words], list[str]]:
        terms = texts if self._options.normalize == "none" else lower
        return cut_into_words(texts, annotated.settings), terms

    def _to_cut_out(self, listed: list[str]) -> list[str]:
        return [text for text in listed if is_unspaced(self._texts[text].lower)]

    def _needs_its_capitals(self, text: str) -> bool:
        """US is not us, and in a list of names Will is not will."""
        is_name = text[1:].isupper() or (text[0].isupper() and bool(self._lists.only_terms))
        stopwords = get_language(self._speller.main.latin).stopwords
        return is_name and self._texts[text].lower in stopwords

    def _to_drop(self) -> list[str]:
        """Single stop words have been dropped already."""
        return [text for text in self._unwanted if " " in text or text in self._options.exclude]

    def _other_spellings(self, entries: list[Entry]) -> Iterator[Entry]:
        """An entry also stands for its singular, possessive and hyphenated forms."""
        for name in (entry for entry in entries if CASED in entry.views):
            yield name._replace(words=((spelling(name) + "'s", False),))
        entries = [e for e in entries if LOWER in e.views and spelling(e) not in self._apart]
        last_words = self._speller.base_forms([entry.words[-1][0] for entry in entries])
        for entry, base in zip(entries, last_words, strict=True):
            *leading, (last, marked) = entry.words
            if base != last:
                yield entry._replace(words=(*leading, (base, marked)))
            if leading:
                yield from self._in_base_forms(entry)
                glue = "" if is_unspaced(last[0] * 2) else "-"
                yield entry._replace(words=((glue.join(word for word, _ in entry.words), False),))

    def _in_base_forms(self, entry: Entry) -> Iterator[Entry]:
        """Where all of a phrase's words inflect, it is sought by their terms."""
        words, marks = zip(*entry.words, strict=True)
        if (
            len(words) > _MOST_INFLECTED
            or self._speller.main.of_words([words[0]])[0] not in WITH_HEADINGS
        ):
            return
        by_tag = (self._speller.base_forms(list(words), tag) for tag in ("NOUN", "ADJ", "PROPN"))
        for bases in product(*map(dict.fromkeys, zip(words, *by_tag, strict=True))):
            if bases != words:
                yield entry._replace(words=tuple(zip(bases, marks, strict=True)), views=(TERM,))


def _kept_tags(pos: tuple[str, ...]) -> list[str]:
    return ["any"] if "all" in pos else [*pos, "X", *["NOUN", "PROPN", "ADJ"] * ("content" in pos)]
