"""Whether running text, from any kind of file, holds records such as articles or turns."""

from semnet.options.reading import ReadOptions
from semnet.readers.formats import chats, factiva, labelled, nexis, proquest, subtitles, transcripts
from semnet.readers.formats.source import Layout, RunningText

_LAYOUTS = (
    subtitles.recognise,
    nexis.recognise,
    factiva.recognise,
    proquest.recognise,
    labelled.recognise,  # After ProQuest's reader, which knows the labels inside an article.
    chats.recognise,
)


def find_layout(text: RunningText, options: ReadOptions) -> Layout | None:
    for recognise in _LAYOUTS:
        if layout := recognise(text, options):
            return layout
    if options.split:
        from semnet.readers.formats import chapters

        return chapters.split(text, options.split, options.lines)
    return transcripts.recognise(text, options)
