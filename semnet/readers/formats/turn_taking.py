"""Which labels in a text are its speakers: those that recur in a label's place."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from semnet.readers.formats import speakers
from semnet.readers.formats.speakers import Label
from semnet.readers.patterns import lazy_pattern

Key = tuple[str, str]
QUESTION = lazy_pattern(r"\?(?![a-zA-Z=:])|[？؟]")
_MAX_LABEL_WORDS = 12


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


def find_speakers(text: Iterable[tuple[str, list[Label]]]) -> Speakers:
    """From each line with its labels."""
    lines = _labelled_lines(text)
    counts = _counts(lines)
    recurring = {key for key, count in counts.items() if count > 1}
    sizes: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for label in (label for line in lines for label in line.labels):
        spellings.setdefault(label.key[1], label.name)
        if label.key in recurring or _is_role(label.name):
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
        lines[-1].asks |= QUESTION.search(line) is not None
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


def _is_role(name: str) -> bool:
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
    return not speakers.is_wording(name) and len(name.split()) <= _MAX_LABEL_WORDS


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
