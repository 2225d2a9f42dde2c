"""The options that a user gave and that can have no effect on this run."""

from collections.abc import Iterator

from semnet.messages import say
from semnet.options import Options
from semnet.options.commands import COMMANDS, flag
from semnet.pipeline.request import Request
from semnet.readers import Corpus


def idle_options(request: Request, options: Options, corpus: Corpus) -> Iterator[tuple[str, str]]:
    """Each with the cause. `options` are those in force.

    A default is no news, as a run.json gives every option.
    """
    command, told = COMMANDS[request.command], set()
    for names, cause in _causes(request.command, options, corpus):
        for name in names.split():
            default = command.defaults.get(name, getattr(Options, name))
            value = request.chosen.get(name, default)
            is_in_force = (name, value) == ("window", "document") and corpus.mode == "keywords"
            if value != default and not is_in_force and name not in told:
                told.add(name)
                yield flag(name), cause


def _causes(command: str, options: Options, corpus: Corpus) -> Iterator[tuple[str, str]]:
    yield "dissimilarities", say("the input is texts or records, and not a network")
    if corpus.mode == "keywords":
        yield "window within concept_unit", say("in lists of keywords, the window is the record")
        yield "pos dictionary phrases", say("in lists of keywords, each keyword is one term")
    elif not any(any(survey.has_keywords) for survey in corpus.surveys):
        yield "keyword_separator", say("no lists of keywords are read")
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
        yield unused, _with("--kind", options.kind)
    if command == "keywords" and options.method != "textrank":
        yield "window within", _with("--method", options.method)
    counts_runs = command == "ngrams" or options.n != (1, 1)
    if isinstance(options.window, str) and not counts_runs and command != "sweep":
        yield "within", _with("--window", options.window)
    if options.normalize in ("lower", "none"):
        yield "merge", _with("--normalize", options.normalize)
    if command == "build" and not options.resamples:
        yield "shuffles", _with("--resamples", 0)

    for names, needed in (("depth", "around"), ("concept_unit", "concepts")):
        if not getattr(options, needed):
            yield names, say("it needs {option}", option=flag(needed))
    if "plot" in COMMANDS[command].options and not options.plot:
        yield "width greyscale", say("it needs {option}", option="--plot")


def _with(option: str, value: object) -> str:
    return say("it does not apply with {option} {value}", option=option, value=value)
