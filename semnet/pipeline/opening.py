"""From a request to a study: read the input, choose the kinds, and settle the options."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semnet.errors import SemnetError
from semnet.kinds.items import Items, Settings
from semnet.kinds.items.keywords import Keywords
from semnet.kinds.items.listed import ListedKeywords, ListedWords
from semnet.kinds.items.names import NAMED
from semnet.kinds.items.words import Words
from semnet.messages import option, say
from semnet.names import kind_of_field, unmatched_entries
from semnet.options import Options
from semnet.options.commands import COMMANDS, DECLARED, list_files
from semnet.options.reading import ReadOptions
from semnet.options.running import LayoutOptions
from semnet.ownership import file_digest
from semnet.readers import Corpus
from semnet.study.request import Request
from semnet.study.study import CorpusStudy, Study
from semnet.terms import Terms

if TYPE_CHECKING:  # It loads the graph libraries, which the table commands do without.
    from semnet.readers.networks.given import GivenNetwork

Adjustment = Callable[[Request, Items, Options, Terms], Settings]
"""The options that a command dictates once it has seen the terms."""

# The first that suits the input and the options is taken.
_ITEM_KINDS: tuple[type[Items], ...] = (
    *NAMED,
    Words,
    Keywords,
    ListedWords,
    ListedKeywords,
)

_WITHOUT_TEXT: dict[str, Any] = {"themes": "links", "resamples": 0, "shuffles": 0}
_FOR_ANY_NETWORK = {
    *"encoding exclude ordered nodes edges links_per_node min_score communities resolution".split(),
    "dissimilarities",
    *(one.name for one in fields(LayoutOptions)),
}
_GIVEN_OPTIONS = [
    name
    for name in COMMANDS["build"].options
    if name in _FOR_ANY_NETWORK or DECLARED[name].metadata["group"] in ("output", "run")
]
"""Those that a user's own network takes."""


def open_study(request: Request, adjust: Adjustment | None = None) -> CorpusStudy:
    request, corpus = _read(request)
    items = next(kind() for kind in _ITEM_KINDS if kind.suits(request.options, corpus))
    request.note_read(replace(corpus, notes=items.reading_notes(corpus)))
    defaults, fixed = items.defaults(request, corpus), items.fixed_options(request)
    options = request.settled(defaults, fixed)
    _note_idle_options(request, options, corpus, items, fixed)

    lists = items.word_lists(request, options, corpus)
    fixed |= {"exclude": items.excluded(options, corpus, lists)}
    options = request.settled(defaults, fixed)
    terms = items.terms(request, options, corpus, lists)
    for message in items.notes(terms, options):
        request.note(message)
    for name, entries in terms.unmatched.items():
        # A concept's name is no word of the text.
        nearest = (lambda _: None) if name == "concepts" else terms.nearest_term
        if name == "thesaurus" and corpus.field:  # A line may be for the table of authors.
            entries = unmatched_entries(corpus, entries)
        request.note_unmatched(name, entries, nearest)

    if adjust:
        options = request.settled(defaults, fixed | adjust(request, items, options, terms))
    return CorpusStudy(
        request=request,
        options=options,
        option_names=COMMANDS[request.command].options,
        sources=_sources(corpus),
        inputs=list(corpus.inputs),
        list_digests=_list_digests(options),
        corpus=corpus,
        items=items,
        lists=lists,
        terms=terms,
    )


def _read(request: Request) -> tuple[Request, Corpus]:
    """A --keyword-field that holds names stands for --items."""
    fields, kind = request.options.keyword_field, request.options.items
    if kind == "terms" and len(fields) == 1 and (named := kind_of_field(fields[0])):
        kind, fields = named, ()
        chosen = {**request.chosen, "items": kind, "keyword_field": fields}
        request = replace(request, chosen=chosen)
        taken = "That field holds names, so it is read as with {--items:{kind}}."
        request.note(say(taken, kind=kind), is_safe=True)
    try:
        return request, request.read()
    except SemnetError as refusal:
        if kind == "terms" or fields:
            raise
        # A table of names needs no column of text or keywords.
        with suppress(SemnetError):
            field = next(one.field for one in NAMED if one.kind == kind)
            listed = replace(request, chosen={**request.chosen, "keyword_field": (field,)})
            return listed, listed.read()
        raise refusal


def given_network(request: Request) -> GivenNetwork | None:
    """None if the source is texts or records."""
    from semnet.readers.networks.opening import open_network

    options = request.options
    reading = ReadOptions.of(options), options.ordered, options.dissimilarities
    return request.memory(open_network, request.source, *reading)


def open_network_study(request: Request, given: GivenNetwork) -> Study:
    for name in sorted(request.chosen.keys() - _GIVEN_OPTIONS):
        if request.chosen[name] != _WITHOUT_TEXT.get(name):
            raise SemnetError(
                say(
                    "{option} needs texts or records, and the input is a network ({format}). Leave "
                    "it out. To keep less of a network, use {--nodes} or {--min-score}.",
                    option=option(name),
                    format=say(given.format),
                )
            )
    if request.options.ordered and not given.directed:
        raise SemnetError(
            say(
                "{--ordered:True} gives a direction to an edge list, and this input ({format}) has "
                "none. Leave it out.",
                format=say(given.format),
            )
        )
    defaults: Settings = {"nodes": 0, "links_per_node": 0}
    if "frequency" not in given.nodes or given.nodes["frequency"].dtype.kind not in "if":
        defaults["size_by"] = "strength"
    options = request.settled(defaults, _WITHOUT_TEXT)
    return Study(
        request=request,
        options=options,
        option_names=_GIVEN_OPTIONS,
        sources=[file.path for file in given.inputs],
        inputs=list(given.inputs),
        list_digests=_list_digests(options),
    )


def _sources(corpus: Corpus) -> list[Path]:
    source = corpus.source if corpus.inputs else ()
    paths = map(Path, [source] if isinstance(source, str | os.PathLike) else source)
    return sorted({path if str(path) == "-" else path.expanduser().absolute() for path in paths})


def _list_digests(options: Options) -> dict[str, str]:
    return {name: file_digest(path) for name, path in list_files(options).items()}


def _note_idle_options(
    request: Request, options: Options, corpus: Corpus, items: Items, fixed: Mapping[str, Any]
) -> None:
    """Those that the user gave and that have no effect. A default is no news."""
    command, told = COMMANDS[request.command], set()
    for names, cause in (*items.idle_options(corpus), *_idle(request.command, options, corpus)):
        for name in names.split():
            default = command.defaults.get(name, getattr(Options, name))
            value = request.chosen.get(name, default)
            if value not in (default, fixed.get(name, default)) and name not in told:
                told.add(name)
                idle = say(
                    "{option} has no effect here: {cause}.", option=option(name), cause=cause
                )
                request.note(idle, is_safe=True)


def _idle(command: str, options: Options, corpus: Corpus) -> Iterator[tuple[str, str]]:
    yield "dissimilarities", say("the input is texts or records, and not a network")
    if options.items == "terms":
        yield "counting", _with("items", "terms")
    if corpus.surveys and all(survey.record_parts for survey in corpus.surveys):
        yield "lines", say("the input is records, each of which is a document")

    unused = {"concordance": "measure min_count"}.get(command, " ".join(COMMANDS[command].ignores))
    yield unused, say("`semnet {command}` does not use it", command=command)
    if command == "matrix":
        unused = {
            "cooccurrence": "norm",
            "dissimilarity": "norm measure",
            "document-term": "norm window ordered measure self_pairs",
            "tfidf": "window ordered measure self_pairs",
        }[options.kind]
        yield unused, _with("kind", options.kind)
    if command == "keywords" and options.method != "textrank":
        yield "window within", _with("method", options.method)
    counts_runs = command == "ngrams" or options.n != (1, 1)
    if isinstance(options.window, str) and not counts_runs and command != "sweep":
        yield "within", _with("window", options.window)
    if options.normalize in ("lower", "none"):
        yield "merge", _with("normalize", options.normalize)
    if command == "build" and not options.resamples:
        yield "shuffles", _with("resamples", 0)

    for names, needed in (("depth", "around"), ("concept_unit", "concepts")):
        if not getattr(options, needed):
            yield names, say("it needs {option}", option=option(needed))
    if "plot" in COMMANDS[command].options and not options.plot:
        yield "width greyscale", say("it needs {option}", option=option("plot"))


def _with(name: str, value: object) -> str:
    return say("it does not apply with {option}", option=option(name, value))
