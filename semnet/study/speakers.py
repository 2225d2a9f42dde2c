"""The list of --speakers: who speaks, where the labels of a transcript are wrong or differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from semnet.errors import SemnetError
from semnet.messages import abridged, option, say, semicolons, with_aside
from semnet.readers import Corpus
from semnet.readers.index import PartRange
from semnet.readers.records.columns import Entry
from semnet.readers.records.fields import COMMON_NAMES, field_key
from semnet.readers.records.parts import RecordPart
from semnet.readers.wordlists import ListContext, Row, WordList, table_rows

_HEADINGS = {
    **dict.fromkeys("label old from 原名 标签 称呼 etiqueta برچسب".split(), "label"),
    **dict.fromkeys("name new to replaceby 名称 姓名 nombre نام".split(), "name"),
    **dict.fromkeys("file 文件 archivo پرونده".split(), "file"),
}
_ENTRIES_SHOWN = 20


class SpeakerEntry(NamedTuple):
    label: str
    """As the transcript has it, or the id of one turn."""
    speaker: str
    file: str = ""
    """The only file in which it holds, if any."""


class Turn(NamedTuple):
    file: str
    label: str
    speaker: str


def speaker_entries(source: WordList, reading: ListContext | None = None) -> list[SpeakerEntry]:
    rows = table_rows(source, option("speakers"), has_columns=True, reading=reading)
    for at, row in enumerate(rows[:5]):
        keys = [_HEADINGS.get(key) or COMMON_NAMES.get(key) for key in map(field_key, row.cells)]
        # Under "Speaker, Name" the speaker is the label.
        roles = (
            {"speaker": "label", "name": "speaker"} if "label" not in keys else {"name": "speaker"}
        )
        keys = [roles.get(key or "", key) for key in keys]
        if "label" in keys and "speaker" in keys:
            places = [keys.index(name) for name in SpeakerEntry._fields if name in keys]
            rows = [
                Row(line, ["".join(cells[place : place + 1]) for place in places])
                for line, cells in rows[at + 1 :]
            ]
            break
    for line, cells in rows:
        if len(cells) < 2 or not all(cells[:2]):
            raise SemnetError(
                say(
                    "{--speakers}: line {line} needs two columns, a label or a turn's id and, "
                    "after a tab or comma, the speaker.",
                    line=line,
                )
            )
    return [SpeakerEntry(*cells[:3]) for _, cells in rows]


def with_speakers(corpus: Corpus, entries: tuple[SpeakerEntry, ...]) -> Corpus:
    """An entry for a turn goes before one for a file, and that before one for all files."""
    by_key = {(label_key(entry.label), label_key(entry.file)): entry for entry in entries}
    unmatched = dict(by_key)

    def corrected(part: RecordPart) -> Iterator[tuple[int, Entry]]:
        file = label_key(part.source.name)
        for number, row in enumerate(part.rows(*Entry._fields), part.first_number):
            turn = Entry(*row)
            labels = part.document_id(number, turn.id), turn.fields.get("speaker", "")
            keys = [(label_key(label), place) for label in labels for place in (file, "")]
            if found := [key for key in keys if key in by_key]:
                speaker = by_key[found[0]].speaker
                yield number, turn._replace(fields=turn.fields | {"speaker": speaker})
            for key in found:
                unmatched.pop(key, None)

    ranges = [
        PartRange(replace(part, completed={**part.completed, **dict(corrected(part))}), positions)
        if isinstance(part, RecordPart)
        else PartRange(part, positions)
        for part, positions in corpus.index.ranges
    ]
    notes = list(corpus.notes)
    if unmatched:
        labels = [
            with_aside(at.label, at.file) if at.file else at.label for at in unmatched.values()
        ]
        listed = abridged(labels, _ENTRIES_SHOWN, semicolons)
        notes.append(
            say("Entries of {--speakers} that matched nothing: {entries}.", entries=listed)
        )
    return replace(corpus, index=replace(corpus.index, ranges=ranges), notes=notes)


def speaker_list(turns: Mapping[str, Turn]) -> list[SpeakerEntry]:
    """A short list that gives these turns their speakers.

    It names the file unless several agree, since "Speaker 2" is someone else in the next one.
    """
    heard = defaultdict[str, dict[str, Counter[str]]](lambda: defaultdict(Counter))
    for file, label, speaker in turns.values():
        heard[label_key(label)][file][speaker] += 1
    usual = {
        key: {file: names.most_common(1)[0][0] for file, names in by_file.items()}
        for key, by_file in heard.items()
    }
    entries: dict[tuple[str, str], SpeakerEntry] = {}
    for file, label, speaker in turns.values():
        by_file = usual[label_key(label)]
        if label and label != speaker == by_file[file]:
            place = "" if len(by_file) > 1 and {*by_file.values()} == {speaker} else file
            entries.setdefault((label_key(label), place), SpeakerEntry(label, speaker, place))
    singles = []
    for id, (file, label, speaker) in turns.items():
        entry = entries.get((label_key(label), file)) or entries.get((label_key(label), ""))
        if speaker != (entry.speaker if entry else label):
            singles.append(SpeakerEntry(id, speaker))
    return [*entries.values(), *singles]


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())
