"""The subthemes of a network's themes: their table, terms, documents and maps."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from semnet.batches.prepared import Homes
from semnet.counting.tally import narrow, places_in_runs
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.network.choice import describe_terms, qualifying
from semnet.network.graph import Graph
from semnet.network.pruning import Roles
from semnet.study.memory import Memory
from semnet.text.tokens import Booleans, Integers
from semnet.themes.labels import theme_labels
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import Membership
from semnet.themes.parts import Parts, PartTerms, PartTest
from semnet.themes.stability import Stability

TERMS_EACH, FEWEST_HOLDERS = 8, 2
COLUMNS = "subtheme community label documents terms stability chance verdict".split()


@dataclass(frozen=True, eq=False)
class Subthemes:
    links: Cooccurrences
    membership: Membership
    """In the network's themes."""
    parts: Parts
    marks: PartTerms
    community: Integers
    """By part, or 0 if its theme is not shown."""
    tested: Callable[[], PartTest | None]

    @cached_property
    def _leading(self) -> Integers:
        """The terms that show the parts, the best of each part first."""
        study, marks = self.links.study, self.marks
        terms = qualifying(study.frequency(), study.options.min_frequency)
        terms = terms[(marks.part[terms] != NO_THEME) & (marks.holders[terms] >= FEWEST_HOLDERS)]
        terms = terms[np.lexsort((-marks.merit[terms], marks.part[terms]))]
        return terms[places_in_runs(marks.part[terms]) < TERMS_EACH]

    @cached_property
    def _of_theme(self) -> dict[int, Integers]:
        """For each community that has several parts with terms, those, largest first."""
        shown = np.unique(self.marks.part[self._leading])
        shown = shown[np.argsort(-self.parts.term_counts.sizes[shown], kind="stable")]
        community = self.community[shown]
        divided = np.flatnonzero(np.bincount(community) > 1).tolist()
        return {number: shown[community == number] for number in divided if number}

    @property
    def divided(self) -> list[int]:
        """The communities that have subthemes."""
        return list(self._of_theme)

    @cached_property
    def _names(self) -> np.ndarray:
        """By part, such as "3.2". The last is for NO_THEME."""
        names = np.full(len(self.community) + 1, "", object)
        for number, parts in self._of_theme.items():
            names[parts] = [f"{number}.{at}" for at in range(1, len(parts) + 1)]
        return names

    def of_nodes(self, nodes: pd.DataFrame) -> np.ndarray:
        part = self.marks.part[self.links.terms.numbers(nodes["id"].tolist())]
        return np.where(self.community[part] == nodes["community"], self._names[part], "")

    @cached_property
    def _part_of_document(self) -> Integers:
        """Of those in its own theme, the one with most of its passages."""
        cells = self.parts.membership.passages.tocoo()
        at = np.flatnonzero(self.community[cells.col] == self.membership.theme[cells.row] + 1)
        at = at[np.lexsort((-cells.col[at], cells.data[at], cells.row[at]))]
        at = at[np.diff(cells.row[at], append=-1) != 0]
        part = np.full(cells.shape[0], NO_THEME)
        part[cells.row[at]] = cells.col[at]
        return part

    @property
    def of_documents(self) -> np.ndarray:
        return self._names[self._part_of_document]

    def holding(self, subtheme: str) -> Booleans:
        """By document, whether it has a passage of the subtheme."""
        return np.asarray(self.parts.membership.passages @ (self._names[:-1] == subtheme) > 0)

    @cached_property
    def _described(self) -> tuple[pd.DataFrame, dict[int, str]]:
        """All maps' terms, by number, each in its theme's documents; and the parts' labels."""
        marks, shown = self.marks, np.concatenate(list(self._of_theme.values()))
        chosen = np.sort(self._leading[np.isin(marks.part[self._leading], shown)])
        homes = Homes(self._holds, narrow(self.community[marks.part] - 1))
        terms, as_phrases = (
            self.links.study.terms.at_home(homes),
            self.links.study.items.in_sentences,
        )
        described, number = describe_terms(terms, chosen), _numbered(marks.part[chosen], shown)
        labels = theme_labels(terms, described, number, marks.merit[chosen], as_phrases)
        return described.set_axis(chosen), dict(zip(shown.tolist(), labels, strict=True))

    @cached_property
    def _holds(self) -> Booleans:
        """Documents by themes: whether it has a passage there."""
        return np.asarray((self.membership.passages > 0).toarray())

    def graph(self, number: int, analysed: Booleans) -> Graph:
        """The links of a theme's documents. Its communities are the subthemes."""
        parts, marks, study = self._of_theme[number], self.marks, self.links.study
        leading = self._leading[np.isin(marks.part[self._leading], parts)]
        # In a memory of its own, which leaves the whole network's stages in theirs.
        study = replace(study, request=replace(study.request, memory=Memory()))
        chosen, (described, labels) = np.sort(leading), self._described
        links = replace(
            self.links,
            study=study,
            terms=study.terms.restricted(self._holds[:, number - 1]),
            chosen=chosen,
            described=described.loc[chosen].reset_index(drop=True),
        )
        community = _numbered(marks.part[chosen], parts)
        edges = links.edges(Roles(staying=tuple(range(len(leading))), needs_an_edge=False))
        untested = Stability.unmeasured(edges, community)
        graph = links.graph(edges, community, untested)

        shown = described["label"].loc[leading].to_numpy()
        documents = np.bincount(self._part_of_document[analysed] + 1, minlength=len(self._names))
        table = graph.communities.assign(
            subtheme=self._names[parts],
            label=[labels[part] for part in parts.tolist()],
            terms=["; ".join(shown[marks.part[leading] == part]) for part in parts],
            documents=documents[parts + 1],
        )
        if self.membership.in_passages:
            table["passages"] = self.parts.membership.passages[analysed].sum(axis=0)[parts]
        if tested := self.tested():
            figures = {name: np.array(values)[parts] for name, values in vars(tested).items()}
            table = table.assign(**figures)
        return replace(graph, communities=table)


def _numbered(part: Integers, shown: Integers) -> Integers:
    """Each one's place among those that are shown, from 1."""
    return np.asarray(pd.Index(shown).get_indexer(pd.Index(part)) + 1)


def subtheme_table(graphs: dict[int, Graph]) -> pd.DataFrame:
    tables = [graph.communities.assign(community=number) for number, graph in graphs.items()]
    if not tables:
        return pd.DataFrame(columns=COLUMNS)
    table = pd.concat(tables, ignore_index=True)
    return table[[*COLUMNS, *["passages"] * ("passages" in table)]]
