"""What a user asked for, and the corpus that it reads."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from semnet.messages import commas
from semnet.options import Options
from semnet.options.commands import canonical, chosen_options, list_files, resolve
from semnet.options.reading import Condition, ReadOptions, ScreenOptions
from semnet.pipeline.config import read_config
from semnet.pipeline.memory import Memory
from semnet.readers import Corpus, open_corpus, screen
from semnet.readers.screening import values_in_place
from semnet.readers.wordlists import Reading

_MOST_GUESSES = 10


class Note(NamedTuple):
    """Something to tell the user, which `output.wording.notes` puts into words."""

    kind: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Request:
    command: str
    source: Any
    chosen: Mapping[str, Any]
    """The options that the user gave, checked."""
    memory: Memory
    output: Path | None = None
    """Nothing under it is input."""
    listener: Callable[[Note], None] = lambda note: None
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def of(
        cls, command: str, source: Any, given: Mapping[str, Any], output: Path | None = None
    ) -> "Request":
        chosen = _chosen(command, given)
        if isinstance(source, Corpus):
            as_read = chosen_options("read", asdict(ReadOptions.of(source.options)))
            first = vars(source).get("request") or cls("read", source, as_read, Memory())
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

    @property
    def options(self) -> Options:
        """As far as they are known before the input is."""
        return resolve(self.command, self.chosen)

    @property
    def inputs(self) -> list[Path]:
        """The files, folders, globs and lists that it names."""
        source = self.source.source if isinstance(self.source, Corpus) else self.source
        source = Path(source) if isinstance(source, str) else source
        given = source if isinstance(source, list | tuple) else [source]
        paths = [Path(path) for path in given if isinstance(path, os.PathLike)]
        return [*paths, *list_files(self.options).values()]

    def note(self, kind: str, /, **values: Any) -> None:
        self.notes.append(Note(kind, values))
        self.listener(self.notes[-1])

    def note_read(self, corpus: Corpus) -> None:
        self.note("read", corpus=corpus)
        if where := self.options.where:
            for sentence in self.memory(values_in_place, self._unscreened(), where):
                self.note("field_values", sentence=sentence)

    def note_unmatched(
        self, option: str, entries: Sequence[str], nearest: Callable[[str], str | None]
    ) -> None:
        """What the user named and the input lacks, the first with what they may have meant."""
        if entries:
            meant = {entry: nearest(entry) for entry in entries[:_MOST_GUESSES]}
            self.note("unmatched", option=option, entries=entries, meant=meant)

    @contextmanager
    def reading_lists(self, corpus: Corpus | None = None) -> Iterator[Reading]:
        """For the word lists that are read in the block, whose remarks then become notes."""
        yield (reading := Reading(self.options.encoding, corpus.sample if corpus else list))
        for remark in reading.remarks:
            self.note("list_read", sentence=remark)
        for option, words in reading.samples.items():
            self.note("list_sample", option=option, words=commas(words))

    def read(self) -> Corpus:
        options = self.options
        dropped = list_files(options).get("drop_records")
        edition = dropped.read_bytes() if dropped and dropped.is_file() else b""
        return self.memory(_screen, self._unscreened(), ScreenOptions.of(options), edition)

    def read_for_reuse(self) -> Corpus:
        """A corpus that carries this request, so that all functions given it share one memory."""
        corpus, chosen = self.read(), {k: v for k, v in self.chosen.items() if k != "quiet"}
        vars(corpus)["request"] = Request("read", self._unscreened(), chosen, self.memory)
        return corpus

    def _unscreened(self) -> Corpus:
        options, source = self.options, self.source
        reading = ReadOptions.of(options)
        need_text = self.command == "keywords" or self.chosen.get("n", (1, 1))[1] > 1
        if isinstance(source, Corpus):
            same = reading == ReadOptions.of(source.options)
            if same and not (need_text and source.mode == "keywords"):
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


def _screen(corpus: Corpus, options: ScreenOptions, edition: bytes) -> Corpus:
    """`edition` only tells the memory that the list of records to drop has been edited."""
    return screen(corpus, options)


def _open(source: Any, options: ReadOptions, need_text: bool, **how: Any) -> Corpus:
    return open_corpus(source, options, need_text=need_text, **how)
