"""What interrupts a sentence without being part of it: citations, and the markup of posts."""

from collections import defaultdict

import numpy as np

from semnet.text.boilerplate.paragraphs import SURNAME, YEAR, Paragraphs, Span, compiled, span_of

_LEAD = (
    r"(?:(?i:see|also|e\.g\.|i\.e\.|cf\.|for example|for a review|as cited in|in|véase|ver|voir"
    r"|vgl\.|siehe|см\.|ر\.ک\.?)[,:]? |参?见){0,3}"
)
# These stand before a year without being its author.
_NO_AUTHOR = (
    r"(?!(?i:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter|since|from|until"
    r"|before|after|in|by|born|died|circa|year|fy|ad|en|desde|seit|stand|depuis|em)\b)"
)
_OTHERS = r"(?:et\.? al\.?|y (?:otros|cols?\.)|e (?:outros|cols?\.)|u\. ?a\.|и др\.)"
_AUTHORS = (
    rf"{_NO_AUTHOR}{SURNAME}"
    rf"(?:(?:,? (?:and|&|y|e|et|und|и|of|for|on) |,? |/)(?:\p{{Lu}}\. ?){{0,3}}{SURNAME}){{0,9}}"
    rf"(?:,? {_OTHERS}|等人?| \[\p{{Lu}}{{2,9}}\])?"
)
_CASELESS_AUTHORS = (
    r"[\p{Han}\p{Hangul}·]{2,12}(?:[、&] ?[\p{Han}\p{Hangul}·]{2,5}){0,5}(?: ?[,，] ?|(?<=等) ?)"
    r"|[\p{Arabic}\u200c]{2,20}(?:،? [\p{Arabic}\u200c]{1,20}){0,5} ?[،,] ?"
)
_PAGES = (
    r"(?:(?:pp?|págs?|S|[сc]|صص?|(?i:ch(?:ap(?:ter)?)?|sec(?:tion)?|table|fig(?:ure)?))\.? ?|第)?"
    r"\d{1,4}(?:(?: ?[-–] ?|\.)\d{1,4})?(?:页|f{1,2}\.?)?"
)
_DATE = rf"(?:{YEAR}(?:/{YEAR})?[a-z]?|n\.d\.|s\. ?f\.|in press|forthcoming)"
_CITATION = (
    rf"{_LEAD}(?:(?:{_AUTHORS}(?:[,，] ?| )|{_CASELESS_AUTHORS}){_DATE}(?:[,，،] ?{_DATE}){{0,5}}"
    rf"|\p{{Lu}}{{2}}[\p{{Lu}}/ ]{{1,15}}[\d\-]{{1,9}}:{YEAR}"  # A standard
    rf"|(?i:ib[ií]d(?:em)?\.?|op\. cit\.|ebd\.|там же)|同上|همان)(?:[,，،:：] ?{_PAGES})?"
)
_RUN_OF_CITATIONS = rf"(?:{_CITATION})(?:, (?:{_CITATION})){{0,9}}+"
_SOURCE = r"(?i:source|adapted from|fuente|fonte|quelle|источник|(?:资料)?来源|منبع)[:：]"
_BY_PAGE = rf"({SURNAME})(?: (?:and {SURNAME}|{_OTHERS}))?,? {_PAGES}"
_NUMBERS = r"[1-9۱-۹]\d{0,2}(?: ?[-–,，،] ?[1-9۱-۹]\d{0,2}){0,30}"
_BRACKET = (
    r"[(\[（［]((?:[^()\[\]（）［］]|\[\p{Lu}{2,9}\]){1,600}+)[)\]）］]|\bet al\b(?=\.?,? ?[(\[]\d)"
)
_QUICK_BRACKET = (
    r"\p{Nd}{4}|[\[［]\p{Nd}|et al|n\.d\.|s\. ?f\.|in press|forthcoming|[Ii]b[ií]d|op\. cit|ebd\."
    r"|ам же|同上|همان|(ource|from|uente|onte|uelle|очник|来源|منبع)[:：]"
)
_PART = r"[^;；؛ ][^;；؛]*"
_LISTED_NAME = rf"\b({SURNAME}),"


def citations(paragraphs: Paragraphs, references: list[Span]) -> list[Span]:
    """By author and year, by number, or by an author of the reference list and a page."""

    def piece(offset: int) -> int:
        return int(np.searchsorted(paragraphs.piece_starts, offset, "right"))

    listed: dict[int, set[str]] = defaultdict(set)
    for start, end in references:
        listed[piece(start)].update(
            compiled(_LISTED_NAME).findall(paragraphs.text[start:end].decode())
        )

    spans = []
    quick = rf"\p{{Nd}}|{_QUICK_BRACKET}" if listed else _QUICK_BRACKET
    for bracket, offset in paragraphs.near_brackets(quick, _BRACKET):
        whole, inside = bracket[0], bracket[1]
        if (
            not inside
            or compiled(_SOURCE).match(inside)
            or (whole[0] in "[［" and compiled(_NUMBERS).fullmatch(inside))
        ):
            spans.append(span_of(whole, offset))
            continue
        # In "(IRT; Lord, 1980)", the abbreviation stays.
        for part in compiled(_PART).finditer(whole, 1, len(whole) - 1, concurrent=False):
            by_page = compiled(_BY_PAGE).fullmatch(part[0], concurrent=False) if listed else None
            is_listed = by_page and by_page[1] in listed.get(piece(offset), ())
            if is_listed or compiled(_RUN_OF_CITATIONS).fullmatch(
                part[0].rstrip(), concurrent=False
            ):
                spans.append(span_of(part[0], offset + len(whole[: part.start()].encode())))
    return spans


# The sign of a repost or a reply, and the names by which Weibo writes its emoticons.
_MARKUP = r"(?:\b(?:RT|MT|via):? ?|回[复覆])(?=@)|\[(?:\p{Han}{1,4}|doge|good|cp)\]"
_QUICK_MARKUP = r"((RT|MT|via):? ?|回[复覆])@|\[(\p{Han}{1,4}|doge|good|cp)\]"


def post_markup(paragraphs: Paragraphs) -> list[Span]:
    return [span_of(it[0], at) for it, at in paragraphs.near_brackets(_QUICK_MARKUP, _MARKUP)]
