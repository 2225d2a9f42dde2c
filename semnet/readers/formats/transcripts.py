"""Transcripts with speakers' labels: each turn is a record."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, islice

from semnet.options.reading import ReadOptions
from semnet.readers.formats import speakers
from semnet.readers.formats.layouts import Layout, RunningText
from semnet.readers.formats.speakers import Label, find_label, may_be_speaker
from semnet.readers.patterns import lazy_pattern
from semnet.readers.records.fields import Record
from semnet.readers.texts import gutenberg
from semnet.translation import amount, say

# In characters. More than this above the first turn is an introduction rather than a header.
_MAX_HEADER = 600
_MAX_INTRODUCTION = 2500
_MAX_MEAN_TURN = 3000
_SENTENCE = lazy_pattern("[.?!。？！؟]$|[\u2e80-\u9fff]{5}")
_CONVERSATION = lazy_pattern(r"[?？؟¿我你]|\b(?:I|[Ww]e|[Yy]ou|[Yy]o|[Ss]í|[Yy]es|من|ما)\b")


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    if options.lines or not (names := find_speakers(text)):
        return None
    lines = text.head.split("\n")
    start = _first_turn(lines, names)
    header = [line for line in lines[:start] if line.strip()]
    if sum(map(len, header)) > _MAX_HEADER:
        remark = say("the text above the first turn is a document without a speaker")
        return Layout("transcript", partial(read_turns, names, 0, start), remark)
    skipped = amount(len(header), "line")
    remark = say("left out {lines} above the first turn", lines=skipped) if header else ""
    return Layout("transcript", partial(read_turns, names, start, start), remark)


def find_speakers(text: RunningText) -> dict[str, str]:
    """There are none in a text that is no transcript."""
    if not _is_transcript(text.head.split("\n")) or gutenberg.is_gutenberg(text.head):
        return {}
    return _speakers(label for line in text.lines() if (label := find_label(line)))


def _speakers(labels: Iterable[Label]) -> dict[str, str]:
    """The labels that are roles, have a time or recur: from lower case to the first spelling."""
    counts = Counter((name, is_timed, not speech) for name, speech, is_timed in labels)
    # Among labels with colons, "At 10:30" is speech.
    are_timed = sum(count for key, count in counts.items() if key[1]) * 2 > counts.total()
    weights: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for (name, is_timed, stands_alone), count in counts.items():
        is_stamp = is_timed and stands_alone and are_timed
        if may_be_speaker(name) and (is_timed == are_timed or speakers.is_role(name)):
            is_sure = is_stamp or speakers.is_role(name) or speakers.is_short_role(name)
            weights[name.lower()] += count + is_sure
        elif is_stamp and not speakers.is_heading(name):  # A user name may be in lower case.
            weights[name.lower()] += count
        spellings.setdefault(name.lower(), name)
    return {key: name for key, name in spellings.items() if weights[key] > 1}


def _first_turn(lines: Sequence[str], names: Mapping[str, str]) -> int:
    for at, line in enumerate(lines):
        if (label := find_label(line)) and label.name.lower() in names:
            # A header says who is who: "Interviewer: Ana Ruiz".
            is_name = speakers.is_name(label.speech) and not _SENTENCE.search(label.speech)
            if not (is_name and speakers.is_role(label.name)):
                return at
    return 0


def _is_transcript(lines: Sequence[str]) -> bool:
    """Whether speakers take turns, and their turns make up the text."""
    if sum(map(bool, lines)) < 2:
        return False
    labels = {at: label for at, line in enumerate(lines) if line and (label := find_label(line))}
    if len(labels) < 2:
        return False
    names = _speakers(labels.values())
    turns = {at: label for at, label in labels.items() if label.name.lower() in names}
    headings = Counter(label.name for label in labels.values() if speakers.is_heading(label.name))
    recurring_headings = sum(count for count in headings.values() if count > 1)
    if len(turns) <= max(recurring_headings, 1):
        return False
    order = [name for name, _ in groupby(label.name.lower() for label in turns.values())]
    has_roles = any(map(speakers.is_role, names.values()))
    has_initials = len(names) > 1 and all(map(speakers.is_short_role, names.values()))
    stamps = sum(label.is_timed and not label.speech for label in turns.values())
    is_marked = has_roles or has_initials or stamps * 2 > len(turns) > len(names)
    share = _size_of_paragraphs(lines, turns) / (size := sum(map(len, lines)))
    if not is_marked:
        is_monologue = len(names) == 1 and len(turns) > 2 and share > 0.9
        is_form = recurring_headings * 3 > len(turns)
        if is_form or not (is_monologue or _alternate(order, turns.values(), len(labels))):
            return False
    # Long answers run over several paragraphs. A paper that quotes interviews gets to them late.
    above = sum(map(len, lines[: min(turns)]))
    starts_early = above < (max(size / 4, _MAX_INTRODUCTION) if share > 0.25 else _MAX_INTRODUCTION)
    is_dense = len(turns) > 3 and size / len(turns) < _MAX_MEAN_TURN
    return (
        share >= 0.5
        or (has_roles and above < _MAX_HEADER and len(order) > 1)
        or (starts_early and is_dense and (is_marked or share > 0.25))
    )


def _alternate(order: Sequence[str], turns: Iterable[Label], labels: int) -> bool:
    """Whether the labels come back as speakers do, and not as a list's or a form's."""
    count = len(set(order))
    if len(order) <= count or len(order) * 4 < labels:
        return False
    is_cycle = count > 2 and order[count:] == order[:-count]
    return not is_cycle or any(_CONVERSATION.search(turn.speech) for turn in turns)


def _size_of_paragraphs(lines: Sequence[str], turns: Mapping[int, Label]) -> int:
    """The characters in each turn's first paragraph, which may be wrapped."""
    size, is_open = 0, False
    for at, line in enumerate(lines):
        if at in turns or (is_open and line.strip()):
            size += len(line)
            is_open = len(line) < 120
        elif at - 1 not in turns or turns[at - 1].speech:
            is_open = False
    return size


def read_turns(
    names: Mapping[str, str], skip: int, start: int, lines: Iterable[str]
) -> Iterator[Record]:
    speaker, speech, may_start = "", list[str](), True
    for at, line in enumerate(islice(lines, skip, None), skip):
        label = find_label(line) if at >= start else None
        name = label and names.get(label.name.lower())
        # Someone who speaks only once is known by the capitals of a name.
        if label and not name and may_start and label.speech and line.lstrip()[:1].isupper():
            name = label.name if speakers.is_name(label.name) and not label.is_timed else None
        if label and name:
            yield from turn(speaker, "".join(speech))
            speaker, speech = name, [label.speech, "\n"]
        else:
            speech.append(line)
        may_start = line.isspace() or (bool(name) and line.rstrip().endswith((".", "?", "!")))
    yield from turn(speaker, "".join(speech))


def turn(speaker: str, speech: str) -> Iterator[Record]:
    if text := speakers.spoken(speech):
        yield {"speaker": speaker, "text": text}
