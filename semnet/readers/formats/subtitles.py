"""WebVTT, SRT and SBV captions: the cues that one speaker says in a row are a record."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from semnet.messages import translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats import speakers
from semnet.readers.formats.source import Layout, RunningText, join_lines
from semnet.readers.formats.transcripts import one_speaker_remark, turn
from semnet.readers.records.fields import Record

_TIME = r"(?:\d+:)?\d+:\d+[.,]\d+"
_TIMING = re.compile(rf"^[ \t]*{_TIME}(?: *--?> *{_TIME}.*|,{_TIME} *)$", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_INLINE_TIME = re.compile(r"<\d+:\d\d")
_ID = re.compile(r"\d+|[\da-f-]+/\d+-\d+|[\da-f-]{36}")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)\b")


class _Style(NamedTuple):
    """How a file's cues name their speakers."""

    names: frozenset[str]
    """The labels before a colon that are speakers."""
    labels_every_cue: bool
    has_name_lines: bool
    rolls: bool


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    is_vtt = text.head.lstrip().startswith("WEBVTT")
    first = ":" in text.head[:300] and _TIMING.search(text.head, 0, 300)
    if not is_vtt and not (first and len(text.head[: first.start()].split()) < 2):
        return None
    cues = list(_cues(text.lines()))
    voices = {voice for cue in cues for line in cue for voice in _VOICE.findall(line)}
    name_lines = set() if voices else _name_lines(cues)
    openings = [_label(_plain(cue[0])) for cue in cues]
    names = frozenset() if voices or name_lines else _speakers(cues, openings)
    # Zoom names the speaker again in each cue, so a cue without a name is someone unknown.
    again = sum(bool(a and b and a.name == b.name) for a, b in pairwise(openings))
    rolls = _INLINE_TIME.search(text.head) is not None or _repeats_lines(cues)
    style = _Style(names, again * 4 > len(cues), bool(name_lines), rolls)
    remark = one_speaker_remark(voices or name_lines or names)
    return Layout("WebVTT" if is_vtt else translatable("subtitles"), partial(_turns, style), remark)


def _name_lines(cues: list[list[str]]) -> set[str]:
    """Older Teams transcripts give the name a line of its own."""
    openings = {cue[0] if len(cue) > 1 else "" for cue in cues}
    are_labels = len(openings) * 2 <= len(cues) and all(
        not re.search("[:：<]", line)
        and (speakers.is_name(line) or any(not x.speech for x in speakers.find_labels(line)))
        for line in openings
    )
    return openings if are_labels else set()


def _speakers(cues: list[list[str]], openings: list[speakers.Label | None]) -> frozenset[str]:
    """There are none where the captions' own sentences have a colon here and there."""
    counts = Counter(label.name for cue in cues for line in cue if (label := _label(_plain(line))))
    opening = Counter(label.name for label in openings if label)
    recurring = {name for name, count in counts.items() if count > 1}
    plain = {name for name in counts if not speakers.is_prose_opening(name)}
    # Captions for the deaf name a speaker in capitals.
    sure = {n for n in plain if speakers.is_role(n) or (n.isupper() and speakers.is_name(n))}
    if opening.total() * 2 > len(cues) and (recurring or sure or len(opening) > 1):
        return frozenset(sure | (recurring & plain) | (opening.keys() & (recurring | plain)))
    known = sure | (recurring & plain)
    starts_with_label = any(label and label.name in known for label in openings[:1])
    if not (starts_with_label or len(sure) > 1 or sum(counts[name] > 2 for name in known) > 1):
        return frozenset(filter(speakers.is_role, sure))
    answers = {b.name for a, b in zip(cues, openings[1:], strict=False) if b and "?" in a[-1]}
    series = {*map(speakers.pattern_of, known), speakers.FULL_NAME}
    named = {name for name in plain if name in answers or speakers.pattern_of(name) in series}
    return frozenset(known | named)


def _plain(line: str) -> str:
    return html.unescape(_TAG.sub("", line)).strip()


def _label(text: str) -> speakers.Label | None:
    labels = speakers.find_labels(text) if ":" in text or "：" in text else []
    return next((label for label in labels if label.place == "colon"), None)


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


def _turns(style: _Style, lines: Iterable[str]) -> Iterator[Record]:
    said = _said(style, lines)
    for speaker, group in groupby(said, key=lambda line: line[0]):
        yield from turn(speaker, join_lines(text for _, text in group))


def _said(style: _Style, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    speaker = previous = ""
    for cue in _cues(lines):
        if style.has_name_lines and len(cue) > 1:
            speaker = cue.pop(0)
        elif style.labels_every_cue:
            speaker = ""
        for number, line in enumerate(cue):
            # Text and voices by turns.
            for at, piece in enumerate(_VOICE.split(line)):
                text = _plain(piece)
                if at % 2:
                    speaker = text
                    continue
                # YouTube shows each line again, above the next one.
                if not text or (style.rolls and not number and text == previous):
                    continue
                previous = text
                if (label := _label(text)) and label.name in style.names:
                    speaker, text = label.name, label.speech
                yield speaker, text.removeprefix("- ")
