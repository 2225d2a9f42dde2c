"""The network of one step, and whatever has been worked out from it since."""

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar, cast

import semnet
from semnet import CorpusNetwork, Network, SemnetError, Source, Vocabulary
from semnet.app.history import Step
from semnet.app.settings import Settings, checked, with_entries
from semnet.messages import say
from semnet.options.commands import COMMANDS

T = TypeVar("T")

VALUES_KEPT = 24
_FROM_RESAMPLES = ("stability", "rank_low", "rank_high")


def arguments(command: str, settings: Settings) -> Settings:
    """Those of the settings that the command takes. Its notes are for the page."""
    known = COMMANDS[command].options
    return {name: value for name, value in settings.items() if name in known} | {"quiet": True}


class _NodeNames:
    """What edits ask of a vocabulary, for a user's own network."""

    def __init__(self, network: Network) -> None:
        nodes = network.graph.nodes
        self._labels = dict(zip(nodes["id"], nodes["label"], strict=True))

    def __len__(self) -> int:
        return len(self._labels)

    def find(self, name: str) -> str | None:
        return name if name in self._labels else None

    def labels(self, terms: list[str]) -> list[str]:
        return [self._labels[term] for term in terms]


class Snapshot:
    """It is `settled` once it has its stability. That changes no term, place or name."""

    def __init__(self, source: Source, step: Step, settle: bool, afresh: bool = False) -> None:
        drawn_by = step.settings.get("size_by"), step.settings.get("color_by")
        is_needed = any(column in _FROM_RESAMPLES for column in drawn_by)
        self.settled = settle or is_needed or step.settings.get("resamples") == 0
        self.source, self.settings = source, step.settings
        options = arguments("build", step.settings | ({} if self.settled else {"resamples": 0}))
        self._values: dict[Hashable, Any] = {}
        network = semnet.build(source, picture=step.like, afresh=afresh, **options)
        self.has_corpus = isinstance(network, CorpusNetwork)
        # The routes that need texts or records ask `of_corpus` first.
        self.network = cast(CorpusNetwork, network)
        # These use the stages' memory, which only the thread at work may touch.
        self.facts, self.keywords = network.facts, network.keywords
        if self.has_corpus:
            self.vocabulary, self.records = self.network.vocabulary, self.network.records_read
            self.documents, self.uses = self.network.themed_documents, self.network.field_uses
        else:
            self.vocabulary, self.settled = cast(Vocabulary, _NodeNames(network)), True

    def of_corpus(self) -> Self:
        if not self.has_corpus:
            raise SemnetError(say("This study is a finished network, with no texts or records."))
        return self

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        values = self._values
        value: T = found if (found := values.get(key)) is not None else make()
        self._values = dict([*values.items(), (key, value)][-VALUES_KEPT:])
        return value

    def vocabulary_with(self, settings: Settings) -> Vocabulary:
        return semnet.vocabulary(self.source, **arguments("build", settings))

    def trying(self, concepts: Any) -> Vocabulary:
        """With the rows of these concepts, to see what they match before they are applied."""
        given = checked({"concepts": concepts or None})
        settings = with_entries(self.settings, "concepts", given.get("concepts", ()))
        return self.remembered(("trying", repr(given)), lambda: self.vocabulary_with(settings))

    def passages(self, vocabulary: Vocabulary, term: str, other: str | None) -> Any:
        """Of a term, or of its link with another."""

        def find() -> Any:
            return vocabulary.link_passages(term, other) if other else vocabulary.passages(term)

        return self.remembered((vocabulary, term, other), find)
