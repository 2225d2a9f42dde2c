"""A news article as a record, whichever database it is from."""

import re

from semnet.readers.patterns import lazy_pattern
from semnet.readers.records.fields import Record

_MONTHS = (
    "january february march april may june july august september october november december "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
    "januar februar märz april mai juni juli august september oktober november dezember "
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
).split()
DATE = lazy_pattern(
    rf"\b(?:\w+day,? )?(?:(\d\d?)\.? (?:de )?)?({'|'.join(_MONTHS)}|spring|summer|fall|winter)"
    r"(?: (\d\d?))?,? (?:de )?(\d{4})\b",
    re.IGNORECASE,
)


def article(title: str, source: str, date: str, byline: str, body: str) -> Record:
    authors = re.sub(r"(?i)^(?:by|por) ", "", byline)
    record: Record = {"title": title, "source": source, "authors": authors, "text": body}
    if found := DATE.search(date):
        day, month, year = found[1] or found[3], found[2].lower(), found[4]
        numbers = [_MONTHS.index(month) % 12 + 1, day] if month in _MONTHS else []
        record["date"] = "-".join([year, *(f"{int(n):02}" for n in numbers if n)])
        record["year"] = year
    return record
