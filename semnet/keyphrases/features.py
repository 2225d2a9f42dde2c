"""What the scorer is told of each candidate phrase."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from semnet.counting.measures import Floats
from semnet.keyphrases import background
from semnet.keyphrases.counts import BRACKET
from semnet.keyphrases.lists import SAMPLE
from semnet.keyphrases.meaning import MEASURES, word_meanings
from semnet.keyphrases.table import Table
from semnet.text import strings
from semnet.text.tokens import Booleans, Integers

Feature = tuple[str, np.ndarray]
_COMMON = 6.0
"""The rarity of the commonest nouns."""
_STEM = 6
"""Words that share so many first letters are taken for kin."""


class Features:
    """Features by name. A name's first word is its family.

    The families of `known` are known only for some rows.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.tokens = np.minimum(table.tokens, SAMPLE)
        self.rarity = table.of_words(background.rarity)
        self.counted = table.over_words(np.add, ~table.link * 1)
        # Occurrences, times the log of how much commoner the rarest word is than in common usage.
        surprise = np.log(table.count / self.tokens) + table.over_words(np.maximum, self.rarity)
        self.keyness = table.count * np.logaddexp(0, surprise)

    def __iter__(self) -> Iterator[Feature]:
        for family in (self._use, self._whole, self._words, self._text, self._position):
            yield from family()
        for family in (self._sides, self._language, self._kin, self._meaning, self._style):
            yield from family()

    def known(self) -> dict[str, Booleans]:
        table = self.table
        # In a collection of headlines or of short answers, nearly everything is a first sentence.
        titles = table.over_list(np.add, table.sums["title"]) / table.over_list(np.add, table.count)
        return {
            "position": table.is_article,
            "title": table.is_article | table.has_lead & (titles < 0.5),
            "language": ((table.language == b"en") | table.han) & table.settings.tagged,
            "long": self._has_vectors,
            "style": self._has_vectors & table.is_article,
        }

    @cached_property
    def _has_vectors(self) -> Booleans:
        return self.table.is_long & (self.table.language == b"en") & self.table.settings.tagged

    @cached_property
    def _meanings(self) -> dict[str, np.ndarray]:
        measured = word_meanings(self.table, self._has_vectors, self.keyness)
        return dict(zip(MEASURES, measured, strict=True))

    def _written(self, of_vocabulary: np.ndarray) -> np.ndarray:
        return of_vocabulary.take(self.table.words)

    def _matching(self, pattern: str) -> Booleans:
        return self._written(strings.matches(self.table.vocabulary, pattern))

    def _of_best(self, values: np.ndarray, among: Booleans | bool = True) -> Floats:
        best = self.table.over_list(np.maximum, values * among)
        return np.log((values + 0.5) / (best + 0.5))

    def _rank(self, values: np.ndarray) -> Integers:
        """How many leading rows of the list have a higher value."""
        table = self.table
        steps = np.rint(values * 16).astype(np.int64)
        span = int(steps.max()) + 1
        keys = table.owner * span + span - 1 - steps
        rising = np.sort(keys[table.leading])
        return np.searchsorted(rising, keys) - np.searchsorted(rising, table.owner * span)

    def _use(self) -> Iterator[Feature]:
        table, count = self.table, self.table.count
        several, fit = table.size > 1, table.eligible
        yield "use count", np.log(count)
        yield "use once", count == 1
        yield "use twice", count == 2
        yield "use of_best", self._of_best(count)
        yield "use of_best_phrase", self._of_best(count, several)
        yield "use rank", np.log1p(self._rank(count * fit))
        free = table.sums["free"] * fit
        of_kind = np.where(several, self._rank(free * several), self._rank(free * ~several))
        yield "use rank_of_kind", np.log1p(of_kind)
        yield "use keyness", self._of_best(self.keyness)
        yield "use keyness_rank", np.log1p(self._rank(self.keyness * fit))
        # Against the documents, and the parts of one, that as many uses would reach by chance.
        by_chance = table.documents * -np.expm1(-count / table.documents)
        many = table.documents > 1
        yield "use documents", np.log(np.minimum(table.sums["pieces"] / by_chance, 1)) * many
        parts = table.sums["part"]
        crowding = (parts.astype(np.int64) * (parts - 1)).sum(axis=0)
        yield "use crowding", np.log((8 * crowding + 4) / (count * (count - 1.0) + 4)) * ~many
        yield "use parts", (parts > 0).sum(axis=0) * ~many
        # A subject is taken up again at once, comes back later, and heads a section.
        yield "long soon_again", np.log(table.burstiness)
        yield "long returns", self._of_best(table.sums["returns"])
        yield "long heading", self._of_best(table.sums["heading"])
        yield "long heading_share", table.sums["heading"] / (count + 2)

    def _whole(self) -> Iterator[Feature]:
        """Whether it stands by itself, or inside longer phrases."""
        table, count = self.table, self.table.count
        for feature in ("bare", "free"):
            yield f"whole {feature}", table.share(feature)
            yield f"whole {feature}_count", np.log1p(table.sums[feature])
            sides = table.share(f"{feature}_left"), table.share(f"{feature}_right")
            yield f"whole {feature}_side", np.minimum(*sides)
            yield f"language {feature}_left", sides[0]
            yield f"language {feature}_right", sides[1]
        for feature in ("eligible", "quoted", "set_off", "glued"):
            yield f"whole {feature}", table.share(feature)
        yield "whole cohesion", np.log(table.cohesion)
        whole, part = table.nesting
        whole, part = whole[table.leading[whole]], part[table.leading[whole]]
        held = self._most(part, count[whole])
        yield "whole held", held / count
        yield "whole held_count", np.log1p(held)
        yield "whole held_free", self._most(part, table.sums["free"][whole]) / count
        yield "title held", self._most(part, table.sums["title"][whole]) / table.count
        yield "whole holders", np.log1p(np.bincount(part, minlength=len(table)))
        inner = self._most(whole, count[part] * (table.size[part] > 1))
        yield "whole inner_phrase", np.log(np.maximum(inner / count, 1))
        for name, rows in zip(("long", "short"), table.abbreviations, strict=True):
            yield f"whole {name}_form", np.bincount(rows, minlength=len(table)) > 0
        firm = count[whole] > 2
        inside = np.bincount(part[firm], table.sums["free"][whole[firm]], len(table))
        yield "whole inside", np.minimum(inside / count, 1)

    def _sides(self) -> Iterator[Feature]:
        """The words that make a longer phrase of it, and how firmly they hold to it."""
        table, count, words = self.table, self.table.count, self.table.word_rows
        longer = np.flatnonzero(table.leading & (table.size > 1))
        size, first, last = table.size[longer], table.first[longer], table.last[longer]
        for side, rest, joint, added, beside in (
            ("left", table.run(1, size, longer), table.run(0, 2, longer), first, first + 1),
            (
                "right",
                table.run(0, size - 1, longer),
                table.run(size - 2, size, longer),
                last,
                last - 1,
            ),
        ):
            together = count[np.where(joint < 0, longer, joint)]
            rows, times = rest[rest >= 0], count[longer][rest >= 0]
            yield f"language {side}_variety", np.log1p(np.bincount(rows, minlength=len(table)))
            yield f"language {side}_bound", self._most(rows, times) / count
            for name, values in (
                ("joint", together / count[words[added]] * together / count[words[beside]]),
                ("rarity", self.rarity[added] - _COMMON),
                ("use", np.log(count[words[added]])),
            ):
                total = np.bincount(rows, values[rest >= 0] * times, len(table))
                yield f"language {side}_{name}", total / count
        for side, end in (("left", table.first), ("right", table.last)):
            yield f"language {side}_word_bare", table.share(f"bare_{side}")[words[end]]
            yield f"language {side}_word_free", table.share(f"free_{side}")[words[end]]

    def _most(self, rows: Integers, values: Integers) -> Integers:
        largest = np.zeros(len(self.table), values.dtype)
        np.maximum.at(largest, rows, values)
        return largest

    def _summaries(self, name: str, values: np.ndarray) -> Iterator[Feature]:
        table, link = self.table, self.table.link
        yield f"words {name}_mean", table.over_words(np.add, values * ~link) / self.counted
        yield f"words {name}_least", table.over_words(np.minimum, np.where(link, np.inf, values))
        yield f"words {name}_most", table.over_words(np.maximum, np.where(link, -np.inf, values))
        yield f"language {name}_first", values[table.first]
        yield f"language {name}_last", values[table.last]

    def _words(self) -> Iterator[Feature]:
        table, rows = self.table, self.table.word_rows
        for size in (1, 2, 3):
            yield f"words {size}", table.content == size
        yield "words merged", (table.content > 1) & (table.size == 1)
        yield "words abbreviated", (table.content > self.counted) & (table.size > 1)
        yield "words many", table.content
        yield from self._summaries("rarity", self.rarity)
        yield from self._summaries("use", self._of_best(table.count)[rows])
        yield from self._summaries("keyness", self._of_best(self.keyness)[rows])
        yield from self._summaries("general", table.general)
        weight = table.count * table.over_words(np.add, np.maximum(self.rarity - _COMMON, 0))
        yield "words rarity_by_count", self._of_best(weight)
        yield "words digits", table.over_words(np.maximum, self._matching(r"\d"))

    def _kin(self) -> Iterator[Feature]:
        """Uses of a word's kin, such as "inferring" for "inference"."""
        table, rows = self.table, self.table.word_rows
        stems, stem = strings.encode(pc.utf8_slice_codeunits(table.vocabulary, 0, _STEM))
        keys = table.owner * len(stems) + stem[table.words[table.first]]
        _, family = np.unique(keys, return_inverse=True)
        counted = table.leading & (table.size == 1)
        uses = np.maximum(np.bincount(family, table.count * counted)[family], table.count)
        others = np.log(uses / table.count)[rows]
        yield "long kin", table.over_words(np.add, others * ~table.link) / self.counted
        yield "long kin_use", table.over_words(np.minimum, self._of_best(uses)[rows] * ~table.link)
        opening = np.bincount(family, table.in_lead * counted)[family]
        yield (
            "long kin_opening",
            table.over_words(np.minimum, np.log1p(opening)[rows] + 9 * table.link),
        )

    def _meaning(self) -> Iterator[Feature]:
        table, link = self.table, self.table.link
        yield "long known", np.ones(len(table))
        for name, of_rows in self._meanings.items():
            values = of_rows[table.word_rows]
            yield f"long {name}", table.over_words(np.add, values * ~link) / self.counted
            yield f"long {name}_last", values[table.last]

    def _style(self) -> Iterator[Feature]:
        """How the whole text is written, by which a report differs from a paper."""
        table, rarity = self.table, self.rarity[self.table.first]
        # The last kind of neighbour is the start of a sentence, which depends on the layout.
        sums = {f"before_{kind}": it for kind, it in enumerate(table.sums["before"][:-1])}
        sums |= {name: table.sums[name] for name in ("plural", "adjectives", "verbs", "acronyms")}
        sums |= {name: table.count * self._meanings[name] for name in ("weight", "general")}
        sums |= {"brackets": table.sums["after"][BRACKET], "rarity": table.count * rarity}
        total = table.over_list(np.add, table.count * (table.size == 1)) + 1
        for name, values in sums.items():
            yield f"style {name}", table.over_list(np.add, values * (table.size == 1)) / total
        yield "style length", np.log(self.tokens)

    def _text(self) -> Iterator[Feature]:
        """What kind of text it is: an abstract, a paper, a story, a collection."""
        table = self.table
        yield "text length", np.log(self.tokens)
        yield "text collection", np.log(np.minimum(table.documents, 30))
        uses = table.count * (table.size == 1)
        total = table.over_list(np.add, uses) + 1
        for name, values in (
            ("text general", table.general[table.first]),
            ("text rarity", self.rarity[table.first] * ~table.han),
            ("text rare", (self.rarity[table.first] > 13) * ~table.han),
            ("language all_names", table.share("names")),
            ("language all_verbs", table.share("verbs")),
            ("language all_acronyms", table.share("acronyms")),
        ):
            yield name, table.over_list(np.add, uses * values) / total

    def _position(self) -> Iterator[Feature]:
        table, counts, rows = self.table, self.table.counts, self.table.word_rows
        yield "position known", np.ones(len(table))
        yield "position first", np.log(counts.first + 3)
        yield "position start", counts.first == 0
        yield "position first_share", counts.first / table.tokens
        yield "position last_share", counts.last / table.tokens
        for feature in ("opening", "introduction"):
            yield f"position {feature}", np.log1p(table.sums[feature])
        yield "position ending", np.log1p(table.sums["part"][-1])
        opening = np.log1p(table.sums["opening"])[rows]
        yield "position words", table.over_words(np.minimum, opening)
        yield "title known", np.ones(len(table))
        for feature in ("title", "bare_title"):
            yield f"title {feature}", np.log1p(table.sums[feature])
            yield f"title {feature}_share", table.share(feature)
        yield (
            "title again",
            np.log1p((table.sums["opening"] - table.sums["title"]) * (table.sums["title"] > 0))
            * (table.documents == 1),
        )
        titled = (table.sums["title"] / table.documents)[rows].clip(max=1) ** 0.5
        yield "title words", table.over_words(np.add, titled * ~table.link) / self.counted

    def _language(self) -> Iterator[Feature]:
        """What means something else in a language other than English and Chinese."""
        table = self.table
        yield "language chinese", table.han
        yield "language english", ~table.han
        for feature in ("first_tag", "last_tag", "before", "after"):
            for kind, share in enumerate(table.share(feature)):
                yield f"language {feature}_{kind}", share
        for feature in ("capitals", "acronyms", "names", "verbs", "adjectives"):
            yield f"language {feature}", table.sums[feature] / table.sums["words"]
        for feature in ("plural", "possessives", "doubtful", "borrowed"):
            yield f"language {feature}", table.share(feature)
        letters = self._written(strings.integers(pc.utf8_length(table.vocabulary)))
        total = table.over_words(np.add, letters)
        yield "language letters", np.log(total)
        for size in (2, 3, 4):
            yield f"language letters_{size}", total == size
        yield "language first_letters", np.log(letters[table.first])
        yield "language last_letters", np.log(letters[table.last])
        yield "language shortest", np.log(table.over_words(np.minimum, letters))
        yield "language link", table.size - self.counted
        yield "language hyphen", table.over_words(np.maximum, self._matching("-"))
        abstract = self._matching("(ion|ment|ity|ics|ism|ogy|[ae]nc[ey]|ing|[性化学论法])$")
        yield "language abstract_noun", abstract[table.last]
        yield "language relational", self._matching("(al|ic|ive|ar|ary|ory)$")[table.first]


def describe(table: Table, rows: Booleans) -> tuple[list[str], np.ndarray, dict[str, Booleans]]:
    """The features' names, their values by feature and row, and which families are known."""
    features, places = Features(table), np.flatnonzero(rows)
    found = {name: values.take(places).astype(np.float32) for name, values in features}
    known = {family: where[places] for family, where in features.known().items()}
    return list(found), np.array(list(found.values())), known
