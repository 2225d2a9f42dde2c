"""The commands, and how the options that a user gave become those of a run."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from semnet.errors import SemnetError
from semnet.messages import commas, option, say
from semnet.options import Options
from semnet.options.tables import PLOT_KINDS

_PREPARING = ("read", "text", "run")
_TERMS = ("nodes", "min_frequency")
_PLOTS = ("plot", "plot_kind", "width", "greyscale", "wording")
_GROUPS = ("by", "periods", "bins")
_EVERY_WORD = {"normalize": "lower", "pos": ("all",), "stopwords": "none"}


@dataclass(frozen=True)
class Command:
    help: str
    groups: tuple[str, ...]
    further: tuple[str, ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    writes_folder: bool = False
    ignores: tuple[str, ...] = ()
    """Options that are accepted without effect, so that those of `pairs` can be pasted."""

    @cached_property
    def options(self) -> list[str]:
        return [
            one.name
            for one in fields(Options)
            if one.metadata["group"] in self.groups or one.name in self.further + self.ignores
            if one.name not in self.without
        ]

    def default(self, name: str) -> Any:
        """None where it depends on the input or on other options."""
        adaptive = {"measure", "min_count", "nodes", "phrases", "top", "themes"}
        adaptive |= {"normalize"} if "normalize" in self.defaults else set()
        adaptive |= {"pos", "ordered", "n"} if "pattern" in self.further else set()
        adaptive |= {"merge"} if "method" in self.further else set()
        adaptive |= {"window"} if "windows" in self.further else set()
        return None if name in adaptive else self.defaults.get(name, getattr(Options, name))


COMMANDS = {
    "build": Command(
        "the whole study: network, themes, keywords, pictures and report",
        (*_PREPARING, "count", "graph", "output"),
        ("dissimilarities",),
        writes_folder=True,
    ),
    "pairs": Command(
        "scored pairs of words (collocations)",
        (*_PREPARING, "count"),
        (*_TERMS, "min_score", "top", "word", "distances", "self_pairs", "pattern", "phrases"),
        {"nodes": 0},
    ),
    "ngrams": Command(
        "frequent runs of words; -n 1 is the word list",
        _PREPARING,
        ("within", "min_count", "min_frequency", "top", "n", "pattern"),
        {**_EVERY_WORD, "nodes": 0, "n": (2, 3)},
        ignores=("window", "ordered", "measure"),
    ),
    "keywords": Command(
        "keywords of the corpus, of each document or of each group",
        _PREPARING,
        ("window", "within", "top", "method", "per_document", "excerpts", *_GROUPS, *_PLOTS),
        {"top": 20},
    ),
    "brief": Command(
        "a report's main topics, each with its keywords, a sentence and where that stands",
        _PREPARING,
        ("top", "meaning", "excerpts", "width", "greyscale", "wording"),
        {"top": 10},
        without=("only_terms", "concepts", "concept_unit"),
    ),
    "crosstab": Command(
        "terms or concepts by group, with chi-square and residuals",
        _PREPARING,
        (*_TERMS, "top", "phrases", "excerpts", *_GROUPS, *_PLOTS),
        {"nodes": 30},
    ),
    "matrix": Command(
        "the co-occurrence, document-term or TF-IDF matrix",
        (*_PREPARING, "count"),
        (*_TERMS, "top", "kind", "n", "norm", "self_pairs", "phrases", "excerpts"),
        {"nodes": 0, "min_count": 1, "measure": "count"},
    ),
    "concordance": Command(
        "the passages behind a word or a pair",
        (*_PREPARING, "count"),
        ("top", "word", "with_", "context", "pattern", "phrases"),
        _EVERY_WORD,
    ),
    "tokens": Command(
        "how the text was cut and tagged, and what is kept",
        _PREPARING,
        ("top", "phrases"),
        ignores=("window", "within", "ordered", "measure", "min_count"),
    ),
    "compare": Command(
        "groups or periods side by side",
        (*_PREPARING, "count", "graph", "output"),
        _GROUPS,
        without=("like",),
        writes_folder=True,
    ),
    "sweep": Command(
        "how far the results depend on window and measure",
        (*_PREPARING, "count", "graph"),
        ("windows", "measures", "top", "width", "greyscale", "wording", "excerpts"),
        {"top": 20},
        without=("around", "depth", "layout", "size_by", "resamples"),
        writes_folder=True,
    ),
    "read": Command("", ("read",), ("quiet",)),
}

REPEATABLE = [one.name for one in fields(Options) if "is_repeated" in vars(one.metadata["parse"])]
"""A comma can be part of their values, so the command line takes these once for each value."""


NEIGHBOURS_A_STEP = 30
MAX_SETTINGS = 80
DECLARED = {one.name: one for one in fields(Options)}
LISTS = [name for name in DECLARED if DECLARED[name].metadata["value"] == "FILE" and name != "plot"]
"""The options that take a list of words or rules."""


def chosen_options(command: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """What the user chose, checked. None means the default."""
    given = {canonical(name): value for name, value in given.items() if value is not None}
    allowed = COMMANDS[command].options
    for name in given:
        if name not in allowed:
            raise SemnetError(
                say("{place}: {cause}", place=command, cause=unknown_option(name, allowed))
            )
    return {name: parse_option(name, value) for name, value in given.items()}


def list_files(options: Options) -> dict[str, Path]:
    """The lists that are files, by their option."""
    named = {name: getattr(options, name) for name in LISTS}
    return {name: Path(value).expanduser() for name, value in named.items() if is_file_name(value)}


def is_file_name(value: Any) -> bool:
    return isinstance(value, str) and value not in ("builtin", "none")


def resolve(command: str, chosen: Mapping[str, Any]) -> Options:
    """Fill in the defaults, some of which follow from other options."""
    implied: dict[str, Any] = {}
    if chosen.get("pattern"):
        implied |= {"pos": ("all",), "ordered": True, "n": (len(chosen["pattern"]),) * 2}
    if chosen.get("min_frequency", 1) != 1:
        implied["nodes"] = 0
    if chosen.get("around"):
        implied["nodes"] = 1 + NEIGHBOURS_A_STEP * chosen.get("depth", 1)
        implied["measure"] = "cosine"  # In its own passages, the word meets much by chance.
    if command == "ngrams" and chosen.get("n") == (1, 1):
        implied["min_count"] = 1
    options = Options(**{**COMMANDS[command].defaults, **implied, **chosen})
    check_options(command, options)
    return options


def check_options(command: str, options: Options) -> None:
    """Refuse options that contradict each other."""
    if conflict := next(_conflicts(command, options), None):
        raise SemnetError(conflict)


def _conflicts(command: str, options: Options) -> Iterator[str]:
    for name in ("pattern", "ordered", "distances", "self_pairs"):
        if getattr(options, name) and isinstance(options.window, str):
            yield say(
                "{option} needs a {--window} that is a number: a {unit} only records which words "
                "it holds.",
                option=option(name),
                unit=say(options.window),
            )
    if options.token_pattern and options.tokenizer != "default":
        yield say("{--token-pattern} and {--tokenizer} both say what a token is. Give one.")
    if size := len(options.pattern):
        if command == "ngrams" and not options.n[0] <= size <= options.n[1]:
            yield say("{--pattern} has {size} tags, so it needs {--n:{size}}.", size=size)
        if command != "ngrams" and size != 2:
            yield say('{--pattern} needs two tags for a pair, such as "adj noun".')
    if command in ("compare", "crosstab") and not options.by:
        yield say(
            "{--by} is missing: it names the field that tells the groups apart. Give one, such as "
            "{--by:year}, {--by:file} or {--by:folder}."
        )
    if options.periods and not options.by:
        yield say("{--periods} needs {--by}, the field that holds the year. Add {--by:year}.")
    if any(options.bins) and not options.by:
        yield say("{--bins} needs {--by}, the field that holds the numbers, such as {--by:age}.")
    if options.plot_kind and not options.plot:
        remedy = "{--plot-kind} needs {--plot}, the file to draw to. Add {--plot:{file}}."
        yield say(remedy, file=f"{command}.png")
    if options.plot_kind and options.plot_kind not in PLOT_KINDS[command]:
        yield say(
            "{command} can't draw {--plot-kind:{kind}}. Use one of {kinds}.",
            command=command,
            kind=options.plot_kind,
            kinds=commas(PLOT_KINDS[command]),
        )
    if command == "concordance" and not options.word:
        yield say("concordance needs {--word}, the word to look for.")
    is_by_document = options.kind in ("document-term", "tfidf")
    if command == "matrix" and options.n != (1, 1) and not is_by_document:
        yield say(
            "{--n} applies to {--kind:document-term} and tfidf. For phrases, use {--dictionary}."
        )
    if (settings := len(options.windows) * len(options.measures)) > MAX_SETTINGS:
        yield say(
            "{--windows} and {--measures} give {settings:,} settings, and a sweep takes at most "
            "{most}. Name fewer.",
            settings=settings,
            most=MAX_SETTINGS,
        )
    if options.per_document and options.by:
        yield say("{--per-document:True} and {--by} both say how to split the corpus. Give one.")


def canonical(name: str) -> str:
    name = name.strip().lower().replace("-", "_")
    return "with_" if name == "with" else name


def unknown_option(name: str, names: Iterable[str]) -> str:
    if close := difflib.get_close_matches(canonical(name), list(names), 1):
        unknown = "there is no option {name!r}. Did you mean {meant!r}?"
        return say(unknown, name=name, meant=close[0])
    return say("there is no option {name!r}. `semnet COMMAND --help` lists them.", name=name)


def parse_option(name: str, value: Any) -> Any:
    try:
        return DECLARED[name].metadata["parse"](value)
    except ValueError as error:
        refusal = "{option} can't be {value!r}: {cause}."
        raise SemnetError(
            say(refusal, option=option(name), value=value, cause=error.args[0])
        ) from None
