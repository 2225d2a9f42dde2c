"""Chats exported from WhatsApp: each message is a record."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from semnet.messages import amount, say, semicolons, translatable
from semnet.options.reading import ReadOptions
from semnet.readers.formats import speakers
from semnet.readers.formats.source import Layout, RunningText
from semnet.readers.records.fields import Record

_DATE = r"(\d{1,4})[./年-] ?(\d\d?)[./月-] ?(\d{1,4})[.日]?"
# With words for the half of the day: "3:05 p. m.", "下午3:05", "klo 15.05".
_TIME = r"[^\d\[\]\n]{0,10}\d\d?[:.]\d\d(?:[:.]\d\d)?[^\d\[\]\n,-]{0,16}?"
_STAMP = re.compile(
    rf"{_DATE}{_TIME} [-–] "  # Android
    rf"|\[{_DATE}{_TIME}\]:? "  # iOS
    rf"|\[{_TIME}, {_DATE}\] "  # Copied from the screen
)
# A notice has a colon only inside the quotation marks round a group's name.
_SENDER = re.compile(r"""(?:~\s)?((?:[^:"“„«]|["“„«][^:"“”»]*["“”»]){1,60}):(?:\s|$)""")
# What the program writes in a sender's name.
_PLACEHOLDER = re.compile(
    r"""(?imx) <[^<>\n]{2,120}>$
    | ^[^\n]{1,120}\.(?:jpe?g|png|webp|gif|mp[34]|m4a|aac|opus|pdf|vcf|zip|(?:doc|xls|ppt)x?)
      \ \([^()\n]{2,30}\)$
    | ^(?: null | POLL: | (?:image|video|audio|sticker|gif|document|contact\ card)\ omitted
    | this\ message\ was\ deleted | you\ deleted\ this\ message | waiting\ for\ this\ message
    | missed\ (?:group\ )?(?:voice|video)\ call | live\ location\ shared | location:\ http\S+
    | se\ eliminó\ este\ mensaje | este\ mensaje\ fue\ eliminado | eliminaste\ este\ mensaje
    | (?:video)?llamada(?:\ de\ voz)?\ perdida | ubicación:\ http\S+
    | diese\ nachricht\ wurde\ gelöscht | du\ hast\ diese\ nachricht\ gelöscht
    | ce\ message\ a\ été\ supprimé | mensagem\ apagada
    | (?:此|这条|這則|你|您).{0,2}(?:[消訊讯信]息已.?[删刪]除|已?[删刪]除.{0,3}[消訊讯信]息)
    | (?:شما\ )?این\ پیام\ (?:را\ )?حذف\ (?:شده?|کردید)(?:\ است)? )[.。]?$
    | ^OPTION:(?=.*\ votes?\)$) | \(\d+\ votes?\)$"""
)
# Where the year, the month and the day stand.
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = (2, 1, 0), (2, 0, 1), (0, 1, 2)
Numbers = tuple[int, ...]


class _Message(NamedTuple):
    day: Numbers
    sender: str
    text: str


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    top = text.head[:600].strip().split("\n")[:3]
    if options.lines or not any(_STAMP.match(_visible(line)) for line in top):
        return None
    days, senders, notices = [], [], 0
    for message in _messages(text.lines()):
        days.append(message.day)
        if message.sender and message.text:
            senders.append(message.sender)
        else:
            notices += 1
    # A log has "INFO:" in a sender's place, and a diary nothing that recurs.
    people = [name for name in senders if not speakers.is_heading(name)]
    if len(people) * 2 <= len(senders) or len(people) < max(2, notices / 20):
        return None
    if len(set(people)) == len(people) and not all(map(speakers.is_name, people)):
        return None
    order, remark = _order([day for day, _ in groupby(days) if day])
    left_out = say(
        "left out {lines} that WhatsApp wrote, such as notices and media",
        lines=amount(notices, "line"),
    )
    remarks = filter(None, [left_out if notices else "", remark])
    return Layout(translatable("WhatsApp chat"), partial(_records, order), semicolons(remarks))


def _visible(line: str) -> str:
    if line.isascii():
        return line
    return speakers.DIRECTION_MARKS.sub("", line).replace("\u202f", " ").replace("\xa0", " ")


def _messages(lines: Iterable[str]) -> Iterator[_Message]:
    day: Numbers = ()
    sender, said = "", list[str]()
    for line in lines:
        visible = _visible(line)
        if not (stamp := _STAMP.match(visible)):
            said.append(visible)
            continue
        if day or "".join(said).strip():
            yield _message(day, sender, said)
        day = tuple(int(number) for number in stamp.groups() if number)
        label = _SENDER.match(visible, stamp.end())
        sender, said = (label[1].strip(), [visible[label.end() :]]) if label else ("", [])
        # On iOS, a left-to-right mark stands before the program's own words, in any language.
        if label and visible.startswith("["):
            body = line.partition("]")[2].lstrip(": ").partition(": ")[2]
            if body.startswith("\u200e"):
                sender = ""
            elif line.startswith("\u200e") and "\u200e" in body:
                said = [_visible(body.rpartition("\u200e")[0]), "\n"]
    yield _message(day, sender, said)


def _message(day: Numbers, sender: str, said: list[str]) -> _Message:
    text = "\n".join(line.rstrip() for line in "".join(said).split("\n"))
    return _Message(day, sender, _PLACEHOLDER.sub("", text).strip())


def _date(day: Numbers, order: Numbers) -> date | None:
    year, month, number = (day[at] for at in order)
    try:
        return date(year + 2000 * (year < 100), month, number)
    except ValueError:
        return None


def _order(days: Sequence[Numbers]) -> tuple[Numbers, str]:
    """The reading under which the dates exist and run forwards; and a remark if two do."""

    def doubt(order: Numbers) -> tuple[int, bool, int]:
        dates = [found for day in days if (found := _date(day, order))]
        faults = len(days) - len(dates) + sum(a > b for a, b in pairwise(dates))
        return faults, order == _YEAR_FIRST, (max(dates) - min(dates)).days if dates else 0

    best, second, _ = sorted((_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST), key=doubt)
    if doubt(best)[:2] != doubt(second)[:2] or all(day[0] == day[1] for day in days):
        return best, ""
    if best == _DAY_FIRST:
        return best, say("its dates can be read in two ways, and were read with the day first")
    return best, say("its dates can be read in two ways, and were read with the month first")


def _records(order: Numbers, lines: Iterable[str]) -> Iterator[Record]:
    for day, sender, text in _messages(lines):
        if sender and text:
            year, month, number = (day[at] for at in order)
            year += 2000 * (year < 100)
            written = f"{year}-{month:02}-{number:02}"
            yield {"speaker": sender, "date": written, "year": str(year), "text": text}
