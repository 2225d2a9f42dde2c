"""Reference lists and tables of contents. A heading alone is never enough: entries must follow."""

from functools import cache

import regex

from semnet.text.boilerplate.paragraphs import SURNAME, YEAR, Paragraphs, Span, compiled

_REFERENCES = (
    "(?:selected |notes and )?(?:references?(?: list| cited| quoted| and notes)?|bibliography)"
    "|(?:works|literature) cited"
    "|sources|further reading|refer[eê]ncias(?: bibliogr[aá]ficas)?|bibliograf[ií]a|obras citadas"
    "|références(?: bibliographiques)?|bibliogra(?:ph|f)ie|(?:literatur|quellen)(?:verzeichnis)?"
    "|список (?:использованн.. )?(?:литературы|источников)|литература|библиография"
    "|(?:主要)?[参參] ?考 ?(?:文 ?[献獻]|[书書]目|[资資]料)|引用文献|참고 ?문헌"
    "|(?:فهرست )?(?:منابع|مراجع)(?: و م[آا]خذ)?|کتاب.?نامه"
)
_CONTENTS = (
    "(?:table of )?contents|list of (?:tables|figures|illustrations)|目[ 　]*[录錄次]|목차"
    "|[ií]ndice(?: general| de [a-z]+)?|(?:tabla de )?contenidos?|sum[aá]rio|sommaire"
    "|table des matières|inhalt(?:sverzeichnis)?|содержание|оглавление|فهرست(?: مطالب)?"
)
_RUN_IN = "References(?: and Notes)?|REFERENCES|Bibliography|BIBLIOGRAPHY|Referencias|参考文献"
_NUMBERING = r"[#*\[【 ]{0,4}(?:[0-9IVX]{1,4}[.)]? )?"
_AFTER_HEADING = r"[*\]】:：. ]{0,4}"

_INITIALS = r"\p{Lu}\.(?:[ \-]?\p{Lu}\.){0,3}"
_NAME = rf"{SURNAME}(?: {SURNAME})?"
_NUMBER = r"(?:[\[［]\d{1,3}[\]］]|\d{1,3}[.)\-．]) ?"
_AUTHOR = (
    rf"{_NAME}(?:, ?| ){_INITIALS}"  # APA, Harvard, GOST
    rf"|{_NAME} \p{{Lu}}{{1,3}}[,.]"  # Vancouver
    rf"|{_NAME}, {_NAME}(?: \p{{Lu}})?(?:\.|, (?:and|y|et) | \()"  # MLA, Chicago, ABNT
    r"|[\p{Han}\p{Hangul}]{2,4}(?:[,，、] ?[\p{Han}\p{Hangul}]{1,4}){0,8} ?[.．(（]"
    r"|[\p{Arabic}\u200c ]{2,25}، ?[\p{Arabic}\u200c ،؛.]{1,60}[(.]"
)
_ENTRY = rf"[\-•*] |{_NUMBER}|{_AUTHOR}|{_INITIALS} ?{SURNAME}[,.]|{_NAME}\. .{{9,200}} {YEAR}\.$"
_SURE_ENTRY = rf"(?:{_NUMBER})?(?:{_AUTHOR})|{_NUMBER}{_INITIALS} "
_HEADING = (
    rf"^{_NUMBERING}(?i:{_REFERENCES}){_AFTER_HEADING}(?:$|(?={_NUMBER}|{_AUTHOR}))"
    # Where no blank lines part the paragraphs, it stands in the middle of one.
    rf"|(?<=[ 。])(?:{_RUN_IN})[:： ]{{0,2}}"
    rf"(?=$|\[1\]|1\. |{_AUTHOR}|{_INITIALS} )"
)
# A year as a reference has it, and not as a sentence does.
_DATED = rf"(?<=[(（]|[.,，،:;．] ?|\p{{Lu}}\p{{Ll}}{{2,8}}\.? ){YEAR}[a-z]?(?=[)）.,，،:;．(]|$)"
_SOURCE = (
    r"\b(?:pp?|[Vv]ols?|[Nn]o|[Ee]ds?|[СCS]|صص?)\. ?[\d)]|\d ?[(（]\d{1,3}[)）]"
    r"|\d, \d+(?= \(\d{4}\))|[:：,،] ?\d+ ?[-–] ?\d"
    r"|\[[A-Z]{1,2}(?:/OL)?\]|https?:|\b(?i:doi|isbn|arxiv)\b|\bet al\b|\(n\.d\.\)|出版社|انتشارات"
    r"|\b(?:Press|Journal|Proc|Proceedings|Publish\w+|Editorial|Revista|Verlag)\b"
)
_SIGN = rf"(?P<date>{_DATED})|(?P<source>{_SOURCE})|\b\p{{Lu}}\.|\[\d{{1,3}}\]"
_QUICK_YEAR = r"(1[3-9][0-9]{2}|20[0-9]{2}|[۱۲][۰-۹]{3})[a-z]?[)）.,，،:;．(\n]"
_QUICK_ENTRY = rf"^.{{0,70}}[.,，،．(（].*{_QUICK_YEAR}"

# In characters: the longest stretch of a list without a sign of a reference, such as a title.
_LONGEST_TITLE = 300
_CHARACTERS_A_SIGN = 90
_MOST_BROKEN_LINES = 3
_FEWEST_ENTRIES = 3


def reference_lists(paragraphs: Paragraphs) -> list[Span]:
    possible = paragraphs.matching(f"{_RUN_IN}|{_QUICK_YEAR}")  # One pass over all the text.
    headed = paragraphs.matching(rf"^{_NUMBERING}(?i:{_REFERENCES})")
    headed += paragraphs.matching(_RUN_IN, possible)
    dated = paragraphs.matching(_QUICK_ENTRY, possible)
    # Without a heading, entries stand close together.
    crowded = [one for one, third in zip(dated, dated[2:], strict=False) if third - one <= 4]
    spans: list[Span] = []
    done, has_heading = -1, set(headed)
    for number in sorted({*headed, *crowded}):
        if number <= done:
            continue
        text = paragraphs[number]
        heading = (
            compiled(_HEADING).search(text, concurrent=False) if number in has_heading else None
        )
        if not (heading or compiled(_SURE_ENTRY).match(text, concurrent=False)):
            continue
        last, end, dates, sure = _entries(paragraphs, number, heading.end() if heading else 0)
        if (dates > 1 or sure) if heading else sure >= _FEWEST_ENTRIES:
            start = paragraphs.offset(number, heading.start() if heading else 0)
            spans.append((start, paragraphs.offset(last, end)))
        elif last > number:
            last -= 1  # It may start with a heading.
        done = last
    return spans


def _entries(paragraphs: Paragraphs, first: int, skip: int) -> tuple[int, int, int, int]:
    """The paragraph and the character at which they end, their dates, and the unmistakable ones."""
    last, end, dates, sure = first, skip, 0, 0
    for number in paragraphs.rest_of_piece(first):
        text, start = paragraphs[number], skip * (number == first)
        reach, kinds = start, []
        for sign in compiled(_SIGN).finditer(text, start, concurrent=False):
            if sign.start() - reach > _LONGEST_TITLE:
                break
            reach = sign.end()
            kinds.append(sign.lastgroup)
        is_whole = len(text) - reach <= _LONGEST_TITLE
        is_dense = len(kinds) >= max(2 if is_whole else 9, (reach - start) / _CHARACTERS_A_SIGN)
        opens = is_whole and compiled(_ENTRY).match(text, start, concurrent=False)
        if any(kinds) and (opens or (is_dense and not _is_prose(text[start : reach + 1], kinds))):
            last, end = number, len(text) if is_whole else reach
            dates += kinds.count("date")
            if "date" in kinds and compiled(_SURE_ENTRY).match(text, start, concurrent=False):
                sure += "source" in kinds or bool(compiled(_DATE_ENDS_PART).search(text))
        elif len(text) - start > _LONGEST_TITLE or number - last > _MOST_BROKEN_LINES:
            break
        if not is_whole:
            break
    return last, end, dates, sure


_DATE_ENDS_PART = rf"\. ?\({YEAR}[a-z]?\)[.,:]|[:：][^:：.]{{2,40}}, {YEAR}\.$"
_CITED = rf"\p{{L}}\.?,? {YEAR}[a-z]?(?:\)|; \p{{L}})|\p{{Ll}}\.? \({YEAR}\) \p{{Ll}}"


def _is_prose(text: str, kinds: list[str | None]) -> bool:
    """Prose that cites much has many dates too, but has them inside its sentences."""
    return 3 * len(compiled(_CITED).findall(text, concurrent=False)) >= len(kinds)


_CONTENTS_HEADING = rf"{_NUMBERING}(?i:{_CONTENTS}){_AFTER_HEADING}(?: |$)"
_PAGE = r"(?<=[\s.…·)）\p{Han}])(?:\d{1,4}|[ivx]{1,5})(?=$|\s[\p{Lu}\p{Lo}\d])"
_LEADER = r"(?:(?:[.·_] ?){4}|…{2}|⋯{2}) ?[(（]?(?:\p{Nd}{1,4}|[ivx]{1,5})"
_LONGEST_HEADING = 120


def tables_of_contents(paragraphs: Paragraphs) -> list[Span]:
    """Lines that end in page numbers, or that come again as headings."""

    @cache
    def last_lines(piece_end: int) -> dict[str, int]:
        """Where each line stands last, from the piece's first table on."""
        return {_letters(paragraphs[at]): at for at in range(first, piece_end)}

    spans: list[Span] = []
    done, led = -1, set(paragraphs.matching(rf"{_LEADER}[)）]?\n$"))
    headed = paragraphs.matching(rf"^{_NUMBERING}(?i:{_CONTENTS}){_AFTER_HEADING}[ \n]")
    for first in sorted({*headed, *led}):
        if first <= done:
            continue
        last, entries, rest = first, 0, paragraphs.rest_of_piece(first)
        heading = compiled(_CONTENTS_HEADING).match(paragraphs[first])
        seen, is_paged = set[str](), False
        for number in rest:
            text = paragraphs[number][heading.end() if heading and number == first else 0 :]
            if heading and number not in led and _letters(text) in seen:
                break
            is_line = heading and 0 < len(text) <= _LONGEST_HEADING and not is_paged
            is_again = is_line and last_lines(rest.stop).get(_letters(text), 0) > number
            if not heading:
                count = len(regex.findall(_LEADER, text)) if number in led else 0
            elif is_again:
                count = 1
            elif (pages := list(compiled(_PAGE).finditer(text))) and pages[-1].end() == len(text):
                count = len(pages) if len(text) <= _LONGEST_TITLE * len(pages) else 0
            else:
                count = number in led
            if count:
                last, entries = number, entries + count
                seen.add(_letters(text))
                is_paged |= not is_again
            elif len(text) > _LONGEST_HEADING or number - last > 2 or (number == first and text):
                break
        if entries >= _FEWEST_ENTRIES:
            spans.append((int(paragraphs.starts[first]), int(paragraphs.starts[last + 1])))
        done = last
    return spans


def _letters(line: str) -> str:
    """What a heading and its entry share."""
    return "".join(filter(str.isalnum, line[: 2 * _LONGEST_HEADING])).lower() or line
