"""The common fields of records that describe works, under Dublin Core's names or nested ones."""

import re
from collections import Counter
from dataclasses import replace

from semnet.readers.records.blocks import Block
from semnet.readers.records.fields import COMMON_NAMES, TABLE, Vocabulary, field_key, vocabulary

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
_SIGNS_OF_A_WORK = ("subjects", "keywords", "authors", "doi", "year")
# Wordy, and yet not what a work says.
_APPARATUS = re.compile(
    r"citation|publi(?:sh|cation)|rights|licen[cs]e|affiliation|institution|address|contributor|"
    r"creator|author|editor|funding|funder|reference|relation|ispartof|identifier|coverage|format|"
    r"title|accesscondition|conference|database|university|unlabelled|url$|link|^note$|\."
)
# A language, as in DSpace's "dc.title[en]", or the part of a nested field that has its value.
_ENDING = re.compile(r"(?:\[\w*\]|\.(?:value|name|term|label|\$|#text))$")
_PREFIX = re.compile(r"(?:dublincore|dc|dcterms|prism):")
_COMMON = {key: common for common, keys in _NAMES.items() for key in keys} | COMMON_NAMES


def common_field(name: str) -> str:
    """Such as "authors" for "Creator", or "" if the name is not known."""
    return _COMMON.get(field_key(name), "")


def fitted(known: Vocabulary, sample: Block) -> Vocabulary:
    """The vocabulary, with the names that these records have for a title and what is beside it."""
    if known.is_export:
        return known
    endings = Counter(key.rpartition(".")[2] for key in sample.spellings)
    nested = {key.rpartition(".")[2]: key for key in sample.spellings if "." in key}
    known = replace(known, nested={end: key for end, key in nested.items() if endings[end] == 1})
    if not (names := _beside_the_title(sample)):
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
    if found["text"] or not any(found[common] for common in _SIGNS_OF_A_WORK):
        found = {common: found[common] for common in ("title", "text", "year", "authors")}
        return _with(known, found)
    subjects = tuple(dict.fromkeys(found.pop("subjects")))
    headings = () if found["keywords"] else subjects
    found["keywords" if headings else "index_keywords"] += subjects
    has_lists = any(isinstance(v, list) for key in headings for v in sample.column([key]))
    return replace(
        _with(known, found),
        separators=";；" if has_lists else "",
        subjects=subjects,
        apparatus=frozenset(key for key, name in names.items() if _APPARATUS.search(name)),
    )


def _with(known: Vocabulary, found: dict[str, list[str]]) -> Vocabulary:
    """What was found comes first, since a table may have a better name over an empty column."""
    aliases = {
        common: tuple(dict.fromkeys((*found.get(common, ()), *keys)))
        for common, keys in known.aliases.items()
    }
    return replace(known, aliases=aliases)


def _beside_the_title(sample: Block) -> dict[str, str]:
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
