"""Which of a file's fields hold the text, the keywords and the id."""

import re
from collections.abc import Sequence
from dataclasses import replace

from semnet.options.reading import ReadOptions
from semnet.readers.records import catalogues, values
from semnet.readers.records.blocks import Block
from semnet.readers.records.columns import Columns, Keys, word_count
from semnet.readers.records.fields import OPEN_ENDED, Vocabulary, field_key
from semnet.readers.records.keywords import Separator, find_separator

_NUMBER = re.compile(r"\d[\d:./-]*[年月日时分秒]?")
_NUMBERED = re.compile(r"(.+?)[.(#]?\d+\)?")


def choose_columns(sample: Block, vocabulary: Vocabulary, options: ReadOptions) -> Columns:
    """The columns that the options name, or else those that the first records suggest."""
    vocabulary = catalogues.fitted(vocabulary, sample)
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


def _separator(
    sample: Block, columns: Sequence[Keys], vocabulary: Vocabulary, options: ReadOptions
) -> Separator:
    of_headings = any(key in vocabulary.subjects for key in columns[0])
    if options.keyword_separator:
        separator = Separator(options.keyword_separator, is_given=True)
    elif vocabulary.separators:
        separator = Separator(vocabulary.separators)
    else:
        separator = find_separator(value for keys in columns for value in sample.column(keys))
    return replace(separator, of_headings=of_headings)


def keyword_columns(present: Sequence[str], vocabulary: Vocabulary, name: str) -> tuple[Keys, ...]:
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


def _default_text(sample: Block, vocabulary: Vocabulary, taken: Sequence[Keys]) -> tuple[Keys, ...]:
    present = sample.spellings
    title, abstract, text = (vocabulary.keys(name) for name in ("title", "abstract", "text"))
    if vocabulary.is_export:
        return title, abstract
    known = {key for keys in (*vocabulary.aliases.values(), *taken) for key in keys}
    known = known - {"issue"} | vocabulary.apparatus  # A help desk's issues are prose.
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
