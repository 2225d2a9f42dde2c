"""The words for what was left out of running text, in the notes and in the methods paragraph."""

from collections.abc import Iterator, Mapping

from semnet.messages import amount, listing, say
from semnet.text.boilerplate.repeats import RUN

_KINDS = {
    "references": "{words} in reference lists",
    "citations": "{words} in citations",
    "contents": "{words} in tables of contents",
    "labels": "{words} in labels such as “Table 2”",
    "directions": "{words} in remarks such as “[laughter]”",
    "lines": "{words} in further copies of a repeated heading or salutation",
    "repeats": "{words} in further copies of passages that many documents repeat",
    "markup": "{words} in the markup of posts",
}


def _amounts(omitted: Mapping[str, int]) -> str:
    found = [kind for kind in _KINDS if omitted.get(kind)]
    return listing([say(_KINDS[kind], words=amount(omitted[kind], "word")) for kind in found])


def omission_notes(omitted: Mapping[str, int]) -> Iterator[str]:
    if omitted:
        yield say("Left out {what}; {--keep-references:True} keeps them.", what=_amounts(omitted))


def describe_omissions(omitted: Mapping[str, int]) -> Iterator[str]:
    if omitted:
        yield say("Before counting, we left out {what}.", what=_amounts(omitted))
    if omitted.get("repeats"):
        yield say("Such a passage had at least {run} words, and counted once.", run=RUN)
