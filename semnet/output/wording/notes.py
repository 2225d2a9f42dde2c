"""The notes of the stages, in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from semnet.messages import abridged, amount, commas, listing, reworded, say, semicolons
from semnet.options import Options
from semnet.output.wording.phrases import (
    lacking_fields,
    language_name,
    language_names,
    languages_by_size,
)
from semnet.pipeline.request import Note
from semnet.terms import Terms
from semnet.text.languages import get_language

_UNMATCHED = {
    "thesaurus": "Thesaurus entries that matched nothing: {entries}.",
    "only_terms": "Listed terms that matched nothing: {entries}.",
    "concepts": "Concepts that matched nothing: {entries}.",
    "concept_words": "Words of the concepts that matched nothing: {entries}.",
    "dictionary": "Dictionary entries that matched nothing: {entries}.",
    "exclude": "Words of {--exclude} that matched nothing: {entries}.",
    "theme_names": "Terms of {--theme-names} that matched nothing: {entries}.",
}
_LABELS_SHOWN = 50


# fmt: off
_TEMPLATES = {
    "no_effect": "{option} has no effect here: {cause}.",
    "list_read": "{sentence}",
    "list_sample": "Read so, {option} has words such as {words}.",
    "field_values": "{sentence}",
    "phrases_joined": "Key phrases are single nodes; {--phrases:False} keeps their words apart.",
    "short_text": (
        "The text is so short that few pairs repeat, so words that occur twice are linked "
            "even if they meet once ({--min-count:1} {--min-frequency:2})."),
    "paths_sampled": "At this size, betweenness and closeness are estimated from a sample of "
        "nodes.",
    "matrices_left_out": "The square matrices and the dendrogram are left out above {most:,} "
        "nodes; `semnet matrix` gives the matrices.",

    "years_joined": (
        "The {years} years are joined into {periods} periods of about equal size; trends and "
            "bursts stay yearly. {--periods} sets others."),
    "groups_numbered": "Without excerpts the groups are numbered, as their names may be those of "
        "people or documents: {key}.",
    "group_without_network": "{group} gets no network. {reason}",
    "only_measure_varies": "For lists of keywords the window is the record, so only the measure "
        "varies.",
    "only_numeric_windows": "{--ordered:True} needs windows that are numbers, so the others are "
        "left out.",

    "refused": "{cause}",
    "never_meet": "{options.word} and {options.with_} never meet. Try a wider {--window}.",
    "no_keywords": "The text has no word that could be a keyword. `semnet tokens` shows why.",
    "lists_without_keywords": "No keyword in {empty:,} of {lists:,} {kind}s: they have no word to "
        "keep.",
    "missing_font": "{advice}",
    "plot_shows_best": "{path} shows the best {shown} keywords of a list.",
    "plot_shows_first": "The pictures show the first {shown} of {lists:,} documents.",
    "plot_shows_some": (
        "The pictures show {shown} of {lists:,} groups, evenly spaced from the first to the "
            "last. For years, {--periods} makes fewer."),

    "binned": (
        "{--by:{field}} is a number, so it comes in bins: {bins}. {--bins} sets others, and "
            "{--bins:0} keeps each value apart."),
    "not_numbers": "These values of {field} are not numbers, and count as missing: {examples}.",
    "few_expected": (
        "For {doubtful:,} of {terms:,} terms, expected counts are too small to trust p (see "
            "the column `reliable`). Fewer, larger groups help: {--bins}, {--periods} or "
            "{--where}."),
    "terms_everywhere": "{everywhere:,} of {terms:,} terms are in every document, so they can't "
        "differ. `semnet compare` weighs how often they occur.",
    "common_terms_skipped": (
        "The commonest terms are in nearly every document, so the table has the commonest of "
            "those in at most {share:.0%}. With {--top:N} none is passed over."),
    "plot_shows_leading": "The pictures show the first {shown} of {terms:,} terms.",

    "network_read": "Read {name} as a network ({format}, {direction}). Nodes: {nodes:,}; links: "
        "{links:,}.",
    "end_columns": "Links are between the columns headed {source} and {target}.",
    "unweighted": "The links have no weights, so each counts 1.",
    "weight_column": "The weights are from the column {column}. To use another, name it weight.",
    "weights_missing": "Links without a weight, which count 1: {links:,}.",
    "loops_left_out": "Links from a node to itself, left out: {links:,}.",
    "zeros_left_out": "Pairs with a weight of 0, which are no links: {links:,}.",
    "listed_both_ways": "Every link is listed in both directions, and counts once.",
    "links_added_up": "Links that repeat a pair, and add to its weight: {links:,}.",
    "direction_ignored": "If a link runs from its source to its target, add {--ordered:True}.",
    "not_symmetric": "The matrix is not symmetric, so links run from a row to a column.",
    "one_triangle": "One triangle of the matrix is filled, so links have no direction.",
    "dissimilarities": "The numbers are dissimilarities from 0 to 1, so a link's weight is 1 "
        "minus its number.",
    "distances": "The numbers are distances, so a link's weight is 1 divided by its distance.",
    "zero_distances": "Pairs at distance 0, which get the weight of the closest others: {links:,}. "
        "If they have no link, leave their cells empty.",
    "sheets_left_out": "Further sheets of the workbook, which are not used: {sheets:,}.",
    "rows_left_out": "Rows of totals or units, left out: {rows:,}.",
    "diagonal_frequencies": "The diagonal gives each node's frequency.",
    "diagonal_left_out": "The diagonal is not used.",
    "network_pruned": "Kept by the options: nodes {nodes:,}; links {links:,}.",
}
# fmt: on


def worded(note: Note) -> list[str]:
    if note.kind in _TEMPLATES:
        return [say(_TEMPLATES[note.kind], **note.values)]
    return list(_SENTENCES[note.kind](**note.values))


def _no_rows(kind: str, options: Options, counted: int = 0) -> Iterator[str]:
    """Only `pairs` and `ngrams` say this, and they have no --wording."""
    fitting = " that fits --pattern" if options.pattern else ""
    if counted:
        yield f"No {kind} reaches --min-score {options.min_score}. Lower it."
    elif options.min_count > 1:
        yield f"No {kind}{fitting} occurs {options.min_count} times or more. Try --min-count 1."
    else:
        yield f"The text has no {kind} of kept words{fitting}. Try --pos all --stopwords none."


def _ungrouped(documents: int, fields: str) -> Iterator[str]:
    yield say(
        "Documents left out because they have no {fields}: {documents:,}.",
        fields=lacking_fields(fields),
        documents=documents,
    )


def _lone_document(language: str, has_table: bool) -> Iterator[str]:
    table = say("jieba's table" if language == "zh" else "wordfreq's frequencies")
    if not has_table:
        unknown = "the length of words, as no frequencies of {language} are known"
        table = say(unknown, language=language_name(language))
    yield say("There is one document, so IDF comes from {table}.", table=table)


def _terms(terms: Terms, options: Options) -> Iterator[str]:
    reasons = Counter(merge.reason for merge in terms.merges)
    merged = []
    if count := reasons["variant"]:
        merged.append(
            say("{variants} in plural, hyphen or space", variants=amount(count, "variant"))
        )
    if count := reasons["abbreviation"]:
        spellings = amount(count, "spelling")
        merged.append(say("{spellings} by the corpus's own abbreviations", spellings=spellings))
    if merged:
        undo = "--merge basic" if terms.mode == "text" else "--normalize lower"
        yield say("Merged {what}; {option} keeps them apart.", what=listing(merged), option=undo)
    if terms.mode == "text":
        yield from _language_notes(terms, options)


def _unmatched(
    option: str, entries: Sequence[str], meant: Mapping[str, str | None]
) -> Iterator[str]:
    named = [
        say("{entry} (nearest: {term})", entry=entry, term=term)
        if (term := meant.get(entry))
        else entry
        for entry in entries
    ]
    yield say(_UNMATCHED[option], entries=abridged(named, _LABELS_SHOWN, semicolons))


def _language_notes(terms: Terms, options: Options) -> Iterator[str]:
    if terms.languages and options.language == "auto":
        yield say("Language: {names}.", names=commas(language_names(terms.languages)))
    for code in languages_by_size(terms.languages):
        if note := get_language(code).note:
            yield note


_SENTENCES: dict[str, Callable[..., Iterable[str]]] = {
    "read": lambda corpus: map(reworded, corpus.notes),
    "terms": _terms,
    "unmatched": _unmatched,
    "ungrouped": _ungrouped,
    "no_rows": _no_rows,
    "lone_document": _lone_document,
}
