"""`sweep`: a network for each window and measure."""

from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from semnet.comparison.sensitivity import OTHER_RESOLUTIONS, Sensitivity, Setting
from semnet.errors import SemnetError
from semnet.kinds.items import Items, Settings
from semnet.messages import as_stored, say
from semnet.network.graph import Graph
from semnet.options import Options
from semnet.options.network import UNITS
from semnet.options.typed import SweepArguments
from semnet.output.saving import check_output
from semnet.pipeline.calls import StrPath, requested
from semnet.pipeline.networks import divided, links_among, links_of, themes_of
from semnet.pipeline.opening import open_study
from semnet.progress import progress
from semnet.results.signatures import takes_options_of
from semnet.results.sweep import Sweep
from semnet.study.documents import left_out
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms


@takes_options_of("sweep")
def sweep(
    source: Any, *, output: StrPath | None = None, **options: Unpack[SweepArguments]
) -> Sweep:
    """Build a network for each window and measure, and see how far they agree.

    >>> semnet.sweep("interviews/", windows=[2, 5, "sentence"]).agreement
    """
    with requested("sweep", source, options, output) as request:
        check_output(request)
        study = open_study(request, _grid)
        reference, top = (study.options.window, study.options.measure), study.options.top or 0
        found = Sensitivity(_networks(study), reference, top, partial(_at_other_resolutions, study))
        unused = left_out(study, shaping=themes_of(study).shaping_by_text(study))
        result = Sweep(study=study, sensitivity=found, left_out=unused)
        if request.output:
            result.save(request.output)
        return result


def _grid(request: Request, items: Items, options: Options, terms: Terms) -> Settings:
    """The settings to try. They hold --window and --measure, which are the reference."""
    chosen = request.chosen
    windows = {*options.windows, *([options.window] if "window" in chosen else [])}
    measures = [*options.measures, *([options.measure] if "measure" in chosen else [])]
    measures = list(dict.fromkeys(measures))
    numbers = sorted(window for window in windows if isinstance(window, int))
    in_order: list[int | str] = [*numbers, *(unit for unit in UNITS if unit in windows)]
    if not items.in_sentences:
        in_order = ["document"]
        request.note(
            say("For lists of keywords the window is the record, so only the measure varies.")
        )
    elif options.ordered and numbers != in_order:
        in_order = [*numbers] or [options.window]
        request.note(
            say("{--ordered:True} needs windows that are numbers, so the others are left out.")
        )
    if len(in_order) * len(measures) < 2:
        raise SemnetError(
            say(
                "There is only one setting, and a sweep compares several. Name more {--measures} "
                "or, for running text, {--windows}."
            )
        )
    return {
        "windows": tuple(in_order),
        "measures": tuple(measures),
        "window": options.window if options.window in in_order else in_order[0],
        "measure": options.measure if options.measure in measures else measures[0],
    }


def _varied(study: CorpusStudy, **changes: Any) -> CorpusStudy:
    return replace(study, options=replace(study.options, resamples=0, **changes))


def _networks(study: CorpusStudy) -> dict[Setting, Graph | str]:
    """Each setting's network, or why it has none. At least one has."""
    options, themes, failures = study.options, themes_of(study), []
    found: dict[Setting, Graph | str] = {}
    for window in progress(options.windows, "Windows", options.quiet):
        for measure in options.measures:
            try:
                links = links_of(_varied(study, window=window, measure=measure), themes)
                found[window, measure] = divided(links, themes).graph
            except SemnetError as error:
                found[window, measure] = as_stored(error)
                failures.append(error)
    if len(failures) == len(found):
        raise SemnetError(say("No setting gives a network. {cause}", cause=failures[-1]))
    return found


def _at_other_resolutions(study: CorpusStudy, reference: Graph) -> list[Graph]:
    """The same nodes under broader and narrower themes, if they are the corpus's own.

    No window or measure changes those themes, so it is the resolution that puts them to a test.
    """
    if reference.basis is None:
        return []
    chosen, graphs = np.sort(study.terms.numbers(reference.nodes["id"].tolist())), []
    for factor in OTHER_RESOLUTIONS:
        resolution = factor * study.options.resolution
        other = _varied(study, resolution=resolution, measure="count", min_count=1, min_score=None)
        graphs.append(divided(links_among(other, study.terms, chosen), themes_of(other)).graph)
    return graphs
