"""What a user asked for, in a call or a config file, and the corpus that it reads."""

import os
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from semnet.errors import SemnetError
from semnet.messages import abridged, commas, option, say, semicolons
from semnet.names import Thesaurus
from semnet.options import Options
from semnet.options.commands import (
    COMMANDS,
    DECLARED,
    LISTS,
    canonical,
    chosen_options,
    is_file_name,
    list_files,
    parse_option,
    resolve,
    unknown_option,
)
from semnet.options.reading import Condition, ReadOptions, ScreenOptions
from semnet.readers import Corpus, open_corpus, screen
from semnet.readers.files.decoding import read_text
from semnet.readers.formats.source import named_errors
from semnet.readers.screening import lines_for_names, values_in_place
from semnet.readers.theme_names import name_entries
from semnet.readers.wordlists import ListContext
from semnet.study.memory import Memory
from semnet.study.speakers import speaker_entries, with_speakers
from semnet.terms.lists import final_replacements

_MOST_GUESSES, _ENTRIES_SHOWN = 10, 50
_UNMATCHED = {
    "thesaurus": "Thesaurus entries that matched nothing: {entries}.",
    "only_terms": "Listed terms that matched nothing: {entries}.",
    "concepts": "Concepts that matched nothing: {entries}.",
    "concept_words": "Words of the concepts that matched nothing: {entries}.",
    "dictionary": "Dictionary entries that matched nothing: {entries}.",
    "exclude": "Words of {--exclude} that matched nothing: {entries}.",
    "theme_names": "Terms of {--theme-names} that matched nothing: {entries}.",
}


class Note(NamedTuple):
    message: str
    is_safe: bool
    """It holds only our own words and numbers, so a report without excerpts may show it."""


@dataclass(frozen=True, repr=False, eq=False)
class ReusableCorpus(Corpus):
    """What `semnet.read` returns. All the functions that are given it share one memory."""

    request: "Request"


@dataclass(frozen=True)
class Request:
    command: str
    source: Any
    chosen: Mapping[str, Any]
    """The options that the user gave, checked."""
    memory: Memory
    output: Path | None = None
    """Nothing under it is input."""
    listener: Callable[[str], None] = lambda message: None
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def of(
        cls, command: str, source: Any, given: Mapping[str, Any], output: Path | None = None
    ) -> "Request":
        chosen = _chosen(command, given)
        if isinstance(source, ReusableCorpus):
            first = source.request
            if where := (*first.chosen.get("where", ()), *chosen.get("where", ())):
                chosen["where"] = tuple(dict.fromkeys(where))
            return cls(command, first.source, {**first.chosen, **chosen}, first.memory, output)
        source = list(source) if isinstance(source, Iterator) else source
        return cls(command, source, chosen, Memory(), output)

    def changed(self, changes: Mapping[str, Any]) -> "Request":
        """With other options, of which None stands for the default."""
        changed = set(map(canonical, changes))
        chosen = {name: value for name, value in self.chosen.items() if name not in changed}
        return replace(self, chosen=chosen | _chosen(self.command, changes), notes=[])

    @cached_property
    def options(self) -> Options:
        """As far as they are known before the input is."""
        return resolve(self.command, self.chosen)

    def settled(self, defaults: Mapping[str, Any], fixed: Mapping[str, Any]) -> Options:
        """The options once the input is known. `defaults` give way to the user's choice."""
        unchosen = {name: defaults[name] for name in defaults.keys() - self.chosen}
        return replace(self.options, **{**unchosen, **fixed})

    @property
    def inputs(self) -> list[Path]:
        """The files, folders, globs and lists that it names."""
        source = self.source.source if isinstance(self.source, Corpus) else self.source
        source = Path(source) if isinstance(source, str) else source
        given = source if isinstance(source, list | tuple) else [source]
        paths = [Path(path) for path in given if isinstance(path, os.PathLike)]
        return [*paths, *list_files(self.options).values()]

    def note(self, message: str, is_safe: bool = False) -> None:
        self.notes.append(Note(message, is_safe))
        self.listener(message)

    def note_read(self, corpus: Corpus) -> None:
        messages = list(corpus.notes)
        if where := self.options.where:
            whole = self.unscreened()
            messages += self.memory(values_in_place, whole, where, self._lines_for_names(whole))
        for message in messages:
            self.note(message)

    def note_unmatched(
        self, name: str, entries: Sequence[str], nearest: Callable[[str], str | None]
    ) -> None:
        """The entries of a list that the input lacks, the first with what may have been meant."""
        named = list(entries)
        for at, entry in enumerate(entries[:_MOST_GUESSES]):
            if term := nearest(entry):
                named[at] = say("{entry} (nearest: {term})", entry=entry, term=term)
        if named:
            self.note(say(_UNMATCHED[name], entries=abridged(named, _ENTRIES_SHOWN, semicolons)))

    @contextmanager
    def reading_lists(self, corpus: Corpus | None = None) -> Iterator[ListContext]:
        """For the word lists that are read in the block, whose remarks then become notes."""
        yield (reading := ListContext(self.options.encoding, corpus.sample if corpus else list))
        for remark in reading.remarks:
            self.note(remark, is_safe=True)
        for name, words in reading.samples.items():
            sample = "Read so, {option} has words such as {words}."
            self.note(say(sample, option=name, words=commas(words)))

    @cached_property
    def theme_names(self) -> list[tuple[str, str]]:
        """Each listed term, with its theme's name."""
        if not self.options.theme_names:
            return []
        with self.reading_lists() as reading:
            return name_entries(self.options.theme_names, reading)

    def read(self) -> Corpus:
        options = self.options
        dropped = list_files(options).get("drop_records")
        edition = dropped.read_bytes() if dropped and dropped.is_file() else b""
        corpus = self.unscreened()
        lines = self._lines_for_names(corpus)
        return self.memory(_screen, corpus, ScreenOptions.of(options), lines, edition)

    def _lines_for_names(self, corpus: Corpus) -> Thesaurus:
        """Only those that bear on a condition, so that other edits screen nothing again."""
        options = self.options
        if not (options.where and options.thesaurus):
            return ()
        lines = final_replacements(options.thesaurus, ListContext(options.encoding, corpus.sample))
        return self.memory(lines_for_names, corpus, options.where, lines)

    def read_for_reuse(self) -> ReusableCorpus:
        corpus, chosen = self.read(), {k: v for k, v in self.chosen.items() if k != "quiet"}
        parts = {one.name: getattr(corpus, one.name) for one in fields(Corpus)}
        request = Request("read", self.opened(), chosen, self.memory)
        return ReusableCorpus(**parts, request=request)

    def unscreened(self) -> Corpus:
        """With the speakers corrected."""
        corpus, listed = self.opened(), self.options.speakers
        if listed is None:
            return corpus
        reading = ListContext(self.options.encoding, corpus.sample)
        return self.memory(with_speakers, corpus, tuple(speaker_entries(listed, reading)))

    def opened(self) -> Corpus:
        options, source = self.options, self.source
        reading = ReadOptions.of(options)
        need_text = self.command == "keywords" or self.chosen.get("n", (1, 1))[1] > 1
        if isinstance(source, Corpus):
            same = reading == ReadOptions.of(source.options)
            if same and not (need_text and source.with_text() is not source):
                return source
            source = source.source
        map_files: Any = map
        if options.scheduler:
            from semnet.batches.cluster import map_on_cluster

            map_files = partial(map_on_cluster, options.scheduler)
        return self.memory(
            _open,
            source,
            reading,
            need_text,
            output=self.output,
            ignored=[*list_files(options).values(), *options.plot],
            named=(*options.by, *(Condition.parse(text).field for text in options.where)),
            map_files=map_files,
        )


def _chosen(command: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """What is given overrides the config file."""
    chosen = chosen_options(command, {**given, "config": None})
    return (read_config(Path(given["config"]), command) if given.get("config") else {}) | chosen


def read_config(path: Path, command: str) -> dict[str, Any]:
    """One file serves all commands: each takes what applies to it, and then its own table."""
    place = option("config", path)
    if not path.is_file():
        raise SemnetError(say("{place}: there is no such file. Check the name.", place=place))
    try:
        with named_errors(place):
            config = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        mistake = (
            '{place} is not TOML: {error}. Write lines such as measure = "pmi", and put a Windows '
            "path in single quotes."
        )
        raise SemnetError(say(mistake, place=place, error=str(error))) from None
    tables = {name: config.pop(name) for name in COMMANDS if isinstance(config.get(name), dict)}
    chosen = {}
    for written, value in [*config.items(), *tables.get(command, {}).items()]:
        name = canonical(written)
        try:
            if name not in DECLARED:
                raise SemnetError(unknown_option(written, DECLARED))
            value = parse_option(name, value)
        except SemnetError as error:
            raise SemnetError(say("{place}: {cause}", place=place, cause=error)) from None
        if name in (*LISTS, "like") and is_file_name(value):
            value = os.fspath(path.parent / Path(value).expanduser())
        if name in COMMANDS[command].options:
            chosen[name] = value
    return chosen


def _screen(corpus: Corpus, options: ScreenOptions, lines: Thesaurus, edition: bytes) -> Corpus:
    """`edition` only tells the memory that the list of records to drop has been edited."""
    return screen(corpus, options, lines)


def _open(source: Any, options: ReadOptions, need_text: bool, **how: Any) -> Corpus:
    return open_corpus(source, options, need_text=need_text, **how)
