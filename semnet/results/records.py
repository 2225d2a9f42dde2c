"""The records that were read, as their owner may see them: nothing here is withheld."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import pandas as pd

from semnet import bibliography
from semnet.counting.matrices import document_terms
from semnet.counting.terms import labels
from semnet.errors import SemnetError
from semnet.messages import option, say
from semnet.options.reading import Condition
from semnet.readers import Corpus, Document
from semnet.readers.records.columns import SHORT_FIELDS, name_in_file
from semnet.readers.records.fields import common_name, field_key, is_type_field, kind
from semnet.readers.records.parts import Content
from semnet.readers.screening import judge
from semnet.readers.survey import Survey
from semnet.results.columns import Outline, blocks_of, is_own_table
from semnet.study.documents import LeftOut, excluded_table, whole_catalogue
from semnet.study.speakers import SpeakerEntry, Turn, speaker_list
from semnet.study.study import CorpusStudy
from semnet.terms import Terms

EXCERPT_SIZE, _BEFORE_A_MATCH = 240, 50
_LISTS = ("authors", "keywords", "index_keywords", "institutions", "countries", "references")


class Record(NamedTuple):
    fields: Mapping[str, str]
    """The common ones, such as `year` and `speaker`."""
    columns: Mapping[str, str]
    """The other cells of a row of someone's own table, by their headings."""
    opening: str


class FieldValue(NamedTuple):
    value: str
    records: int
    failed: list[str]
    """The conditions that leave such records out."""


@dataclass(frozen=True, eq=False, repr=False)
class Records:
    """All that the input holds, before any screening, and with the duplicates."""

    _corpus: Corpus
    _labelled: Corpus
    """With the speakers as the transcripts have them."""

    @classmethod
    def of(cls, study: CorpusStudy) -> "Records":
        return study.memory(cls, study.request.unscreened(), study.request.opened())

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self._corpus.surveys)

    @cached_property
    def by_id(self) -> dict[str, Record]:
        cells = chain.from_iterable(map(_other_cells, self._corpus.surveys))
        firsts = (piece for piece in self._pieces("text") if not piece.continues)
        return {
            piece.id: Record(piece.fields, columns, _excerpt(piece.text, _after_title(piece)))
            for piece, columns in zip(firsts, chain(cells, repeat({})), strict=False)
        }

    def whole(self, id: str) -> tuple[dict[str, str], str]:
        """A record's fields and its text."""
        if id not in self.by_id:
            raise SemnetError(
                say("This record was left out as it was read, so it has no text here.")
            )
        fields, columns, _ = self.by_id[id]
        text = "".join(piece.text for piece in self._pieces("text") if piece.id == id)
        return {**fields, "keywords": self._keywords.get(id, ""), **columns}, text

    def search(self, words: str) -> dict[str, str]:
        """The records that have the words anywhere, each with its text or field around them."""
        sought = re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)
        found: dict[str, str] = {}
        for piece in self._pieces("text"):
            if piece.id not in found and (match := sought.search(piece.text)):
                found[piece.id] = _excerpt(piece.text, _lead_in(piece.text, match.start()))
        for id, (fields, columns, opening) in self.by_id.items():
            others = "\0".join([*columns.values(), self._keywords.get(id, "")])
            if id not in found and sought.search("\0".join([id, *fields.values(), others])):
                found[id] = opening
        return found

    def value_counts(self, field: str) -> dict[str, int]:
        return {one.value: one.records for one in self.values(field) if one.value}

    def values(self, field: str, where: Sequence[str] = ()) -> list[FieldValue]:
        """Commonest first, and "" for none. The names of one document type are one value."""
        cells = Counter(self._corpus.field_values(field, option("where")))
        is_type = is_type_field(field)
        is_list = is_type or common_name(field) in _LISTS
        counts, spellings = Counter[str](), Counter[tuple[str, str]]()
        for cell, count in cells.items():
            parts = [part.strip() for part in cell.split(";")] if is_list else [cell]
            keyed = {kind(part) if is_type else part.casefold(): part for part in parts}
            counts.update(dict.fromkeys(keyed, count))
            spellings.update(dict.fromkeys(keyed.items(), count))
        names = dict(sorted(spellings, key=lambda pair: (spellings[pair], pair)))
        conditions = {text: Condition.parse(text) for text in where}
        verdicts = {
            text: judge(condition, {*names.values()})[0]
            for text, condition in conditions.items()
            if field_key(condition.field) == field_key(field)
        }
        found = (
            FieldValue(name, counts[key], [text for text in verdicts if not verdicts[text][name]])
            for key, name in names.items()
        )
        return sorted(found, key=lambda one: (-one.records, one.value))

    @cached_property
    def turns(self) -> dict[str, Turn]:
        """Of transcripts, by their ids."""
        labelled = Records(self._labelled, self._labelled)._pieces("keywords")
        return {
            now.id: Turn(now.fields["file"], *(one.fields.get("speaker", "") for one in (was, now)))
            for was, now in zip(labelled, self._pieces("keywords"), strict=True)
        }

    def speaker_list(self, changes: Mapping[str, str]) -> list[SpeakerEntry]:
        """The list for `speakers` that also gives these turns, by their ids, other speakers."""
        turns = self.turns
        changed = {id: turns[id]._replace(speaker=name) for id, name in changes.items()}
        return speaker_list(turns | changed)

    @cached_property
    def _keywords(self) -> dict[str, str]:
        pieces = self._pieces("keywords") if self._corpus.field else ()
        return {piece.id: "; ".join(piece.keywords) for piece in pieces if piece.keywords}

    def _pieces(self, content: Content) -> Iterator[Document]:
        for part, _ in self._corpus.index.reading(content).ranges:
            yield from part.documents()


def _other_cells(survey: Survey) -> Iterator[dict[str, str]]:
    """For each of a file's documents."""
    names: dict[str, str] = {}
    if is_own_table(survey):
        columns = survey.columns
        known = (*map(columns.vocabulary.keys, SHORT_FIELDS), *columns.text, *columns.keywords)
        shown = {name_in_file(keys, survey.names) for keys in known}
        names = {key: name for key, name in survey.names.items() if name not in shown}
    if not names:
        yield from repeat({}, survey.count)
        return
    for block in blocks_of(survey):
        for row in zip(*(block.cleaned([key], str.strip) for key in names), strict=True):
            yield {name: cell for name, cell in zip(names.values(), row, strict=True) if cell}


def _after_title(piece: Document) -> int:
    title = piece.fields.get("title", "")
    return len(title) if piece.text.startswith(title) else 0


def _lead_in(text: str, match: int) -> int:
    """Some way before a match, at the start of a word if the text has spaces."""
    if (start := match - _BEFORE_A_MATCH) <= 0:
        return 0
    return text.find(" ", start, match) + 1 or match - _BEFORE_A_MATCH // 3


def _excerpt(text: str, start: int) -> str:
    is_cut = start and not text.startswith("\n", start) and start < len(text)
    words = " ".join(text[start : start + EXCERPT_SIZE].split())
    return "…" * bool(is_cut) + words + "…" * (start + EXCERPT_SIZE < len(text))


def all_records(
    study: CorpusStudy, read: Records, themed: pd.DataFrame, left: LeftOut
) -> pd.DataFrame:
    """The index is a record's number in the corpus, and -1 for one that is left out."""
    study = replace(study, options=replace(study.options, excerpts=True))
    others = excluded_table(study, left._replace(empty=left.empty & ~left.shaping))
    ids, unparsed = others["document"].tolist(), Record({}, {}, "")
    others = bibliography.catalogue(
        ids, [read.by_id.get(id, unparsed).fields for id in ids]
    ).assign(
        reason=others["reason"],
        detail=others["duplicate_of"].where(lambda id: id != "", others["detail"]),
    )
    used = themed.assign(by_text_alone=False)
    if study.options.concepts is not None:
        used["concepts"] = _concepts_by_document(study.terms).reindex(used.index)
    if left.shaping.any():
        every = whole_catalogue(study)
        used = pd.concat([used, every[left.shaping].assign(by_text_alone=True)])
    frames = [used.assign(reason="", detail=""), others.set_axis([-1] * len(others))]
    records = pd.concat(frames[: 1 + bool(len(others))])
    titles = records["title"].fillna("")
    records = records.assign(
        title=titles.where(titles != "", records["document"]),
        text=[read.by_id.get(id, unparsed).opening for id in records["document"]],
    )
    # In the order of the files, so that a record stays in its row when it is left out.
    position = {id: at for at, id in enumerate(read.by_id)}
    return records.sort_values("document", key=lambda ids: ids.map(position), kind="stable")


def _concepts_by_document(terms: Terms) -> pd.Series:
    chosen = np.flatnonzero(terms.frequency)
    documents, columns = document_terms(terms, chosen).nonzero()
    names = pd.Series(np.array(labels(terms, chosen), object)[columns])
    return names.groupby(documents).agg("; ".join)
