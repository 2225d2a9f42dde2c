"""The names of one kind, with the records that have each."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semnet.names.spelling import usual_spelling

Numbers = NDArray[np.integer[Any]]
Thesaurus = Sequence[tuple[str, str]]

_DOI = re.compile(r"10\.\d{4,9}/[!-~]+")


@dataclass(frozen=True, eq=False)
class Names:
    kind: str
    labels: list[str]
    """Distinct in any letter case. Those with most records come first."""
    record: Numbers
    """Ascending. With `name`, each name of each record once, in the order written."""
    name: Numbers
    records: int
    spellings: pa.Array
    meaning: Numbers
    """The name of each spelling, or -1."""
    uses: Numbers
    """Of each spelling."""
    unmatched: tuple[str, ...] = ()
    """The labels of the thesaurus that are no name of this kind."""
    unidentified: int = 0
    """The references that say too little to tell which work they mean."""

    @cached_property
    def counts(self) -> Numbers:
        return np.bincount(self.name, minlength=len(self.labels))

    @cached_property
    def sizes(self) -> Numbers:
        """How many names each record has."""
        return np.bincount(self.record, minlength=self.records)

    @property
    def lacking(self) -> int:
        return int(np.sum(self.sizes == 0))

    @cached_property
    def presence(self) -> csr_array:
        """Records by names."""
        ones = np.ones(len(self.name), np.int32)
        return csr_array((ones, (self.record, self.name)), (self.records, len(self.labels)))

    def find(self, text: str) -> int | None:
        """The name with this label or spelling, or the reference with this DOI."""
        return self.find_all([text])[0]

    def find_all(self, texts: Sequence[str]) -> list[int | None]:
        """As `find`, in one pass. A spelling that several people share is the commonest one's."""
        wanted = strings(texts)
        labelled, spelled = _places(strings(self.labels), wanted), _places(self.spellings, wanted)

        def found(text: str, key: str) -> int | None:
            if key in labelled:
                return labelled[key][0]
            places: Any = spelled.get(key, [])
            if not places and (doi := _DOI.search(text)):
                ending = re.escape(doi[0]) + r"(?:[\],|]|\.?$|\.? )"
                holds = pc.match_substring_regex(self.spellings, ending, ignore_case=True)
                places = pc.indices_nonzero(holds).to_numpy()
            return min(set(self.meaning[places].tolist()) - {-1}, default=None)

        return list(map(found, texts, _compared(wanted).to_pylist()))

    def containing(self, text: str) -> Numbers:
        """The names that have this text in their label or in a spelling."""
        in_label, in_spelling = (
            pc.indices_nonzero(pc.match_substring(texts, text, ignore_case=True)).to_numpy()
            for texts in (strings(self.labels), self.spellings)
        )
        return np.setdiff1d(
            np.append(in_label.astype(int), self.meaning[in_spelling[self.uses[in_spelling] > 0]]),
            [-1],
        )

    def merged(self, chosen: Numbers) -> pd.DataFrame:
        """The `spelling`, `label` and `uses` of those of these names that have several."""
        rows = np.flatnonzero(np.isin(self.meaning, chosen) & (self.uses > 0))
        found = {"name": self.meaning[rows], "spelling": self.spellings.take(rows).to_pylist()}
        uses = pd.DataFrame(found | {"uses": self.uses[rows]})
        table = uses.groupby(["name", "spelling"], as_index=False).sum()
        table = table[table["name"].duplicated(keep=False)]
        table = table.sort_values(["name", "uses"], ascending=[True, False], ignore_index=True)
        labels = [self.labels[name] for name in table["name"]]
        return table.assign(label=labels)[["spelling", "label", "uses"]]

    def lists(self) -> list[tuple[str, ...]]:
        named = np.array(self.labels, object)[self.name].tolist()
        return [tuple(named[start:end]) for start, end in pairwise([0, *np.cumsum(self.sizes)])]


class Mentions(NamedTuple):
    """Each time that a record names something, and what each spelling stands for."""

    record: Numbers
    spelling: Numbers
    spellings: pa.Array
    meaning: Numbers
    """For each spelling, the number of its label, or -1 if it names nothing."""
    labels: pa.Array
    """Those that are equal but for letter case are one name."""
    parts: Collection[str] = ()
    """In lower case, the spellings that name only a part, which a thesaurus then moves alone."""


def strings(texts: Iterable[str]) -> pa.Array:
    return pa.array(texts, pa.large_string())


def numbered(texts: pa.Array) -> tuple[Numbers, pa.Array]:
    """The number of each text, and the distinct ones."""
    encoded = texts.dictionary_encode()
    return encoded.indices.to_numpy(), encoded.dictionary


def flattened(lists: Sequence[Sequence[str]]) -> tuple[Numbers, Numbers, pa.Array]:
    """The record and the spelling of each mention, and the distinct spellings."""
    record = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    return record, *numbered(strings(chain.from_iterable(lists)))


def by_key(lists: Sequence[Sequence[str]], key: Callable[[str], str]) -> Mentions:
    """Spellings with the same key are one name, under the usual one."""
    record, spelling, spellings = flattened(lists)
    texts = spellings.to_pylist()
    meaning, keys = numbered(strings(map(key, texts)))
    uses: dict[int, dict[str, int]] = defaultdict(dict)
    counts = np.bincount(spelling).tolist()
    for text, meant, count in zip(texts, meaning.tolist(), counts, strict=True):
        uses[meant][text] = count
    labels = strings(usual_spelling(uses[meant]) for meant in range(len(keys)))
    return Mentions(record, spelling, spellings, meaning, labels)


def tabled(kind: str, mentions: Mentions, records: int, thesaurus: Thesaurus) -> Names:
    meaning, labels, unmatched = _replaced(mentions, thesaurus)
    # Lists of names are written with semicolons.
    labels = pc.replace_substring(labels, ";", ",")
    same, _ = numbered(pc.utf8_lower(labels))
    # The last of equal labels stays, which is the one that a thesaurus has written.
    kept = np.zeros(len(labels), np.int64)
    np.maximum.at(kept, same, np.arange(len(labels)))
    meaning = np.append(kept[same], [-1])[meaning]
    name = meaning[mentions.spelling]
    is_new = (name >= 0) & ~pd.Index(mentions.record * np.int64(len(labels)) + name).duplicated()
    record, name = mentions.record[is_new], name[is_new]

    counts = np.bincount(name, minlength=len(labels))
    table = pa.table({"records": counts, "label": labels})
    order = pc.sort_indices(table, [("records", "descending"), ("label", "ascending")]).to_numpy()
    order = order[: np.count_nonzero(counts)]
    rank = np.full(len(labels) + 1, -1, np.int32)
    rank[order] = np.arange(len(order))
    uses = np.bincount(mentions.spelling, minlength=len(meaning))
    return Names(
        kind=kind,
        labels=labels.take(order).to_pylist(),
        record=record.astype(np.int32),
        name=rank[name],
        records=records,
        spellings=mentions.spellings,
        meaning=rank[meaning],
        uses=uses,
        unmatched=unmatched,
        unidentified=int(uses[mentions.meaning < 0].sum()),
    )


def _replaced(
    mentions: Mentions, thesaurus: Thesaurus
) -> tuple[Numbers, pa.Array, tuple[str, ...]]:
    """What each spelling means under the thesaurus, the labels, and the lines without a match."""
    if not thesaurus:
        return mentions.meaning, mentions.labels, ()
    written = strings(chain.from_iterable(thesaurus))
    labelled, spelled = _places(mentions.labels, written), _places(mentions.spellings, written)
    keys = _compared(written).to_pylist()

    def meanings(key: str) -> list[int]:
        found = labelled.get(key) or mentions.meaning[spelled.get(key, [])].tolist()
        return sorted(set(found) - {-1})

    # The last place is for the spellings that name nothing.
    renamed = np.append(np.arange(len(mentions.labels)), -1)
    moved, added, unmatched, onward = dict[int, int](), list[str](), [], {}
    for (label, replacement), key, wanted in zip(thesaurus, keys[::2], keys[1::2], strict=True):
        if not (old := meanings(key)):
            unmatched.append(label)
            continue
        new = len(mentions.labels) + len(added) if replacement else -1
        added += [replacement] * bool(replacement)
        if replacement and len(other := meanings(wanted)) == 1 and other[0] not in old:
            onward[new] = other[0]
        if key in mentions.parts and key not in labelled:
            moved |= dict.fromkeys(spelled[key], new)
        else:
            renamed[old] = new
    meaning = renamed[mentions.meaning]
    meaning[list(moved)] = list(moved.values())
    # A replacement that is a name already joins it, under whatever label that now has.
    final = np.append(np.arange(len(mentions.labels) + len(added)), -1)
    final[list(onward)] = renamed[list(onward.values())]
    return final[meaning], pa.concat_arrays([mentions.labels, strings(added)]), tuple(unmatched)


def _compared(texts: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.utf8_lower(texts), ".", "")


def _places(texts: pa.Array, wanted: pa.Array) -> dict[str, list[int]]:
    """Where each wanted text is, whatever its letter case and full stops."""
    texts = _compared(texts)
    found = pc.indices_nonzero(pc.is_in(texts, _compared(wanted)))
    places = defaultdict(list)
    for at, text in zip(found.to_pylist(), texts.take(found).to_pylist(), strict=True):
        places[text].append(at)
    return dict(places)
