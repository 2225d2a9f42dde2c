"""What publishers and databases add to an abstract. Left in, it makes themes of its own."""

import re

_YEAR = r"(?:19|20)\d\d"
_SENTENCE_END = r"""[.!?;)\]”"。\n]"""
# Whatever follows a notice this near to the end of an abstract is part of it.
_LONGEST_NOTICE = 300

_REMARK = re.compile(
    r"[\[(](?i:(?:abstract|résumé|resumen) (?:from|truncated|shortened|copyright)\b"
    r"|publication abstract|(?:psycinfo|psycarticles) database record|copyright (?:&y&|applies)"
    r"|contains \d+ (?:tables?|figures?|references?|(?:foot|end)?notes?)"
    r"|(?:figure|image|formula|graphic|table)s?(?: not available| presented| omitted|: see text)"
    r"|(?:journal|author|publisher)(?:'s)? abstract|graphics(?=\])|as provided(?=\))"
    r"|author(?:/[a-z]{2,3})?(?=[\])]\s*$))(?:[^\[\]()]|\([^()]{0,20}\)){0,200}[\])]\.?"
)
# What a notice starts with, at the start of a sentence.
_NOTICE = re.compile(
    rf"{_SENTENCE_END}[^\S\n]*+("
    rf"(?:(?:Crown |Published |Journal compilation |Article )?(?i:copyright):?\s?)?"
    rf"(?:[©Ⓒⓒ]|\([Cc]\),? ?(?:{_YEAR}|(?:The )?Author|Copyright))"
    rf"|(?:Crown )?(?i:copyright):? (?:\([Cc]\)|{_YEAR}\b(?! (?!by )[a-z])|[Tt]he Author)"
    r"|Copyright of [^\n]{1,200}? is the property of|All [Rr]ights [Rr]eserved"
    rf"|(?:{_YEAR},? )?Published (?:by|on behalf of) (?:Elsevier|Oxford|Wiley|John Wiley|BMJ)"
    rf"|{_YEAR},? (?:Elsevier|Wiley|John Wiley|Springer|IEEE\.|The Authors?\b)"
    r"|This (?:article|work|paper) is (?:protected by copyright|(?:licensed|distributed) under)"
    r"|This is an? [Oo]pen[ -][Aa]ccess (?:article|paper)|Published under (?:exclusive )?licen"
    r"|(?:Reprinted|Reproduced) (?:by|with) (?:the )?permission|Adapted from the source document"
    r"|Communicated by [A-Z]|The online version (?:of this article .{0,60})?contains supplementary"
    r"|(?i:(?:electronic )?supplementary (?:information|material):? the online version)"
    r"|(?i:(?:graphic(?:al)?|video) abstract(?::|\W*$))|-+ ?(?:from )?Authors?\W*$|版权所有"
    r"|(?i:(?:clinical )?(?:trials?|systematic review|prospero) registration(?: number)?:"
    r"|level of evidence:))"
)
_SIGN = re.compile(rf"(?:Copyright ?)?(?:©|\([Cc]\)) ?{_YEAR}")
_SENTENCE = re.compile(r"\s*\S.*?(?:[.!?](?=\s|[A-Z][a-z]|$)|[。\n]|$)")
_LEGAL = re.compile(
    r"(?i)rights? (?:are )?reserved|reservados|droits réservés|is the property of|published by|"
    r"on behalf of|under (?:the terms|(?:an? )?exclusive|(?:a|the) (?:CC|Creative))|licensee|"
    r"creativecommons|(?:re-?use|use is) permitted|commercial re-?use|for permissions|"
    r"rights and permissions|protected by copyright|(?:users|readers) may print|may be abridged|"
    r"no warranty is given|should refer to the original|trading as|public domain in the"
)
_PLAIN_WORD = re.compile(r"(?<!\S)(?!(?:of|and|the|for|by|part|de|la|et|al)\b)[a-z]{2,}|[一-鿿]{4}")
_LAST_CAPITAL = re.compile(r".*(?=[A-Z][a-z]|\bA\b)|")

_HEADING = (
    r"(?:abstract|summary|background|context|introduction|importance|rationale|purposes?|aims?|"
    r"motivation|availability|implementation|highlights|funding|(?:data|author'?s'?) conclusions?|"
    r"objectives?|goals?|(?:study |research )?design|methodology|approach|materials?|methods?|"
    r"settings?|participants|patients|subjects|interventions?|measurements|data sources|"
    r"main outcomes?(?: measures?)?|(?:main |key |principal )?(?:results?|findings)|discussion|"
    r"conclusions?|interpretation|(?:clinical )?relevance|significance|originality|value|"
    r"(?:research )?limitations|(?:practical |social |managerial )?implications|unlabell?ed|"
    r"objetivos?|métodos?|metodología|resultados|conclusi(?:ón|ones)|introducción|resumen)"
)
# A heading ends in a colon or dash. Web of Science drops those, and a capital follows at once.
_HEADINGS = re.compile(
    rf"({_SENTENCE_END}[^\S\n]*+)(?=[A-Z])"
    rf"(?:(?i:{_HEADING}(?:(?: ?[/&,] ?| and ){_HEADING}){{0,3}})"
    r"|[A-Z]{4}[A-Z ,/&()]{4,50}(?=:))"
    r"(?:(\s?:|\s?[-–—]\s|\s?[-–—]{1,2}(?=[A-Z])|\.(?=\s[A-Z])|\n)\s*|\s?(?=[A-Z](?:[a-z]|\s))|\s(?=(?!AND\b|OF\b)[A-Z]{2}))"
)
_LEADING = re.compile(
    r"(?:Abstract|ABSTRACT|Background|BACKGROUND)\b[\s:.-]*(?=(?!AND\b|OF\b)([A-Z]\w*))"
)
_CHINESE_HEADING = (
    "(?:研究|应用)?(?:目的|意义|方法|过程|结果|结论|局限|背景|价值|创新|内容|设计|发现)"
)
_CHINESE_HEADINGS = re.compile(
    rf"[\[【［〔]\s?{_CHINESE_HEADING}(?:\s?[/／与和]\s?{_CHINESE_HEADING})*\s?[\]】］〕]\s*"
    rf"|(?:^|(?<=。))\s?{_CHINESE_HEADING}(?:[/／与和]{_CHINESE_HEADING})*[:： ]\s*"
)


def tidy_abstract(text: str) -> str:
    return _without_headings(without_notices(text, _LONGEST_NOTICE))


def without_notices(text: str, tail: int = 0) -> str:
    """A notice that starts within the last `tail` characters is taken to run to the end."""
    text = "\n" + _REMARK.sub("\n", text)
    kept, position = [], 0
    while notice := _NOTICE.search(text, max(position - 1, 0)):
        start = max(notice.start(1), position)
        kept.append(text[position:start])
        is_last = len(text) - start <= tail and any(map(str.strip, kept))
        position = len(text) if is_last else _end_of_notice(text, start, notice.end())
    text = "".join([*kept, text[position:]]).strip()
    # An abstract that was cut short has no full stop before its notice.
    has_sign = "©" in text or "(c)" in text or "(C)" in text  # Much quicker than the pattern.
    sign = has_sign and _SIGN.search(text, max(1, len(text) - tail))
    return text[: sign.start()].rstrip() if sign else text


def _end_of_notice(text: str, start: int, opening_end: int) -> int:
    """A notice goes on for as long as its sentences are names or legal phrases."""
    position = start
    while sentence := _SENTENCE.match(text, position):
        words = _PLAIN_WORD.findall(sentence[0])
        if len(words) > 1 and not _LEGAL.search(sentence[0]):
            if position >= opening_end:
                break
            if "©" in text[start:opening_end]:  # "© 2019 Elsevier Ltd Beavers build dams."
                word = _PLAIN_WORD.search(text, opening_end)
                name = _LAST_CAPITAL.match(text, opening_end, word.start() if word else opening_end)
                return name.end() if name else opening_end
        position = sentence.end()
    return max(position, opening_end)


def _without_headings(text: str) -> str:
    if not text.isascii():
        text = _CHINESE_HEADINGS.sub("", text)
    # In "Abstract Expressionism" it is no heading, and then the phrase comes again.
    if (lead := _LEADING.match(text)) and text.lower().count((lead[0] + lead[1]).lower()) == 1:
        text, is_structured = text[lead.end() :], lead[0][0] == "B"
    else:
        is_structured = False
    text = "\n" + (re.sub(" {3,}", "\n", text) if "   " in text else text)
    headings = list(_HEADINGS.finditer(text))
    # Without its colon, a single one may be an ordinary word: "Design Thinking is ...".
    if len(headings) + is_structured > 1 or (headings and ":" in (headings[0][2] or "")):
        text = _HEADINGS.sub(lambda m: m[1] if m[1][-1].isspace() else f"{m[1]} ", text)
    return text.strip()
