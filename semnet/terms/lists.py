"""The user's word lists, read and checked."""

from dataclasses import dataclass

import regex

from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.options.commands import is_file_name
from semnet.options.terms import TermOptions
from semnet.readers import term_lists, wordlists
from semnet.readers.wordlists import ListContext, WordList
from semnet.terms.concepts.rules import Concept, phrases, plain_texts, read_concepts
from semnet.text.folding import lower_all
from semnet.text.scripts import HAN, is_unspaced
from semnet.text.settings import Cuts


@dataclass(frozen=True)
class WordLists:
    """Equal for lists of equal content, so that an edited file counts as a change."""

    stopwords: frozenset[str] = frozenset()
    """As written."""
    thesaurus: tuple[tuple[str, str], ...] = ()
    """Labels and their final replacements, as written."""
    dictionary: tuple[tuple[str, str | None], ...] = ()
    dictionary_counts: tuple[tuple[str, int], ...] = ()
    only_terms: tuple[str, ...] = ()
    concepts: tuple[Concept, ...] = ()

    @property
    def wanted(self) -> list[str]:
        """The words and phrases of the user's own vocabulary."""
        return [*self.only_terms, *plain_texts(phrases(self.concepts))]

    @property
    def cuts(self) -> Cuts:
        counts = dict(self.dictionary_counts)
        whole = {term for term, _ in self.dictionary}.union(*self.thesaurus, self.wanted)
        return Cuts(
            literals=tuple(sorted(filter(_is_literal, whole))),
            chinese_words=tuple(entry for entry in self.dictionary if is_unspaced(entry[0])),
            jieba_words=tuple((term, counts.get(term), tag) for term, tag in self.dictionary),
        )


def read_word_lists(options: TermOptions, reading: ListContext | None = None) -> WordLists:
    reading = reading or ListContext()
    if options.only_terms is not None and options.concepts is not None:
        raise SemnetError(
            say("{--only-terms} and {--concepts} both say which terms there are. Give one.")
        )
    stopwords: list[str] = []
    if options.stopwords not in ("builtin", "none"):
        stopwords = term_lists.read_stopwords(options.stopwords, reading)
    entries = term_lists.dictionary_entries(options.dictionary or (), reading=reading)
    lists = WordLists(
        frozenset(stopwords),
        final_replacements(options.thesaurus, reading) if options.thesaurus else (),
        tuple(dict.fromkeys((term, tag) for term, _, tag in entries)),
        tuple({term: int(count) for term, count, _ in entries if count}.items()),
        () if options.only_terms is None else _read_only_terms(options.only_terms, reading),
        () if options.concepts is None else read_concepts(options.concepts, reading),
    )
    for name in ("stopwords", "thesaurus", "dictionary"):
        if is_file_name(getattr(options, name)) and not getattr(lists, name):
            reading.remark(say("{option} has no entries.", option=option(name)))
    return lists


def _read_only_terms(source: WordList, reading: ListContext) -> tuple[str, ...]:
    if entries := term_lists.dictionary_entries(source, option("only_terms"), reading):
        return tuple(dict.fromkeys(term for term, _, _ in entries))
    name = wordlists.list_name(source, option("only_terms"))
    raise SemnetError(say("{name}: it lists no terms.", name=name))


def final_replacements(source: WordList, reading: ListContext) -> tuple[tuple[str, str], ...]:
    """A thesaurus's lines, in which a to b and b to c send both to c."""
    lines = term_lists.read_thesaurus(source, reading)
    name = wordlists.list_name(source, option("thesaurus"))
    labels, targets = (lower_all([line[column] for line in lines]) for column in (0, 1))
    rules: dict[str, tuple[str, str]] = {}
    for (label, replacement), key, target in zip(lines, labels, targets, strict=True):
        if rules.setdefault(key, (target, replacement))[0] != target:
            raise SemnetError(
                say(
                    "{name}: {label!r} is replaced both by {first!r} and by {second!r}. "
                    "Remove one of the two lines.",
                    name=name,
                    label=label,
                    first=rules[key][1],
                    second=replacement,
                )
            )
    final = {}
    for (label, _), key in zip(lines, labels, strict=True):
        seen = {key}
        while (target := rules[key][0]) in rules and target != key:
            if target in seen:
                raise SemnetError(
                    say(
                        "{name}: the replacements of {label!r} lead round in a circle. "
                        "Remove one of their lines.",
                        name=name,
                        label=label,
                    )
                )
            seen.add(key := target)
        final[label] = rules[key][1]
    return tuple(final.items())


def _is_literal(term: str) -> bool:
    """Whether it is one word whose punctuation the tokenizer might cut off, as in .NET."""
    return bool(regex.search(r"[^\w\-'’\u200c]", term)) and not regex.search(rf"[\s{HAN}]", term)
