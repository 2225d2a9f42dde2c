"""The network of one step, and whatever has been worked out from it since."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from semnet.app.history import Settings, Step, checked, with_entries
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.options.commands import COMMANDS
from semnet.pipeline.build import build_network
from semnet.pipeline.opening import open_study
from semnet.readers import Corpus
from semnet.results.network import CorpusNetwork
from semnet.study.memory import Memory
from semnet.study.request import Request
from semnet.study.study import CorpusStudy

T = TypeVar("T")

VALUES_KEPT = 24
_FROM_RESAMPLES = ("stability", "rank_low", "rank_high")


@dataclass(frozen=True)
class Source:
    """A study's input, with the stages' memory of it."""

    paths: list[Path]
    memory: Memory = field(default_factory=Memory)

    def request(self, command: str, settings: Settings) -> Request:
        """With those of the settings that the command takes."""
        known = COMMANDS[command].options
        given = {name: value for name, value in settings.items() if name in known}
        chosen = Request.of(command, self.paths, given).chosen
        return Request(command, self.paths, chosen, self.memory)


class Cleaned:
    """A study's terms, which need not make a network."""

    def __init__(self, study: CorpusStudy) -> None:
        self.study = study
        self._values: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        values = self._values
        value: T = found if (found := values.get(key)) is not None else make()
        self._values = dict([*values.items(), (key, value)][-VALUES_KEPT:])
        return value

    def number_of(self, term: str) -> int:
        """A kept term's number, by its id."""
        number = int(self.study.terms.numbers([term])[0])
        if number < 0 or not self.study.terms.frequency[number]:
            raise SemnetError(say("The study no longer has the term {term!r}.", term=term))
        return number


class Snapshot(Cleaned):
    """It is `settled` once it has its stability. That changes no term, place or name."""

    def __init__(self, source: Source, step: Step, settle: bool, afresh: bool = False) -> None:
        drawn_by = step.settings.get("size_by"), step.settings.get("color_by")
        is_needed = any(column in _FROM_RESAMPLES for column in drawn_by)
        self.settled = settle or is_needed or step.settings.get("resamples") == 0
        request = source.request(
            "build", step.settings | ({} if self.settled else {"resamples": 0})
        )
        self.source, self.settings = source, step.settings
        shown = build_network(request, step.like, afresh)
        if not isinstance(shown, CorpusNetwork):
            raise SemnetError(
                say(
                    "This is a finished network, with no text or records to clean. Study it with "
                    "semnet build FILE -o DIR, and open the report that this writes."
                )
            )
        super().__init__(shown.study)
        self.shown, self.graph = shown, shown.graph
        # These use the stages' memory, which only the thread at work may touch.
        self.facts = shown.facts
        self.documents = shown.themed_documents
        self.by_text_alone = shown.left_out.shaping
        """By document: it has no keywords, yet its title or abstract shapes the themes."""

    def unscreened(self) -> Corpus:
        """With the records that the user has left out."""
        screening = {"where": None, "drop_records": None}
        return self.source.request("build", self.settings | screening).read()

    def trying(self, concepts: Any) -> Cleaned:
        """With the rows of these concepts, to see what they match before they are applied."""
        given = checked({"concepts": concepts or None})
        settings = with_entries(self.settings, "concepts", given.get("concepts", ()))
        request = self.source.request("build", settings)
        return self.remembered(("trying", repr(given)), lambda: Cleaned(open_study(request)))
