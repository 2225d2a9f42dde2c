"""What every kind of themes offers: it chooses the nodes, and puts them in groups."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from semnet.kinds.links import Links
from semnet.kinds.themes.subthemes import Subthemes
from semnet.messages.references import Citations
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.study.facts import RunFacts
from semnet.study.study import CorpusStudy
from semnet.terms import Terms
from semnet.text.tokens import Booleans, Integers
from semnet.themes.membership import Membership


@dataclass(frozen=True)
class ThemedGraph:
    graph: Graph
    kind: "type[Themes]"
    """The one that divided it, which may have stood in for the one that was asked for."""
    membership: Membership | None
    """Of every document, if there are any. Its theme i is the graph's community i + 1."""
    identities: Integers | None = None
    """For each community, which of the corpus's themes it is, if they outlive this network."""
    subthemes: Callable[[], Subthemes] | None = None
    """Divides the themes again, if they can be."""


class Themes(ABC):
    has_shared_terms: ClassVar[bool] = False
    """A node that no theme uses more than the others do belongs to none."""

    def nodes(self, study: CorpusStudy) -> Integers:
        """The rising numbers of the terms that are to be the nodes."""
        return study.items.nodes(study, study.terms)

    def nodes_of_group(self, study: CorpusStudy, group: Terms) -> Integers:
        """The same for a view of some documents."""
        return study.items.nodes(study, group)

    @abstractmethod
    def divide(self, links: Links) -> ThemedGraph:
        """The network of these links, with each node in its theme."""

    def shaping_by_text(self, study: CorpusStudy) -> Booleans:
        """By document, whether it shapes the themes by more than its items."""
        return np.zeros(study.terms.documents, bool)

    @classmethod
    def describe_finding(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        """For the methods paragraph: what was done before the network was built."""
        yield from ()

    @classmethod
    @abstractmethod
    def describe_result(cls, options: Options, graph: Graph, cite: Citations) -> str:
        """And how it divided."""

    @classmethod
    @abstractmethod
    def describe_test(
        cls, options: Options, facts: RunFacts, graph: Graph, cite: Citations
    ) -> Iterator[str]:
        """And how stability was measured, and what it was."""

    @classmethod
    @abstractmethod
    def advice(cls, facts: RunFacts, graph: Graph) -> list[str]:
        """Which themes are solid, and what would help the others."""
