"""Transcripts: the speakers are the labels that recur, and each turn is a record."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from semnet.messages import amount, say, semicolons, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats import speakers
from semnet.readers.formats.source import Layout, RunningText
from semnet.readers.formats.speakers import Label, find_labels
from semnet.readers.records.fields import Record
from semnet.readers.texts import parts

Key = tuple[str, str]
_QUESTION = re.compile(r"\?(?![a-zA-Z=:])|？|؟")
_MAX_LABEL_WORDS = 12

# In characters. More than this above the first turn is an introduction rather than a header.
_MAX_HEADER = 600
_MAX_INTRODUCTION = 2500
_MAX_MEAN_TURN = 3000
_SENTENCE = re.compile('[.?!…。？！؟।]["”’»)]?$|[\u2e80-\u9fff]{5}')
_CONVERSATION = re.compile(r"[?？؟¿我你]|\b(?:I|[Ww]e|[Yy]ou|[Yy]o|[Ss]í|[Yy]es|من|ما)\b")


class Speakers(NamedTuple):
    place: str
    """Where most labels stand."""
    names: Mapping[Key, str]
    """From a label's key to the first spelling of its name."""

    def label(self, labels: Iterable[Label]) -> Label | None:
        """Of the ways to read a line's start, the one that names a speaker."""
        known = [label for label in labels if label.key in self.names]
        label = min(known, key=lambda label: label.place != self.place, default=None)
        return label and label._replace(name=self.names[label.key])


@dataclass
class _Line:
    labels: list[Label]
    asks: bool
    """It has a question, or a line below it has that can't be a label."""


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    if options.lines or not (found := find_speakers(text)):
        return None
    lines = text.head.split("\n")
    start = skip = _first_turn(lines, found)
    header = [line for line in lines[:start] if line.strip()]
    remarks = [one_speaker_remark(set(found.names.values()))]
    if sum(map(len, header)) > _MAX_HEADER:
        skip = 0
        remarks.append(say("the text above the first turn is a document without a speaker"))
    elif header:
        skipped = amount(len(header), "line")
        remarks.append(say("left out {lines} above the first turn", lines=skipped))
    parse = partial(read_turns, found, skip, start)
    return Layout(translatable("transcript"), parse, semicolons(filter(None, remarks)))


def one_speaker_remark(names: Collection[str]) -> str:
    if len(names) != 1:
        return ""
    return say(
        "only one speaker is named in it; if others speak, start each of their turns with a name "
        "and a colon"
    )


def find_speakers(text: RunningText) -> Speakers | None:
    """There are none in a text that is no transcript."""
    if not _is_transcript(text.head.split("\n")) or parts.is_gutenberg(text.head):
        return None
    return _speaker_labels((line, find_labels(line)) for line in text.lines() if line.strip())


def _speaker_labels(text: Iterable[tuple[str, list[Label]]]) -> Speakers:
    """From each line with its labels."""
    lines = _labelled_lines(text)
    counts = _counts(lines)
    recurring = {key for key, count in counts.items() if count > 1}
    sizes: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for label in (label for line in lines for label in line.labels):
        spellings.setdefault(label.key[1], label.name)
        if label.key in recurring or _is_role_or_initial(label.name):
            sizes[label.place] += 1
    if not sizes:
        return Speakers("", {})
    # A line with a colon can often be read in a second way too.
    place = "colon" if sizes["colon"] >= 0.8 * max(sizes.values()) else sizes.most_common(1)[0][0]
    keys = {
        label.key
        for line in lines
        for label in line.labels
        if _is_speaker(label, place, label.key in recurring)
    }
    keys |= _answerers(lines, keys, recurring)
    # A typist may slip from one sign to another. "I - I think" is no slip.
    names = {name for _, name in keys if len(name) > 2}
    keys |= {key for key in counts if key[0] in ("colon", "tab", "dash") and key[1] in names}
    return Speakers(place, {key: spellings[key[1]] for key in keys})


def _labelled_lines(text: Iterable[tuple[str, list[Label]]]) -> list[_Line]:
    lines: list[_Line] = []
    for line, found in text:
        labels = [x._replace(speech=x.speech[:1]) if x.speech else x for x in found]
        if labels or not lines or lines[-1].labels:
            lines.append(_Line(labels, False))
        lines[-1].asks |= _QUESTION.search(line) is not None
    return lines


def _counts(lines: Sequence[_Line]) -> Counter[Key]:
    """A short line straight below a bare label is speech, however often it is "Yeah"."""
    seen = Counter(label.key for line in lines for label in line.labels)
    counts: Counter[Key] = Counter()
    awaits_speech = False
    for line in lines:
        labels = [x for x in line.labels if not (awaits_speech and x.place == "line")]
        counts.update(label.key for label in labels)
        awaits_speech = any(
            not label.speech and (seen[label.key] > 1 or label.place == "time") for label in labels
        )
    return counts


def _is_role_or_initial(name: str) -> bool:
    return speakers.is_role(name) or speakers.is_short_role(name)


def _is_speaker(label: Label, usual_place: str, recurs: bool) -> bool:
    name = label.name
    if label.place == "stop" or speakers.is_role(name):
        return True
    if label.place != usual_place:
        return label.place == "colon" and recurs and speakers.is_short_role(name)
    is_stamp = label.place == "time" and not label.speech
    # A list of words has "a" and "I" on lines of their own.
    is_initial = speakers.is_short_role(name) and (label.place != "line" or name[-1].isdigit())
    if not (recurs or is_stamp or is_initial):
        return False
    return not speakers.is_prose_opening(name) and len(name.split()) <= _MAX_LABEL_WORDS


def _answerers(lines: Sequence[_Line], known: set[Key], recurring: set[Key]) -> set[Key]:
    """The other labels that recur, if without them a speaker would ask and then ask again."""
    turns: list[tuple[str, bool, list[Key]]] = []  # Who speaks, if they ask, and labels below.
    for line in lines:
        keys = [label.key for label in line.labels]
        if name := next((key[1] for key in keys if key in known), ""):
            turns.append((name, line.asks or speakers.is_interviewer(name), []))
        elif turns:
            name, asks, below = turns[-1]
            turns[-1] = name, asks or (line.asks and not below), below
            below += [key for key in keys if key in recurring][:1]
    replies = defaultdict[Key, list[bool]](list)
    for at, (name, asks, below) in enumerate(turns):
        speaks_again = at + 1 == len(turns) or turns[at + 1][0] == name
        for key in dict.fromkeys(below):
            replies[key].append(asks and speaks_again and key == below[0])
    return {key for key, found in replies.items() if sum(found) > max(1, len(found) / 3)}


def _first_turn(lines: Sequence[str], found: Speakers) -> int:
    for at, line in enumerate(lines):
        if label := found.label(find_labels(line)):
            # A header says who is who: "Interviewer: Ana Ruiz".
            is_name = speakers.is_name(label.speech) and not _SENTENCE.search(label.speech)
            if not (is_name and speakers.is_role(label.name)):
                return at
    return 0


def _is_transcript(lines: Sequence[str]) -> bool:
    """Whether speakers take turns, and their turns make up the text."""
    if sum(map(bool, lines)) < 2:
        return False
    labels = {at: find_labels(line) for at, line in enumerate(lines) if line.strip()}
    if sum(map(bool, labels.values())) < 2:
        return False
    found = _speaker_labels((lines[at], labels[at]) for at in labels)
    if not found.names:
        return False
    turns = {at: label for at in labels if (label := found.label(labels[at]))}
    others = [x.name for at in labels.keys() - turns for x in labels[at] if x.place == found.place]
    headings = Counter(filter(speakers.is_heading, others))
    recurring_headings = sum(count for count in headings.values() if count > 1)
    if len(turns) <= max(recurring_headings, 1):
        return False
    names = {label.name for label in turns.values()}
    order = [name for name, _ in groupby(label.name for label in turns.values())]
    has_roles = sum(speakers.is_role(x.name) for x in turns.values()) > min(len(turns) / 10, 2)
    has_initials = len(names) > 1 and all(map(speakers.is_short_role, names))
    stamps = sum(label.place == "time" and not label.speech for label in turns.values())
    is_marked = has_roles or has_initials or stamps * 2 > len(turns) > len(names)
    share = _size_of_paragraphs(lines, turns) / (size := sum(map(len, lines)))
    if not is_marked:
        are_names = found.place == "colon" and all(map(_looks_like_speaker, names))
        is_monologue = are_names and len(names) == 1 and len(turns) > 2 and share > 0.9
        is_form = recurring_headings * 3 > len(turns)
        is_list = len(order) <= len(names) or (are_names and len(order) * 3 < len(others))
        if is_form or not (is_monologue or (not is_list and _converse(lines, turns, are_names))):
            return False
    # Long answers run over several paragraphs. A paper that quotes interviews gets to them late.
    above = sum(map(len, lines[: min(turns)]))
    starts_early = above < (max(size / 4, _MAX_INTRODUCTION) if share > 0.25 else _MAX_INTRODUCTION)
    is_dense = len(turns) > 3 and size / len(turns) < _MAX_MEAN_TURN
    asks_alone = len(names) == 1 and speakers.is_interviewer(order[0])
    return (
        share >= 0.5
        or (has_roles and above < _MAX_HEADER and (len(order) > 1 or asks_alone))
        or (starts_early and is_dense and (is_marked or share > 0.25))
    )


def _looks_like_speaker(name: str) -> bool:
    """A name, or a description such as "Head teacher"."""
    return speakers.is_name(name) or (name[0].isupper() and len(name.split()) <= 3)


def _converse(lines: Sequence[str], turns: Mapping[int, Label], are_names: bool) -> bool:
    """Whether the labels come back as speakers do, and not as a form's, a table's or a refrain."""
    said = [
        (turns[at].name, speakers.spoken("\n".join([turns[at].speech, *lines[at + 1 : end]])))
        for at, end in pairwise([*turns, len(lines)])
    ]
    names = {name for name, _ in said}
    talkers = {name for name, text in said if _SENTENCE.search(text) or len(text.split()) > 5}
    steps = Counter((a, b) for (a, _), (b, _) in pairwise(said))
    usual = {name: count for (name, _), count in reversed(steps.most_common())}
    is_cycle = len(names) > 2 and sum(usual.values()) > 0.8 * steps.total()
    if is_cycle and (names - talkers or not any(_CONVERSATION.search(text) for _, text in said)):
        return False
    talk = sum(bool(_SENTENCE.search(text) or _CONVERSATION.search(text)) for _, text in said)
    is_dialogue = len(names) == len(talkers) == 2 and all(a != b for a, b in steps)
    if are_names and (is_dialogue or talk > 0.7 * len(said)):
        return True
    # Prose has dashes, short lines and lower case too, so there questions must get answers.
    answered = sum(
        a != b and bool(_QUESTION.search(asked) and answer)
        for (a, asked), (b, answer) in pairwise(said)
    )
    are_filled = sum(bool(text) for _, text in said) > 0.9 * len(said)
    return are_filled and len(talkers) > 1 and answered >= max(2, len(said) / 12)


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


def read_turns(found: Speakers, skip: int, start: int, lines: Iterable[str]) -> Iterator[Record]:
    names = set(found.names.values())
    # Where only the questions have a label, what follows a question is someone else's.
    asks_alone = len(names) == 1 and speakers.is_interviewer(*names)
    series = set(map(speakers.pattern_of, names))
    speaker, speech, last, may_start = "", list[str](), "", True
    for at, line in enumerate(islice(lines, skip, None), skip):
        labels = find_labels(line) if at >= start else []
        label = found.label(labels)
        has_asked = last.endswith(("?", "？", "؟"))
        if not label and last and (may_start or _SENTENCE.search(last[-5:])):
            usual = (x for x in labels if x.place == found.place and x.place != "time")
            label = next((x for x in usual if speakers.pattern_of(x.name) in series), None)
        if not label and (may_start or has_asked):
            is_reply = has_asked and speakers.is_interviewer(speaker)
            label = next((x for x in labels if _speaks_once(x, found.place, is_reply, last)), None)
        if label:
            yield from turn(speaker, "".join(speech))
            speaker, speech, last = label.name, [label.speech, "\n"], label.speech
        else:
            is_over = line.isspace() or (has_asked and not _QUESTION.search(line))
            if asks_alone and speakers.is_interviewer(speaker) and last and is_over:
                yield from turn(speaker, "".join(speech))
                speaker, speech = "", []
            speech.append(line)
            last = line.strip() or last
        may_start = line.isspace() or (bool(label) and last.endswith((".", "?", "!")))
    yield from turn(speaker, "".join(speech))


def _speaks_once(label: Label, usual_place: str, is_reply: bool, last_said: str) -> bool:
    """A label that doesn't recur is known by the capitals of a name, or by the question above."""
    if label.place != usual_place or not last_said or speakers.is_prose_opening(label.name):
        return False
    is_name = label.name[0].isupper() and speakers.is_name(label.name)
    if label.place == "colon" and label.speech:
        return is_name or (is_reply and len(label.name.split()) < 5)
    return is_name and (is_reply or label.place == "tab") and label.place != "time"


def turn(speaker: str, speech: str) -> Iterator[Record]:
    if text := speakers.spoken(speech):
        yield {"speaker": speaker, "text": text}
