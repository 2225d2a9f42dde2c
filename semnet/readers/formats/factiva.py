"""News articles from Factiva, with or without field codes, in any language of its interface.

A PDF may run a header's lines together, so its parts are known by their content and order.
"""

import re
from collections.abc import Iterable, Iterator

from semnet.options.reading import ReadOptions
from semnet.readers.formats.news import BY, article, cut_at, paragraphs, split_fields
from semnet.readers.formats.source import Layout, RunningText
from semnet.readers.records.fields import Record

# "Document", in some language, and a number that starts with the source's code.
_END = re.compile(r"(?<!\S)[^\W\d]{2,10}[ \xa0]?(?a:\w{8}(?:19|20)\d{6}[a-z0-9]{9})(?!\S)")
_NUMBER = re.compile(r"[12]\d{7}[a-z]\w{8}\b")
_COUNT = re.compile(
    r"(?<!\S)(?:\d{1,3}(?:[,. \u202f]\d{3})?|\d{4,6})\s?"
    r"(?i:words?|wörter|mots|palabras|parole|palavras|woorden|слова?|[个個]?字|[単单]?[語词])\s+"
    r"(?P<date>\d[^\n]{3,25}?\d{4}(?: г\.)?|\d{4} ?年[^\n]{4,10}日)\s+"
    r"(?:\d\d?:\d\d(?: ?[AP]M)?(?: (?:GMT|ET))?\s+)?"
)
_LANGUAGE = re.compile(
    r"(?im)(?<!\S)(?:english|englisch|anglais|ingl[éê]s|inglese|spanish|español|german|deutsch"
    r"|french|français|italiano?|portuguese|português|dutch|nederlands|russian|русский"
    r"|chinese.{0,16}|中文.{0,8}|英[文语語]|japanese|日本語)"
    r"[ \t]*(?:$|(?=\(?(?:©|\(c\)|copyright)))"
)
_COPYRIGHT = re.compile(r"(?i)©|\(c\)|copyright|rights reserved|derechos|rechte|droits|版[权權]")
_FOOTER = re.compile(
    r"(?:[^\W\d]{1,8} \d+ \w{1,4} \d+\s+)?© \d{4} Factiva, Inc\.(?: [^.。\n]{4,40}[.。])? ?"
    r"|\A\s*Factiva\s+Dow Jones\n|License this article from Dow Jones Reprint Service"
)
# A search summary ends with the number of results, and the time of the search.
_SUMMARY = re.compile(
    r"(?s)\A\s*(?:Search Summary\b(?:.{0,5000}?Results Found\s+[\d,.]+"
    r"(?:\s+Timestamp\s+[^\n]{8,30}?\d:\d\d)?|.*)"
    r"|[^\n]{0,30}(?i:such|recherche|búsqueda|ricerca|pesquisa|busca|поиск|[搜检檢検][索尋])"
    r".{0,5000}\d\s+[^\d\n]{2,30}\s+\d[^\n]{5,25}\s\d\d?:\d\d)"
)
_CODES_ABOVE = re.compile(
    r"(?m)(?:^[ \t]*|(?<=\s)(?=(?:HD|BY|CR)\s+[A-Z][a-z]))(CLM|SE|HD|BY|CR)(?!\S)"
)
_CODES_BESIDE = re.compile(r"(?<!\S)(WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY)(?!\S)")
_CODED_HEADER = re.compile(r"(?<!\S)(?:(?:PG\s+\S+\s+)?WC\s+\d|PD\s+\d)")
_CODED_BODY = re.compile(r"(?<!\S)(?:LP|TD)(?!\S)")
_CODED_REST = re.compile(r"(?m)^[ \t]*TD(?!\S)")
_CODED_INDEX = re.compile(
    r"(?m)^[ \t]*(?:(?:CT|RF|ART|CO|IN|NS|RE)[ ]*(?:\t|$)|(?:RF|IPC|IPD|PUB)\s)"
    r"|(?<!\S)(?:(?:CO|IN|NS|RE)\s+[a-z0-9]+ : |AN\s*\Z)"
)
# A section, a headline, a second headline and a byline.
_LINES_ABOVE = 4
_HEADER_SIZE = 500


def recognise(text: RunningText, options: ReadOptions) -> Layout | None:
    head = (text.whole.text if text.whole else text.head).replace("\xa0", " ")
    if not _NUMBER.search(head) and "Factiva, Inc" not in head:
        return None
    has_header = _COUNT.search(head) or _is_coded(head)
    is_factiva = has_header and (_END.search(head) or _FOOTER.search(head))
    return Layout("Factiva", _articles) if is_factiva else None


def _is_coded(text: str) -> bool:
    header = _CODED_HEADER.search(text)
    return header is not None and "HD" in _CODES_ABOVE.findall(text, 0, header.start())


def _articles(lines: Iterable[str]) -> Iterator[Record]:
    for text, end in cut_at(_END, lines):
        text = _FOOTER.sub("", text)
        header = _COUNT.search(text) or _CODED_HEADER.search(text)
        # Where downloads were joined, one's summary stands above the next one's first headline.
        if summary := _SUMMARY.match(text, 0, header.start() if header else len(text)):
            text = text[summary.end() :]
        if _is_coded(text):
            yield _coded_article(text)
        elif header := _COUNT.search(text):
            yield _article(text, header, end[-25:-17])
        elif text.strip():
            yield {"text": text.strip()}


def _coded_article(text: str) -> Record:
    header = _CODED_HEADER.search(text)
    assert header
    above, rest = text[: header.start()], text[header.start() :]
    beside, *below = _CODED_BODY.split(rest, maxsplit=1)
    fields = split_fields((_CODES_ABOVE, above), (_CODES_BESIDE, beside))
    body = _CODED_REST.sub("\n", _CODED_INDEX.split("".join(below), maxsplit=1)[0], count=1)
    title, source, date, byline = (fields.get(code, "") for code in ("hd", "sn", "pd", "by"))
    return article(title, source, date, byline, paragraphs(body))


def _article(text: str, header: re.Match[str], number: str) -> Record:
    lines = (line.strip() for line in text[: header.start()].split("\n"))
    # A table of contents has dotted lines.
    above = [line for line in lines if line and "....." not in line][-_LINES_ABOVE:]
    bylines = [line for line in above[1:] if BY.match(line) or line.startswith("- ")]
    # A section's name may stand above the headline, and a bare name below it.
    title = max((line for line in above if line not in bylines[-1:]), key=len, default="")
    rest = text[header.end() :]
    code = re.escape(number.rstrip("0").upper())
    source = re.sub(rf"(?<=\S) {code}0*(?: .*)?$", "", rest.partition("\n")[0].strip())
    byline = "".join(bylines[-1:]).removeprefix("- ")
    return article(title, source, header["date"], byline, paragraphs(_body(rest)))


def _body(text: str) -> str:
    """What follows the source, its code, the page, the language and the copyright."""
    if language := _LANGUAGE.search(text, 0, _HEADER_SIZE):
        text = text[language.end() :].lstrip()
        line, _, rest = text.partition("\n")
        if not (_COPYRIGHT.search(line) or (len(line) < 60 and re.search(r"\d{4}\.? *$", line))):
            return text
    elif notice := _COPYRIGHT.search(text, 0, _HEADER_SIZE):
        rest = text[notice.end() :].partition("\n")[2]
    else:
        return text.partition("\n")[2]
    # The notice may have a second line, and be repeated below the article.
    rest = re.sub(r"(?i)\A\s*[^\n]{0,60}\breserved\.?\)?[ \t]*\n", "", rest)
    return re.sub(r"(?i)\n(?:©|\(c\)|copyright \d)[^\n]{0,150}\s*\Z", "", rest)
