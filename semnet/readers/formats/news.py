"""What the readers of news databases share: marks between articles, fields, dates and bylines."""

import re
from collections.abc import Iterable, Iterator, Mapping

from semnet.readers.records.fields import Record

_MONTHS = (
    "january february march april may june july august september october november december "
    "jan feb mar apr may jun jul aug sep oct nov dec "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
    "januar februar märz april mai juni juli august september oktober november dezember "
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre "
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre "
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro "
    "januari februari maart april mei juni juli augustus september oktober november december "
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
).split()
DATE = re.compile(
    rf"\b(?:\w+day,? )?(?:(\d\d?)\.? (?:de )?)?({'|'.join(_MONTHS)}|spring|summer|fall|winter)"
    r"\.?(?: (\d\d?))?,? (?:de )?(\d{4})\b|(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?日",
    re.IGNORECASE,
)
BY = re.compile(r"(?i)^(?:by|por|von|par|di|door):? ")


def cut_at(mark: re.Pattern[str], lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each stretch of text, with the mark that ends it. The last has none."""
    pending: list[str] = []
    for line in lines:
        line, start = line.replace("\xa0", " ").replace("\ufeff", ""), 0
        for found in mark.finditer(line):
            yield "".join([*pending, line[start : found.start()]]), found[0]
            pending, start = [], found.end()
        pending.append(line[start:])
    yield "".join(pending), ""


def split_fields(*sections: tuple[re.Pattern[str], str]) -> dict[str, str]:
    """The first value under each label, in lower case, from pairs of a label's pattern and text."""
    fields: dict[str, str] = {}
    for label, text in sections:
        _, *parts = label.split(text)
        for name, value in zip(parts[::2], parts[1::2], strict=True):
            fields.setdefault(name.lower(), " ".join(value.split()))
    return fields


def first_filled(fields: Mapping[str, str], *names: str) -> str:
    return next(filter(None, map(fields.get, names)), "")


def paragraphs(body: str) -> str:
    """Where no blank line parts them, each line is a paragraph."""
    body = "\n".join(line.strip() for line in body.split("\n")).strip()
    return re.sub("\n\n+", "\n\n", body) if "\n\n" in body else body.replace("\n", "\n\n")


def article(title: str, source: str, date: str, byline: str, body: str) -> Record:
    record: Record = {"title": title, "source": source, "authors": BY.sub("", byline), "text": body}
    if found := DATE.search(date):
        if found[5]:
            year, *numbers = found.groups()[4:]
        else:
            day, month, year = found[1] or found[3], found[2].lower(), found[4]
            numbers = [str(_MONTHS.index(month) % 12 + 1), day] if month in _MONTHS else []
        record["date"] = "-".join([year, *(f"{int(n):02}" for n in numbers if n)])
        record["year"] = year
    elif found := re.search(r"\b(?:1[6-9]|20)\d\d\b", date):
        record["year"] = found[0]
    return record
