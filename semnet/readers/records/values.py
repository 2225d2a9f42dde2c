"""The value of a field, by the same rules in every format."""

import html
import re

from semnet.readers.records.fields import Value

_ENTITY = re.compile(r"&(?:amp;)*(#\d+|#[xX][\da-fA-F]+|[A-Za-z][A-Za-z\d]{1,30});")
_YEAR = re.compile(r"(?<!\d)([12１２]\d{3}|^[12][,.\s]\d{3}$)(?:[01]\d[0-3]\d)?(?!\d)")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_COUNT = re.compile(r"(\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,9})(?:\.0)?")
_NOT_ZERO = re.compile("[1-9]")
_CITED = re.compile(r"(?i:cited(?: by|(?= \d+ times?))|times cited[a-z ]*)\s*:?\s*(\d{1,9})")
_ABBREVIATED = re.compile(r"(?:(?<![^\s.])[^\W\d_a-z]|\b(?:etc|Inc|Ltd|Co|Jr|Sr|Dept)|\.\.)\.$")

# What R, pandas, Excel and SQL write for a blank. Among other keywords, these are words.
_BLANK = r"NA|<NA>|#?[Nn]/[Aa]|n\.a\.|NaN|nan|NULL|null|[-–—.?~]{1,3}"
# What databases write for a field that they don't have.
PLACEHOLDER = re.compile(
    r"[\[(]?(?:(?:no|without|sin) (?:abstract|summary|title|source|author(?: name| id)?s?|"
    r"key ?words?|(?:index |mesh )?terms|resumen)(?: is| are| was| were)?"
    r"(?: available| assigned| provided| found| given| listed)?(?: for this \w+)?"
    r"|(?:abstract|title|key ?words?) (?:is |are )?(?:not available|unavailable|not provided)"
    r"|not available(?=\.?[\])])|anonymous(?=\])|(?:暂无|无)(?:摘要|关键词))[.。]?[\])]?\.?",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(f"{_BLANK}|(?i:{PLACEHOLDER.pattern})")

_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?"""
_INLINE = "a|b|i|u|em|strong|span|font|small|mark|code|su[bp]|inf|scp?|italic|bold|underline"
_INLINE_TAG = re.compile(
    rf"</?(?:(?:jats:|ce:)?(?:{_INLINE})|mml:\w+){_ATTRIBUTES}>|<正>|<!--[^<>]*-->", re.IGNORECASE
)
_BLOCK_TAG = re.compile(
    r"</?(?:p|br|hr|h\d|div|[uod]l|li|d[dt]|table|thead|tbody|t[dhr]|blockquote|pre|img|section|"
    rf"sec|title|html|head|body|abstract(?:text)?|(?:jats|ce|o):[\w-]+){_ATTRIBUTES}>\s*",
    re.IGNORECASE,
)
# Scripts and styles are no text, and the headings of an abstract's sections are not its content.
_HIDDEN = re.compile(r"<(script|style|jats:title)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_INLINE_PAIR = re.compile(rf"<({_INLINE})>([^<>]*)</\1>", re.IGNORECASE)


def as_text(value: Value, separator: str = "; ") -> str:
    return (value if isinstance(value, str) else separator.join(value)).strip()


def unescape(text: str) -> str:
    """Decode entities, but only whole ones: "R&D" and "a&not" are text."""
    return _ENTITY.sub(_entity, text) if "&" in text else text


def _entity(match: re.Match[str]) -> str:
    decoded = html.unescape(f"&{match[1]};")
    return f"&{match[1]};" if len(decoded) > 2 else decoded


def is_placeholder(text: str) -> bool:
    return len(text) < 60 and _NO_VALUE.fullmatch(text) is not None


def one_line(text: str) -> str:
    text = " ".join(unescape(text).split())
    return "" if is_placeholder(text) else text


def running_text(value: Value) -> str:
    """Text without entities and HTML or JATS tags. Any other "<" is the author's."""
    text = unescape(as_text(value, "\n\n"))
    if "<" in text:
        text = _BLOCK_TAG.sub("\n\n", _INLINE_TAG.sub("", _HIDDEN.sub("", text))).strip()
        text = re.sub(r"\n{3,}", "\n\n", text)
    return "" if is_placeholder(text) else text


def without_emphasis(keyword: str) -> str:
    """Only tags that open and close are markup here, as a keyword may be about a tag."""
    return _INLINE_PAIR.sub(r"\2", keyword) if "<" in keyword else keyword


def without_end_mark(text: str) -> str:
    """Without the punctuation that cataloguers put after each part of a description (ISBD)."""
    text = text.strip().rstrip(" /:;,=")
    return text if _ABBREVIATED.search(text[-8:]) else text.removesuffix(".").rstrip()


def year(text: str) -> str:
    match = _YEAR.search(text.strip())
    return str(int("".join(filter(str.isdecimal, match[1])))) if match else ""


def doi(value: Value) -> str:
    match = _DOI.search(as_text(value, " "))
    return match.group() if match else ""


def count(text: str) -> str:
    match = _COUNT.fullmatch(text.strip())
    return str(int(re.sub(r"\D", "", match[1]))) if match else ""


def citations_noted(notes: str) -> str:
    """RIS and BibTeX have no field for how often a record is cited, and say so in a note."""
    if match := _CITED.search(notes):
        return str(int(match[1]))
    return "0" if "Export Date:" in notes else ""


def accession(text: str) -> str:
    number = one_line(text)
    is_rounded = "E+" in number  # By Excel.
    return number if not is_rounded and _NOT_ZERO.search(number) else ""


def pubmed_id(text: str) -> str:
    number = one_line(text).rstrip("/").rpartition("/")[2].removesuffix(".0")
    return number if number.isdecimal() and number.strip("0") else ""


def scopus_id(link: str) -> str:
    match = re.search(r"scopus\.com/\S*?(?:eid=2-s2\.0-|/publications/)(\d+)", unescape(link))
    return f"2-s2.0-{match[1]}" if match else ""
