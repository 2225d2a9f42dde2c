"""Which records a running text holds, if any."""

from semnet.options.reading import ReadOptions
from semnet.readers.formats import chapters, chats, factiva, nexis, proquest, subtitles, transcripts
from semnet.readers.formats.layouts import Layout, RunningText

# Each looks at running text, from any kind of file, and returns a Layout if it holds records.
_LAYOUTS = (
    subtitles.recognise,
    nexis.recognise,
    factiva.recognise,
    proquest.recognise,
    chats.recognise,
    chapters.recognise,
    transcripts.recognise,
)


def recognise_layout(text: RunningText, options: ReadOptions) -> Layout | None:
    return next(filter(None, (recognise(text, options) for recognise in _LAYOUTS)), None)
