"""A network for each window and measure."""

from dataclasses import replace

import numpy as np

from semnet.comparison.sensitivity import OTHER_RESOLUTIONS, Setting
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.graph import Graph
from semnet.options.network import UNITS
from semnet.pipeline.network import network_of, study_network
from semnet.pipeline.study import Study
from semnet.pipeline.themes import corpus_themes
from semnet.progress import progress


def with_grid(study: Study) -> Study:
    """The options as they are used: the grid holds --window and --measure, the reference."""
    options, chosen = study.options, study.request.chosen
    windows = {*options.windows, *([options.window] if "window" in chosen else [])}
    measures = [*options.measures, *([options.measure] if "measure" in chosen else [])]
    measures = list(dict.fromkeys(measures))
    numbers = sorted(window for window in windows if isinstance(window, int))
    in_order: list[int | str] = [*numbers, *(unit for unit in UNITS if unit in windows)]
    if study.corpus.mode == "keywords":
        in_order = ["document"]
        study.note("only_measure_varies")
    elif options.ordered and numbers != in_order:
        in_order = [*numbers] or [options.window]
        study.note("only_numeric_windows")
    if len(in_order) * len(measures) < 2:
        raise SemnetError(
            say(
                "There is only one setting, and a sweep compares several. Name more {--measures} "
                "or, for running text, {--windows}."
            )
        )
    options = replace(
        options,
        windows=tuple(in_order),
        measures=tuple(measures),
        window=options.window if options.window in in_order else in_order[0],
        measure=options.measure if options.measure in measures else measures[0],
    )
    return replace(study, options=options)


def sweep_networks(study: Study) -> dict[Setting, Graph | str]:
    """Each setting's network, or why it has none. At least one has."""
    options = study.options
    study.frequency()  # An empty corpus is refused once, and not for each setting.
    found: dict[Setting, Graph | str] = {}
    for window in progress(options.windows, "Windows", options.quiet):
        for measure in options.measures:
            varied = replace(options, window=window, measure=measure, resamples=0)
            try:
                found[window, measure] = study_network(replace(study, options=varied)).graph
            except SemnetError as error:
                found[window, measure] = str(error)
    if not any(isinstance(graph, Graph) for graph in found.values()):
        raise SemnetError(say("No setting gives a network. {cause}", cause=[*found.values()][-1]))
    return found


def at_other_resolutions(study: Study, reference: Graph) -> list[Graph]:
    """The same nodes under broader and narrower themes, if they are the corpus's own.

    No window or measure changes those themes, so it is the resolution that puts them to a test.
    """
    if reference.basis is None:
        return []
    chosen, graphs = np.sort(study.terms.numbers(reference.nodes["id"].tolist())), []
    for factor in OTHER_RESOLUTIONS:
        options = replace(study.options, resolution=factor * study.options.resolution, resamples=0)
        options = replace(options, measure="count", min_count=1, min_score=None)
        themes = corpus_themes(replace(study, options=options))
        graphs.append(network_of(study.terms, chosen, options, study.memory, themes=themes).graph)
    return graphs
