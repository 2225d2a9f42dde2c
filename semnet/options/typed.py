"""Each function's options, for editors. Written by tools/write_typed_options.py."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypedDict

File = str | PathLike[str]
WordList = File | Iterable[Any]
"""A file, a list, a dict or a data frame."""


class _Any(TypedDict, total=False):
    config: File | None


class _Read(_Any, total=False):
    lines: bool | None
    split: str | None
    sheet: str | Iterable[str] | None
    text_field: str | Iterable[str] | None
    keyword_field: str | Iterable[str] | None
    keyword_separator: str | None
    id_field: str | None
    encoding: str | None
    keep_duplicates: bool | None
    quoted: bool | None
    speakers: WordList | None
    where: str | Iterable[str] | None
    drop_records: WordList | None


class _Text(_Any, total=False):
    language: str | None
    tokenizer: Literal["default", "nltk", "jieba"] | None
    token_pattern: str | None
    keep_references: bool | None
    normalize: Literal["lemma", "stem", "lower", "none"] | None
    merge: Literal["all", "basic"] | None
    pos: str | Iterable[str] | None
    negation: bool | None
    stopwords: WordList | None
    exclude: str | Iterable[str] | None
    dictionary: WordList | None
    thesaurus: WordList | None
    only_terms: WordList | None
    concepts: WordList | None
    concept_unit: Literal["sentence", "paragraph", "document"] | None


class _Graph(_Any, total=False):
    phrases: bool | None
    min_score: float | None
    links_per_node: int | None
    edges: int | None
    nodes: int | None
    min_frequency: int | str | None
    around: str | None
    depth: int | None
    themes: Literal["corpus", "links"] | None
    meaning: str | None
    communities: Literal["leiden", "louvain", "walktrap", "infomap"] | None
    resolution: float | None
    resamples: int | None
    shuffles: int | None
    layout: Literal["forceatlas2", "spring", "kamada-kawai", "mds"] | None
    size_by: str | None


class _Count(_Any, total=False):
    items: (
        Literal[
            "terms",
            "authors",
            "institutions",
            "countries",
            "sources",
            "references",
            "cited-authors",
            "cited-sources",
        ]
        | None
    )
    counting: Literal["full", "fractional"] | None
    window: int | str | None
    within: Literal["sentence", "paragraph", "document"] | None
    ordered: bool | None
    measure: str | None
    min_count: int | None


class _Output(_Any, total=False):
    formats: str | Iterable[str] | None
    excerpts: bool | None
    theme_names: WordList | None
    like: File | None
    color_by: str | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None


class _Run(_Any, total=False):
    jobs: int | None
    batch_size: int | None
    scheduler: str | None
    force: bool | None
    quiet: bool | None
    seed: int | None


class BuildArguments(_Read, _Text, _Graph, _Count, _Output, _Run, total=False):
    dissimilarities: bool | None


class PairsArguments(_Read, _Text, _Count, _Run, total=False):
    phrases: bool | None
    pattern: str | int | Iterable[Any] | None
    min_score: float | None
    nodes: int | None
    min_frequency: int | str | None
    top: int | None
    word: str | None
    distances: bool | None
    self_pairs: bool | None


class NgramsArguments(_Read, _Text, _Run, total=False):
    window: int | str | None
    within: Literal["sentence", "paragraph", "document"] | None
    ordered: bool | None
    pattern: str | int | Iterable[Any] | None
    measure: str | None
    min_count: int | None
    min_frequency: int | str | None
    top: int | None
    n: str | int | Iterable[int] | None


class KeywordsArguments(_Read, _Text, _Run, total=False):
    window: int | str | None
    within: Literal["sentence", "paragraph", "document"] | None
    excerpts: bool | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None
    top: int | None
    method: Literal["phrases", "textrank", "tfidf"] | None
    per_document: bool | None
    plot: File | Iterable[File] | None
    plot_kind: (
        Literal[
            "bars",
            "cloud",
            "scatter",
            "heatmap",
            "network",
            "correspondence",
            "heat",
            "heat-map",
            "ca",
        ]
        | None
    )
    by: str | Iterable[str] | None
    periods: str | int | Iterable[int] | None
    bins: str | int | Iterable[Any] | None


class BriefArguments(_Read, _Run, total=False):
    language: str | None
    tokenizer: Literal["default", "nltk", "jieba"] | None
    token_pattern: str | None
    keep_references: bool | None
    normalize: Literal["lemma", "stem", "lower", "none"] | None
    merge: Literal["all", "basic"] | None
    pos: str | Iterable[str] | None
    negation: bool | None
    stopwords: WordList | None
    exclude: str | Iterable[str] | None
    dictionary: WordList | None
    thesaurus: WordList | None
    meaning: str | None
    excerpts: bool | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None
    top: int | None


class CrosstabArguments(_Read, _Text, _Run, total=False):
    phrases: bool | None
    nodes: int | None
    min_frequency: int | str | None
    excerpts: bool | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None
    top: int | None
    plot: File | Iterable[File] | None
    plot_kind: (
        Literal[
            "bars",
            "cloud",
            "scatter",
            "heatmap",
            "network",
            "correspondence",
            "heat",
            "heat-map",
            "ca",
        ]
        | None
    )
    by: str | Iterable[str] | None
    periods: str | int | Iterable[int] | None
    bins: str | int | Iterable[Any] | None


class MatrixArguments(_Read, _Text, _Count, _Run, total=False):
    phrases: bool | None
    nodes: int | None
    min_frequency: int | str | None
    excerpts: bool | None
    top: int | None
    self_pairs: bool | None
    n: str | int | Iterable[int] | None
    kind: Literal["cooccurrence", "dissimilarity", "document-term", "tfidf"] | None
    norm: Literal["l2", "l1", "none"] | None


class ConcordanceArguments(_Read, _Text, _Count, _Run, total=False):
    phrases: bool | None
    pattern: str | int | Iterable[Any] | None
    top: int | None
    with_: str | None
    context: int | None


class TokensArguments(_Read, _Text, _Run, total=False):
    phrases: bool | None
    window: int | str | None
    within: Literal["sentence", "paragraph", "document"] | None
    ordered: bool | None
    measure: str | None
    min_count: int | None
    top: int | None


class CompareArguments(_Read, _Text, _Graph, _Count, _Run, total=False):
    formats: str | Iterable[str] | None
    excerpts: bool | None
    theme_names: WordList | None
    color_by: str | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None
    by: str | Iterable[str] | None
    periods: str | int | Iterable[int] | None
    bins: str | int | Iterable[Any] | None


class SweepArguments(_Read, _Text, _Count, _Run, total=False):
    phrases: bool | None
    min_score: float | None
    links_per_node: int | None
    edges: int | None
    nodes: int | None
    min_frequency: int | str | None
    themes: Literal["corpus", "links"] | None
    meaning: str | None
    communities: Literal["leiden", "louvain", "walktrap", "infomap"] | None
    resolution: float | None
    shuffles: int | None
    excerpts: bool | None
    width: str | None
    greyscale: bool | None
    wording: Literal["en", "zh"] | None
    top: int | None
    windows: str | int | Iterable[Any] | None
    measures: str | Iterable[str] | None


class ReadArguments(_Read, total=False):
    quiet: bool | None
