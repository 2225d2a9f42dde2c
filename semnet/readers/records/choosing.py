"""Which of a file's fields hold the text, the keywords and the id."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from semnet.options.reading import ReadOptions
from semnet.readers.records import values
from semnet.readers.records.columns import Block, Columns, Keys, word_count
from semnet.readers.records.fields import (
    COMMON_NAMES,
    OPEN_ENDED,
    TABLE,
    FieldVocabulary,
    field_key,
    vocabulary,
)
from semnet.readers.records.keywords import Separator, find_separator

# Beside a title these have one meaning. Without one, a "Subject" is as likely an e-mail's.
_NAMES = vocabulary(
    title="titleInfo.title, titles.title, title.main, title.rendered",
    abstract="description.abstract, abstractText, descriptions.description, Description, "
    "Descripción",
    keywords="KW, Keyword Heading, keywordList.keyword, keywords.keyword, Identifier / keyword, "
    "identifierKeywords, Author-Supplied Keywords, Key Concepts",
    subjects="Subjects, Subject, Subject(s), Subject Terms, Subject Headings, Descriptors, "
    "MeSH Subject Headings, MeSH, MH, SH, SU, subjects.subject, subjects.item, subject.topic, "
    "subject.geographic, subject.name.namePart, subject.lcsh, subject.mesh, subject.other, "
    "subject.keyword, Materia, Materias, 主题, موضوع",
    year="date.issued, issued, originInfo.dateIssued, Publication Year, Year of Publication, YR, "
    "Degree date, published, pubDate, coverDate, datePublished, created",
    authors="contributor.author, creator, creators, creators.creator.creatorName, authors.author, "
    "name.namePart, authorString, contributors",
    source="journal.title, Journal Name, relatedItem.titleInfo.title, publicationName, venue, JN",
    type="genre, PT",
    doi="identifier.doi, externalIds.DOI, Digital Object Identifier, DO, identifier",
    id="header.identifier, recordInfo.recordIdentifier, guid, ProQuest document ID, "
    "Unique Identifier, Accession Number, UI, AN",
).aliases
_TITLES = (*TABLE.aliases["title"], *_NAMES["title"])
_BIBLIOGRAPHIC_FIELDS = ("subjects", "keywords", "authors", "doi", "year")
# Fields that may have many words, but are never read as the text.
_METADATA = re.compile(
    r"citation|publi(?:sh|cation)|rights|licen[cs]e|affiliation|institution|address|contributor|"
    r"creator|author|editor|funding|funder|reference|relation|ispartof|identifier|coverage|format|"
    r"title|accesscondition|conference|database|university|unlabelled|url$|link|^note$|\."
)
# A language, as in DSpace's "dc.title[en]", or the part of a nested field that has its value.
_ENDING = re.compile(r"(?:\[\w*\]|\.(?:value|name|term|label|\$|#text))$")
_PREFIX = re.compile(r"(?:dublincore|dc|dcterms|prism):")
_COMMON = {key: common for common, keys in _NAMES.items() for key in keys} | COMMON_NAMES

_NUMBER = re.compile(r"\d[\d:./-]*[年月日时分秒]?")
_NUMBERED = re.compile(r"(.+?)[.(#]?\d+\)?")


def choose_columns(sample: Block, vocabulary: FieldVocabulary, options: ReadOptions) -> Columns:
    """The columns that the options name, or else those that the first records suggest."""
    vocabulary = _fitted_to(vocabulary, sample)
    keywords: dict[Keys, Separator] = {}
    for name in options.keyword_field or ["keywords"]:
        columns = keyword_columns(list(sample.spellings), vocabulary, name)
        keywords |= dict.fromkeys(columns, _separator(sample, columns, vocabulary, options))
    text = tuple(vocabulary.keys(name) for name in options.text_field)
    text = text or _default_text(sample, vocabulary, list(keywords))
    bodies = set(text) - {vocabulary.keys("title"), vocabulary.keys("abstract")}
    has_passages = any(any(sample.column(keys)) for keys in bodies)
    id = vocabulary.keys(options.id_field) if options.id_field else ()
    return Columns(vocabulary, text, keywords, id, has_passages and not vocabulary.is_export)


def common_field(name: str) -> str:
    """Such as "authors" for "Creator", or "" if the name is not known."""
    return _COMMON.get(field_key(name), "")


def _fitted_to(known: FieldVocabulary, sample: Block) -> FieldVocabulary:
    """The vocabulary, with the names that these records have for a title and what is beside it."""
    if known.is_export:
        return known
    endings = Counter(key.rpartition(".")[2] for key in sample.spellings)
    nested = {key.rpartition(".")[2]: key for key in sample.spellings if "." in key}
    known = replace(known, nested={end: key for end, key in nested.items() if endings[end] == 1})
    if not (names := _unwrapped_names(sample)):
        return known
    found = {
        common: [
            key
            for alias in (*TABLE.aliases.get(common, ()), *_NAMES.get(common, ()))
            for key, name in names.items()
            if alias in (name, _ENDING.sub("", name)) and any(sample.column([key]))
        ]
        for common in (*TABLE.aliases, "subjects")
    }
    if found["text"] or not any(found[common] for common in _BIBLIOGRAPHIC_FIELDS):
        found = {common: found[common] for common in ("title", "text", "year", "authors")}
        return _with_aliases(known, found)
    subjects = tuple(dict.fromkeys(found.pop("subjects")))
    headings = () if found["keywords"] else subjects
    found["keywords" if headings else "index_keywords"] += subjects
    has_lists = any(isinstance(v, list) for key in headings for v in sample.column([key]))
    return replace(
        _with_aliases(known, found),
        separators=";；" if has_lists else "",
        subjects=subjects,
        metadata=frozenset(key for key, name in names.items() if _METADATA.search(name)),
    )


def _with_aliases(known: FieldVocabulary, found: dict[str, list[str]]) -> FieldVocabulary:
    """What was found comes first, since a table may have a better name over an empty column."""
    aliases = {
        common: tuple(dict.fromkeys((*found.get(common, ()), *keys)))
        for common, keys in known.aliases.items()
    }
    return replace(known, aliases=aliases)


def _unwrapped_names(sample: Block) -> dict[str, str]:
    """Each field's name without the wrappers that it shares with the title: "metadata.dc."."""
    names = {key: _PREFIX.sub("", key) for key in sample.spellings}
    wrappers = [
        name.removesuffix(title)
        for name in (_ENDING.sub("", name) for name in names.values())
        for title in _TITLES
        if name == title or (name.endswith(f".{title}") and title != field_key("display_name"))
    ]
    if not wrappers:
        return {}
    wrapper = min(wrappers, key=len)
    inside = [key for key, name in names.items() if name.startswith(wrapper)]
    # The title of something that a record only mentions, as in "link.title", is not its own.
    if len(inside) * 2 < len(names) and not wrapper.endswith(("dc.", "metadata.")):
        return {}
    return {key: name.removeprefix(wrapper) for key, name in names.items()}


def _separator(
    sample: Block, columns: Sequence[Keys], vocabulary: FieldVocabulary, options: ReadOptions
) -> Separator:
    of_headings = any(key in vocabulary.subjects for key in columns[0])
    if options.keyword_separator:
        separator = Separator(options.keyword_separator, is_given=True)
    elif vocabulary.separators:
        separator = Separator(vocabulary.separators)
    else:
        separator = find_separator(value for keys in columns for value in sample.column(keys))
    return replace(separator, of_headings=of_headings)


def keyword_columns(
    present: Sequence[str], vocabulary: FieldVocabulary, name: str
) -> tuple[Keys, ...]:
    """The field itself, and the columns that carry it on: "Keyword 2", or Zotero's other tags."""
    keys = vocabulary.keys(name)
    stems = {key: match[1] for key in present if (match := _NUMBERED.fullmatch(key))}
    chosen = next((key for key in keys if key in present or key in stems.values()), "")
    further = [key for key, stem in stems.items() if stem == chosen and key not in keys]
    if chosen == "manualtags" != field_key(name):
        further.append("automatictags")
    if chosen in vocabulary.subjects and chosen != field_key(name):
        further += [key for key in vocabulary.subjects if key != chosen]
        keys = tuple(key for key in keys if key not in further)
    return keys, *((key,) for key in further)


def _default_text(
    sample: Block, vocabulary: FieldVocabulary, taken: Sequence[Keys]
) -> tuple[Keys, ...]:
    present = sample.spellings
    title, abstract, text = (vocabulary.keys(name) for name in ("title", "abstract", "text"))
    if vocabulary.is_export:
        return title, abstract
    known = {key for keys in (*vocabulary.aliases.values(), *taken) for key in keys}
    known = known - {"issue"} | vocabulary.metadata  # A help desk's issues are prose.
    others = [key for key in present if key not in known]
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
    open_ended = [key for key, wording in vocabulary.wordings.items() if wording == OPEN_ENDED]
    if not prose and len(open_ended) == 1:
        prose = open_ended
    return (title, *((key,) for key in prose))


def _is_prose(sample: Block, key: str) -> bool:
    lists = ([value] if isinstance(value, str) else value for value in sample.column([key]))
    cells = [cell.strip()[:300] for cells in lists for cell in cells]
    cells = [cell for cell in cells if cell and not values.is_placeholder(cell)]
    # A date or time is no prose, however many parts it has.
    words = sum(word_count(_NUMBER.sub("", cell)) for cell in cells)
    return words >= 4 * len(cells) > 0 and len(set(cells)) * 3 >= min(len(cells), 9)
