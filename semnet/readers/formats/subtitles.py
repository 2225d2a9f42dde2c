"""WebVTT, SRT and SBV captions: the cues that one speaker says in a row are a record."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise

from semnet.options.reading import ReadOptions
from semnet.readers.formats import speakers
from semnet.readers.formats.layouts import Layout, RunningText
from semnet.readers.formats.transcripts import turn
from semnet.readers.formats.wrapping import join_lines
from semnet.readers.patterns import lazy_pattern
from semnet.readers.records.fields import Record

_TIME = r"(?:\d+:)?\d+:\d+[.,]\d+"
_TIMING = lazy_pattern(rf"^[ \t]*{_TIME}(?: *--?> *{_TIME}.*|,{_TIME} *)$", re.MULTILINE)
_VOICE = lazy_pattern(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_TAG = lazy_pattern(r"<rt>[^<]*|</?[A-Za-z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_INLINE_TIME = lazy_pattern(r"<\d+:\d\d")
_ID = lazy_pattern(r"\d+|[\da-f-]+/\d+-\d+|[\da-f-]{36}")
_COMMENT = lazy_pattern(r"(?:NOTE|STYLE|REGION|WEBVTT)\b")


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    is_vtt = text.head.lstrip().startswith("WEBVTT")
    first = _TIMING.search(text.head, 0, 300)
    if not is_vtt and not (first and len(text.head[: first.start()].split()) < 2):
        return None
    cues = list(_cues(text.head.split("\n")))
    # Older Teams transcripts give the name a line of its own.
    openings = Counter(cue[0] if len(cue) > 1 else "" for cue in cues)
    has_name_lines = len(openings) * 2 <= len(cues) and all(
        speakers.is_name(line) and not re.search("[:：<]", line) for line in openings
    )
    labels = [label for cue in cues if (label := speakers.find_label(cue[0]))]
    # Zoom labels nearly every cue, and with any name that people gave themselves.
    is_labelled = len(labels) * 2 > len(cues)
    rolls = _INLINE_TIME.search(text.head) is not None or _repeats_lines(cues)
    parse = partial(_turns, has_name_lines, is_labelled, rolls)
    return Layout("WebVTT" if is_vtt else "subtitles", parse)


def _repeats_lines(cues: list[list[str]]) -> bool:
    repeats = sum(a[-1] == b[0] for a, b in pairwise(cues))
    return repeats * 3 > len(cues)


def _cues(lines: Iterable[str]) -> Iterator[list[str]]:
    """The lines of each cue that has any, without its number or id."""
    block: list[str] = []
    is_cue = False
    for line in chain(lines, ["", "0:0.0 --> 0:0.0"]):
        if not _TIMING.match(line):
            block.append(line.strip())
            continue
        # A cue's id touches its timing, except in DOCX, where each line is a paragraph.
        if len(block) > 3 and not block[-1] and _ID.fullmatch(block[-2]) and not block[-3]:
            block.pop()
        if block and (block[-1].isdecimal() or (len(block) > 2 and not block[-2])):
            block.pop()
        paragraphs = (list(group) for filled, group in groupby(block, bool) if filled)
        cue = [line for lines in paragraphs if not _COMMENT.match(lines[0]) for line in lines]
        if is_cue and cue:
            yield cue
        block, is_cue = [], True


def _turns(
    has_name_lines: bool, is_labelled: bool, rolls: bool, lines: Iterable[str]
) -> Iterator[Record]:
    said = _said(has_name_lines, is_labelled, rolls, lines)
    for speaker, group in groupby(said, key=lambda line: line[0]):
        yield from turn(speaker, join_lines(text for _, text in group))


def _said(
    has_name_lines: bool, is_labelled: bool, rolls: bool, lines: Iterable[str]
) -> Iterator[tuple[str, str]]:
    speaker = previous = ""
    for cue in _cues(lines):
        if has_name_lines and len(cue) > 1:
            speaker = cue.pop(0)
        for number, line in enumerate(cue):
            # Text and voices by turns.
            for at, piece in enumerate(_VOICE.split(line)):
                text = html.unescape(_TAG.sub("", piece)).strip()
                if at % 2:
                    speaker = text
                    continue
                # YouTube shows each line again, above the next one.
                if not text or (rolls and not number and text == previous):
                    continue
                previous = text
                label = None if at else speakers.find_label(text)
                if label and _is_speaker(label, is_labelled and not number):
                    speaker, text = label.name, label.speech
                yield speaker, text.removeprefix("- ")


def _is_speaker(label: speakers.Label, is_expected: bool) -> bool:
    is_evident = speakers.is_cased(label.name) or speakers.is_role(label.name)
    return not label.is_timed and (is_expected or (is_evident and speakers.is_name(label.name)))
