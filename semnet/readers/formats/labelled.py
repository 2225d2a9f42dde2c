"""Records whose fields have labels in words, as Ovid, EBSCO and ProQuest print them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from semnet.messages import say, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats.source import Layout, RunningText, join_lines
from semnet.readers.records.choosing import common_field
from semnet.readers.records.fields import Record, field_key

_WORDS = r"[^\W\d_a-z][\w/()&.'’ -]{0,45}?"
# Each matches a label at the start of a line.
_STYLES = (
    re.compile(rf" ?(?:\d+[.)] )?({_WORDS}|[a-z_]{{2,20}}(?<!http)(?<!https)) ?(?::(?!//)|：)"),
    re.compile(r"([A-Z][A-Z0-9]{1,3}) {0,2}-(?: |$)"),
    # A line of its own, above indented values.
    re.compile(rf"({_WORDS})[ \t]*$"),
)
_MAY_HAVE_TITLES = re.compile(r"\n[ \d.)]{0,8}(?:\w+ )?(?i:ti\b|t[ií]t|[题篇标題標]|عنوان)")
# A line or a number between records. A year may be the end of a wrapped sentence.
_RULE = re.compile(
    r"(?:\s*[-_=*~]{5,}|<\d+>|\[?(?!(?:19|20)\d\d\.)\d+[.\]]|Record:? \d+(?: of \d+)?)\s*$"
)
# The headings inside an abstract recur too.
_OF_ABSTRACTS = re.compile(
    r"background|objective|aim|purpose|method|design|result|finding|conclusion|discussion|"
    r"introduction|setting|participant|intervention|originality|(?:\w+)?implication|目的|方法|结[果论]"
)
_PROSE = ("abstract", "text")
_LISTS = ("keywords", "index_keywords", "subjects", "authors")
_SIGNS = {"abstract", "year", "source", "doi", *_LISTS}
_UNLABELLED = "unlabelled"


@dataclass(frozen=True)
class _Labels:
    style: re.Pattern[str]
    recurring: frozenset[str]
    title: str
    first: str
    """The label that starts a record, where no rule or number stands between records."""
    rest: str = _UNLABELLED
    """The field of the paragraphs that have no label."""

    def records(self, lines: Iterable[str]) -> Iterator[Record]:
        for fields in self.groups(lines):
            if self.title in fields or len(fields.keys() & self.recurring) > 2:
                yield {label: _value(label, values) for label, values in fields.items()}

    def groups(self, lines: Iterable[str]) -> Iterator[dict[str, list[str]]]:
        """The lines under each label, for each record and for what stands between records."""
        fields: dict[str, list[str]] = {}
        label, after_gap = _UNLABELLED, False
        for line in lines:
            if _RULE.match(line) and not self.first:
                yield fields
                fields, label = {}, _UNLABELLED
            elif found := self._label(line, label):
                name = found[1].strip()
                if name == self.first != label or (name == self.title and name in fields):
                    yield fields
                    fields = {}
                label = name
                fields.setdefault(label, []).extend(["\n", line[found.end() :].strip()])
            elif line.strip():
                has_ended = (
                    after_gap
                    and not line[0].isspace()
                    and any(map(str.strip, fields.get(label, ())))
                )
                if has_ended and label != _UNLABELLED and common_field(label) not in _PROSE:
                    label = self.rest
                fields.setdefault(label, []).extend(["\n"] * after_gap + [line.strip()])
            after_gap = not line.strip()
        yield fields

    def _label(self, line: str, current: str) -> re.Match[str] | None:
        found = self.style.match(line)
        if not found or (current != self.rest and common_field(current) not in _PROSE):
            return found if found and found[1].count(" ") < 7 else None
        is_heading = _OF_ABSTRACTS.match(field_key(found[1]))
        is_known = found[1].strip() in self.recurring or common_field(found[1])
        return found if is_known and not is_heading else None


def _value(label: str, lines: list[str]) -> str | list[str]:
    """A "\\n" stands before each paragraph, and each repetition of the label."""
    if common_field(label) in _LISTS and lines[1:2] == [""] and ";" not in "".join(lines):
        values = list(filter(str.strip, lines))  # One a line, below their label.
    else:
        parts = "\0".join(lines).split("\n")
        values = list(filter(None, (join_lines(part.split("\0")) for part in parts)))
    return values if values[1:] else "".join(values)


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    if options.lines or options.split or len(_MAY_HAVE_TITLES.findall("\n" + text.head)) < 2:
        return None
    lines = (text.whole.text[:1_000_000] if text.whole else text.head).split("\n")
    for style in _STYLES:
        if labels := _labels(style, lines):
            return _layout(labels, lines)
    return None


def _labels(style: re.Pattern[str], lines: list[str]) -> _Labels | None:
    if style is _STYLES[-1]:
        labelled = [line for line, below in pairwise(lines) if below[:1].isspace()]
    else:
        labelled = lines
    found = [match[1].strip() for match in map(style.match, labelled) if match]
    counts = Counter(found)
    title = next((name for name, _ in counts.most_common() if common_field(name) == "title"), "")
    recurring = [name for name in counts if counts[name] > max(1, counts[title] / 10)]
    kinds = set(map(common_field, recurring))
    if counts[title] < 2 or not (len(kinds & _SIGNS) > 1 or kinds & {*_PROSE, *_LISTS[:3]}):
        return None
    # Labels that take turns many times below one title are speakers.
    if sum(counts[name] > 2 * counts[title] for name, _ in groupby(found)) > len(found) / 2:
        return None
    is_ruled = sum(bool(_RULE.match(line)) for line in lines) >= counts[title] - 1
    first = next(name for name in recurring if counts[name] >= counts[title] - 1)
    return _Labels(style, frozenset(recurring), title, "" if is_ruled else first)


def _layout(labels: _Labels, lines: list[str]) -> Layout | None:
    outside = unlabelled = 0
    for fields in labels.groups(lines):
        sizes = {label: sum(map(len, values)) for label, values in fields.items()}
        if labels.title in fields:
            unlabelled += sizes.get(_UNLABELLED, 0)
        else:
            outside += sum(sizes.values())
    size = sum(map(len, lines))
    if outside > size / 2:  # A report that lists a few works.
        return None
    if unlabelled > size / 3:  # Stories, each below its title and author.
        labels = replace(labels, rest="text")
    remark = say("left out the text that stands outside its records") if outside > 500 else ""
    return Layout(translatable("labelled records"), labels.records, remark)
