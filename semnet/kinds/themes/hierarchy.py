"""The themes that were found in a corpus, their parts, and what the user's names make of both."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from semnet.batches import Prepared
from semnet.errors import SemnetError
from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.kinds.themes import naming
from semnet.kinds.themes.subthemes import Subthemes
from semnet.messages import say
from semnet.network.graph import Graph, Naming
from semnet.options.network import StabilityOptions, ThemeOptions
from semnet.readers.theme_names import subtheme_term
from semnet.study.study import CorpusStudy
from semnet.text.tokens import Integers
from semnet.themes.chance import ThemeTest, assess_themes
from semnet.themes.distinctive import best_themes, threshold
from semnet.themes.finding import CorpusThemes, DividedSample
from semnet.themes.likeness import NO_THEME
from semnet.themes.membership import Membership, ThemeTermCounts, term_counts_by_document
from semnet.themes.parts import (
    Parts,
    PartTerms,
    PartTest,
    Regrouping,
    assess_parts,
    find_parts,
    part_terms,
    regrouped_test,
)


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """It holds no names, so that a new name for a theme repeats no work."""

    divided: DividedSample
    found: CorpusThemes
    evidence: Prepared
    regrouping: Regrouping | None = None

    def parts(self, study: CorpusStudy) -> Parts:
        method = ThemeOptions.of(study.options), study.options.seed
        return study.memory(find_parts, self.found, self.evidence, *method)

    def following_names(self, study: CorpusStudy) -> "Hierarchy":
        regrouping, _ = self._naming(study)
        return study.memory(Hierarchy, self.divided, self.found, self.evidence, regrouping)

    def term_counts(self, study: CorpusStudy, found: CorpusThemes) -> ThemeTermCounts:
        """Of the study's own terms, which need not be those that the themes were found from."""
        if self.evidence is study.terms:
            return found.term_counts
        return study.memory(term_counts_by_document, study.terms, found.membership)

    def tested(self, study: CorpusStudy) -> ThemeTest:
        tested = study.memory(assess_themes, self.divided, *_tests(study))
        if self.regrouping is None:
            return tested
        return study.memory(regrouped_test, tested, self.parts(study), self.regrouping)

    def with_naming(self, study: CorpusStudy, graph: Graph, shown: Integers) -> Graph:
        """A theme that was a subtheme keeps that one's verdict, or the weakest of several."""
        _, named = self._naming(study)
        table = graph.communities.copy()
        new = self.regrouping.new_themes() if self.regrouping else {}
        if new and (tested := self._parts_tested(study)):
            for row in np.flatnonzero(np.isin(shown, list(new))):
                weakest = min(new[shown[row]], key=tested.stability.__getitem__)
                for column, values in vars(tested).items():
                    table.loc[row, column] = values[weakest]
        names = {at: named.names[one] for at, one in enumerate(shown, 1) if one in named.names}
        return replace(graph, communities=table, naming=replace(named, names=names))

    def subthemes(self, links: Cooccurrences, membership: Membership, shown: Integers) -> Subthemes:
        study, parts = links.study, self.parts(links.study)
        theme = self.regrouping.of_parts(parts) if self.regrouping else parts.theme
        community = np.zeros(theme.max() + 1, np.int64)
        community[shown] = np.arange(1, len(shown) + 1)
        tested = partial(self._parts_tested, study)
        return Subthemes(links, membership, parts, self._marks(study), community[theme], tested)

    def _marks(self, study: CorpusStudy) -> PartTerms:
        return study.memory(part_terms, self.parts(study), study.terms)

    def _parts_tested(self, study: CorpusStudy) -> PartTest | None:
        if not study.options.resamples:
            return None
        whole = study.memory(assess_themes, self.divided, *_tests(study))
        return study.memory(assess_parts, self.parts(study), whole, *_tests(study))

    def _naming(self, study: CorpusStudy) -> tuple[Regrouping | None, Naming]:
        """Its names are by the user's theme, from 0."""
        if not study.request.theme_names or self.found.units is None:
            return None, Naming()
        of_themes, of_parts = self._claims(study)
        home = naming.joined(self.found.centres.count, of_themes)
        if not max(home):
            raise SemnetError(say("{--theme-names} gives all themes one name. Keep two apart."))
        number = {name: home[theme] for theme, name in of_themes.items()}
        moved = {}
        for part, name in sorted(of_parts.items()):
            number.setdefault(name, max([*home, *number.values()]) + 1)
            if number[name] != home[self.parts(study).theme[part]]:
                moved[part] = number[name]
        named = Naming(
            {theme: name for name, theme in number.items()},
            naming.repeated(of_themes),
            tuple(of_parts[part] for part in moved),
        )
        regrouping = Regrouping(tuple(home), tuple(moved.items()))
        return regrouping if named.joined or moved else None, named

    def _claims(self, study: CorpusStudy) -> tuple[dict[int, str], dict[int, str]]:
        """The names of themes, and those of parts."""
        counts = self.term_counts(study, self.found)
        least = threshold(study.items.in_sentences)
        themes, parts = [], []
        for word, name in study.request.theme_names:
            if (term := study.terms.find_term(subtheme_term(word) or word)) is None:
                continue
            if subtheme_term(word):
                parts.append((int(self._marks(study).part[term]), name))
            else:
                best = best_themes(counts.holders[[term]], counts.sizes, least)
                themes.append((int(best.theme_if_distinctive[0]), name))
        return (
            naming.claims(one for one in themes if one[0] != NO_THEME),
            naming.claims(one for one in parts if one[0] != NO_THEME),
        )


def _tests(study: CorpusStudy) -> tuple[ThemeOptions, StabilityOptions, int]:
    return ThemeOptions.of(study.options), StabilityOptions.of(study.options), study.options.seed
