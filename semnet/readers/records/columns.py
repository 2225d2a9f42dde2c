"""Which of a file's fields hold the text, the keywords and the id, and a record read by them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from semnet.options.reading import ReadOptions
from semnet.readers.records import abstracts, document_types, values
from semnet.readers.records.blocks import Block, first_filled
from semnet.readers.records.fields import Vocabulary, field_key
from semnet.readers.records.keywords import Separator, find_separator

SHORT_FIELDS = (
    *("title", "authors", "year", "source", "doi", "type", "citations", "speaker", "section"),
)
MAX_FIELD = 1000
Keys = tuple[str, ...]
_NUMBER = re.compile(r"\d[\d:./-]*[年月日时分秒]?")
_NUMBERED = re.compile(r"(.+?)[.(#]?\d+\)?")


class Entry(NamedTuple):
    """What every run needs of one record. Its other fields are read again on demand."""

    id: str
    paragraphs: tuple[str, ...]
    """One for each field that is read as text."""
    keywords: tuple[str, ...]
    fields: dict[str, str]
    body: str
    """The text other than the title."""
    accession: str
    pmid: str
    issue: str
    page: str

    @property
    def text(self) -> str:
        return joined(self.paragraphs)


Entries = dict[str, list[Any]]
"""The entries of a block, as a column for each field of Entry."""


def joined(paragraphs: Sequence[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


@dataclass(frozen=True)
class Columns:
    vocabulary: Vocabulary
    text: tuple[Keys, ...]
    keywords: tuple[Keys, ...]
    separator: Separator
    id: Keys
    has_passages: bool
    """The records have texts of their own, so that several may share a title or DOI."""

    def entries(self, block: Block) -> Entries:
        keys = self.vocabulary.keys
        title, abstract = keys("title"), keys("abstract")
        texts = {field: self._texts(block, field) for field in {*self.text, title}}
        short = {name: self.values(block, name) for name in SHORT_FIELDS if name != "title"}
        short = {"title": texts[title], **short}
        filled = {name: column for name, column in short.items() if any(column)}
        fields: list[dict[str, str]] = [{} for _ in block.records]
        for name, column in filled.items():
            for of_record, value in zip(fields, column, strict=True):
                if value:
                    of_record[name] = value[:MAX_FIELD]

        bodies = list(map(joined, _rows(block, [texts[f] for f in self.text if f != title])))
        if abstract not in texts and not all(bodies):
            bodies = first_filled(bodies, self._texts(block, abstract))
        accessions = first_filled(
            block.cleaned(keys("accession"), values.accession),
            block.cleaned(keys("link"), values.scopus_id),
        )
        pmids = block.cleaned(keys("pmid"), values.pubmed_id)
        ids = [accessions, [of_record.get("doi", "") for of_record in fields], pmids]
        if "id" not in keys("index_keywords"):  # In Web of Science, ID is the tag of Keywords Plus.
            ids.insert(len(ids) if self.vocabulary.is_export else 0, self.values(block, "id"))
        named_ids = block.cleaned(self.id, lambda id: " ".join(values.unescape(id).split()))
        return {
            "id": first_filled(named_ids, *ids),
            "paragraphs": _rows(block, [texts[field] for field in self.text]),
            "keywords": self._keywords(block),
            "fields": fields,
            "body": bodies,
            "accession": accessions,
            "pmid": pmids,
            "issue": self.values(block, "issue"),
            "page": self.values(block, "page"),
        }

    def values(self, block: Block, name: str) -> list[str]:
        """Any field, on one line. `name` is a common name or a field's key."""
        keys = self.vocabulary.keys(name)
        match name:
            case "year":
                present = [key for key in keys if key in block.spellings] or keys[:1]
                return first_filled(*(block.cleaned([key], values.year) for key in present))
            case "doi":
                return list(map(values.doi, block.column(keys)))
            case "citations":
                return first_filled(
                    block.cleaned(keys, values.count),
                    block.cleaned(self.vocabulary.keys("notes"), values.citations_noted),
                    # Scopus has long written nothing for a paper that is not cited.
                    ("0" * (value == "") for value in block.column(["citedby"], missing=[])),
                )
            case "type":
                return block.cleaned(keys, lambda v: document_types.spelled_out(values.one_line(v)))
            case "title" | "abstract" | "text":
                return [" ".join(text.split()) for text in self._texts(block, keys)]
            case "keywords" if self.keywords[0] == keys:
                return list(map("; ".join, self._keywords(block)))
            case "keywords" | "index_keywords":
                return ["; ".join(self.separator.split(value)) for value in block.column(keys)]
        return block.cleaned(keys, values.one_line)

    def _texts(self, block: Block, keys: Keys) -> list[str]:
        texts = [values.running_text(value) if value else "" for value in block.column(keys)]
        if keys[0] in self.vocabulary.keys("title"):
            return [" ".join(text.split()) for text in texts]
        if keys[0] in self.vocabulary.keys("abstract"):
            texts = abstracts.tidy_abstracts(texts)
        else:
            texts = [text and abstracts.without_notices(text) for text in texts]
        return ["" if values.is_placeholder(text) else text for text in texts]

    def _keywords(self, block: Block) -> list[tuple[str, ...]]:
        split, is_final = self.separator.split, not self.vocabulary.is_export
        lists: list[tuple[str, ...]] = [()] * len(block)
        for keys in self.keywords:
            pairs = zip(lists, block.column(keys), strict=True)
            lists = [found + split(value, is_final) if value else found for found, value in pairs]
        return lists


def _rows(block: Block, columns: list[list[str]]) -> list[tuple[str, ...]]:
    return list(zip(*columns, strict=True)) if columns else [()] * len(block)


def choose_columns(sample: Block, vocabulary: Vocabulary, options: ReadOptions) -> Columns:
    """The columns that the options name, or else those that the first records suggest."""
    present = list(sample.spellings)
    keywords = _keyword_columns(present, vocabulary, options.keyword_field or "keywords")
    text = tuple(vocabulary.keys(name) for name in options.text_field)
    text = text or _default_text(sample, vocabulary, keywords)
    bodies = set(text) - {vocabulary.keys("title"), vocabulary.keys("abstract")}
    has_passages = any(any(sample.column(keys)) for keys in bodies)
    if options.keyword_separator:
        separator = Separator(options.keyword_separator, is_given=True)
    elif vocabulary.separators:
        separator = Separator(vocabulary.separators)
    else:
        separator = find_separator(value for keys in keywords for value in sample.column(keys))
    id = vocabulary.keys(options.id_field) if options.id_field else ()
    return Columns(
        vocabulary, text, keywords, separator, id, has_passages and not vocabulary.is_export
    )


def _keyword_columns(present: Sequence[str], vocabulary: Vocabulary, name: str) -> tuple[Keys, ...]:
    """The field itself, and the columns that carry it on: "Keyword 2", or Zotero's other tags."""
    keys = vocabulary.keys(name)
    stems = {key: match[1] for key in present if (match := _NUMBERED.fullmatch(key))}
    chosen = next((key for key in keys if key in present or key in stems.values()), "")
    further = [key for key, stem in stems.items() if stem == chosen and key not in keys]
    if chosen == "manualtags" != field_key(name):
        further.append("automatictags")
    return keys, *((key,) for key in further)


def _default_text(sample: Block, vocabulary: Vocabulary, taken: Sequence[Keys]) -> tuple[Keys, ...]:
    present = sample.spellings
    title, abstract, text = (vocabulary.keys(name) for name in ("title", "abstract", "text"))
    if vocabulary.is_export:
        return title, abstract
    known = {key for keys in (*vocabulary.aliases.values(), *taken) for key in keys}
    others = [key for key in present if key not in known or key == "issue"]  # As in a help desk.
    prose = [key for key in others if _is_prose(sample, key)]
    # A "Summary" or "Content" may be a one-word rating or a category beside the real text.
    if any(
        key in ("abstract", "text", "摘要", "abstractnote") or not prose or _is_prose(sample, key)
        for key in present
        if key in abstract + text
    ):
        return title, abstract, text
    if len(prose) > 1:
        return ()
    if not prose and len(present) == 1:
        prose = others
    return (title, *((key,) for key in prose))


def _is_prose(sample: Block, key: str) -> bool:
    cells = [cell.strip()[:300] for cell in sample.column([key]) if isinstance(cell, str)]
    cells = [cell for cell in cells if cell and not values.is_placeholder(cell)]
    # A date or time is no prose, however many parts it has.
    words = sum(word_count(_NUMBER.sub("", cell)) for cell in cells)
    return words >= 4 * len(cells) > 0 and len(set(cells)) * 3 >= min(len(cells), 9)


def word_count(text: str) -> float:
    """Roughly: two characters of Chinese or Japanese make a word."""
    return len(text.split()) + (0 if text.isascii() else sum(c >= "\u2e80" for c in text) / 2)


def name_in_file(keys: Keys, names: Mapping[str, str]) -> str | None:
    return next((names[key] for key in keys if key in names), None)
