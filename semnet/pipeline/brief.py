"""The brief of a report."""

from dataclasses import replace
from typing import Any, Unpack

import pandas as pd

from semnet.briefing.finding import find_topics
from semnet.errors import SemnetError
from semnet.messages import amount, say
from semnet.options import typed
from semnet.output.brief import check_path
from semnet.pipeline.calls import StrPath, requested
from semnet.pipeline.opening import open_study
from semnet.results.brief import Brief
from semnet.results.signatures import takes_options_of


@takes_options_of("brief")
def brief(
    source: Any, output: StrPath | None = None, **options: Unpack[typed.BriefArguments]
) -> pd.DataFrame:
    """A report's main topics, largest first: topic, keywords, share, sentence, document and page.

    `output` is a .docx, .md or table file to write.

    >>> semnet.brief("report.pdf", "brief.docx", top=8)
    """
    return summarize(source, output, **options).topics


@takes_options_of("brief")
def summarize(
    source: Any, output: StrPath | None = None, **options: Unpack[typed.BriefArguments]
) -> Brief:
    """The whole brief: its topics, the overall keywords, the picture and the files.

    >>> semnet.summarize("report.pdf").file("topics.png")
    """
    with requested("brief", source, options, output) as request:
        if request.output:
            check_path(request.output, request)
        top = request.options.top or 0
        # Its terms are those of `semnet keywords`, so that the two agree.
        study = open_study(replace(request, command="keywords"))
        if not study.items.in_sentences:
            raise SemnetError(
                say(
                    "A brief quotes sentences, and the input has only lists of keywords. Give a "
                    "report, or records with abstracts."
                )
            )
        study.frequency()
        found = study.memory(find_topics, study.corpus, study.terms, top, study.options.meaning)
        if not found.topics:
            raise SemnetError(
                say("The text has no word that could be a keyword. `semnet tokens` shows why.")
            )
        if len(found.topics) < top:
            fewer = "The text has too little for {top} different topics, and gives {topics}."
            study.note(say(fewer, top=top, topics=amount(len(found.topics), "topic")), True)
        result = Brief.of(study, found)
        if request.output:
            result.save(request.output)
    return result
