"""Speakers' labels, times and transcribers' marks, as people and programs write them."""

import re
from typing import NamedTuple

_TIME = r"\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,-]\d{1,3})?(?: ?[AaPp][Mm]\b)?"
_STAMP = rf"[\[(（#]?{_TIME}(?: ?(?:-|–|-->) ?{_TIME})?[\])）#]?"
_NAME = r"(?P<name>[^\s:：][^:：\t]{0,79}?)"
_ASIDE = r"(?: ?[(（\[](?!\d{1,3}[)）\]])[^()（）\[\]]{1,40}[)）\]])?"
_COLON = rf"{_ASIDE}(?:[ *|,–-]*+{_STAMP})?[\s*]*+(?!(?<=\d)[:：]\d)[:：](?!//)"
_NUMBER = r" ?[#_-]?(?:\d{1,3}|[A-Z一二三四五六七八九十甲乙丙])"
_ASKERS = (
    "interviewer|moderator|facilitator|researcher|entrevistadora?|moderadora?|investigadora?"
    "|[访訪][谈談问問][者员員人]|[采採][访訪][者人]|主持人|研究者|[记記]者"
    "|مصاحبه[ \u200c]?(?:گر|کننده)|پژوهشگر"
)
_ROLES = (
    f"(?i:{_ASKERS}|interviewee|respondent|participant|informant|(?:unknown )?speaker"
    "|entrevistad[oa]|participante|informante|hablante|orador"
    "|[受被][访訪][者人]|[说說讲講][话話]人|[发發]言[人者]"
    "|مصاحبه[ \u200c]?شونده|(?:مشارکت|شرکت)[ \u200c]?کننده|گوینده)"
    f"(?:{_NUMBER})?"
)
_ROLE = re.compile(_ROLES)
_INTERVIEWER = re.compile(f"(?i:{_ASKERS}|[IQ问問س]|int|mod)(?:{_NUMBER})?")
_SHORT_ROLE = re.compile(r"(?i:[IPRQAES]|int|resp|mod) ?\d{0,3}|[问問答سج]")
_START = re.compile(rf"[\s>*#-]*+(?:{_STAMP}[\s*|–-]++(?=[^\s:：]))?")
# The places in which a label stands, the surest first; each with a sign that such a line has.
_PLACES = {
    place: (re.compile(sign), re.compile(rf"{form}[\s*]*"))
    for place, sign, form in (
        # "Maria:", "Maria (nurse) [00:01:02]:"
        ("colon", "[:：]", _NAME + _COLON),
        # "12. Maria:", where the turns are numbered
        ("number", "", rf"\d{{1,4}}[.)]?\s++{_NAME}(?:{_COLON}|\t)"),
        # Otter, Teams and Zoom: "Maria  0:03", "[Maria] 10:01:02"
        ("time", r"[:：]\d", rf"{_NAME}{_ASIDE}[\s*|,–-]++{_STAMP}(?=\s|$)"),
        ("tab", "\t", rf"{_NAME}{_ASIDE}[ *]*+\t(?=\s*\S)"),
        (
            "dash",
            r"-(?:\s|(?<=[ .]-))|–|—",
            rf"{_NAME}{_ASIDE}\**+(?:\.[-–—]++| ++[-–—]++|-++\s|[–—]++)",
        ),
        ("brackets", "", rf"(?![(（](?:\w|[ivx]+|\d+)[)）])[\[(<（【]{_NAME}[\])>）】]"),
        # Any sentence ends with a full stop, so only a role is a label there.
        ("stop", "", rf"(?P<name>{_ROLES}|[QA]|[PR]\d+)\.(?=\s|$)"),
        ("line", "", r"(?P<name>[^:：\t]{1,80}+)\s*+$"),
    )
}
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LAST_ASIDE = re.compile(rf"(?<=\S){_ASIDE}$")
FULL_NAME = "Given Family"
_STOPS = tuple(".,;?!…。，；？！؟،")
_BRACKETED = re.compile(r"[\[(<（【]([^][()<>（）【】]+)[\])>）】]")
# "Ana Ruiz | she/her", "Ana Ruiz - Acme"
_ADDITION = re.compile(r" ?[|(（\[].*| [-–—] .*")
_NO_NAME = re.compile(r"""^[\W_]*$|^\.|[?!。？！؟“”"«»]|\.(?<=\w{5}\.) \w+ \w+ """)
_PARTICLES = frozenset("de del la las los y van von der den bin al el da di".split())
# What stands before a colon in papers, reports, letters, forms and logs.
_HEADINGS = re.compile(
    r"""(?ix: (?: abstract|background|introduction|aim|objective|purpose|method|methodology|design
    |setting|result|finding|conclusion|discussion|limitation|implication|key\ ?word|summary|note
    |n\.?b\.?|p\.?s\.?|source|example|figure|fig\.|table|step|tip|hint|warning|caution|error|info
    |debug|definition|theorem|lemma|proof|remark|problem|solution|input|output|case|chapter|section
    |part|article|appendix|reference|title|author|year|journal|doi|url|date|time|location|place
    |venue|duration|length|name|age|gender|subject|topic|project|from|to|cc|re|sent|e-?mail|phone
    |address|type|status|description|comment|action|decision|recommendation|pro|con|advantage
    |disadvantage|ingredient|direction|first|second|third|finally|update|attendee|present|day|week
    |intervention|outcome|measure|context|participants
    |speakers|transcriber|interview|interview\ date|verse|chorus|photo|image|credit
    |(?:mon|tues|wednes|thurs|fri|satur|sun)day|.*(?:\d{4}|\d/\d).*(?<!\d)|.*\b(?:19|20)\d\d
    |resumen|objetivo|método|metodología|resultado|conclusi[oó]n(?:es)?|introducción|nota|fuente
    |ejemplo|figura|tabla|título|autor|fecha|lugar|hora|duración|palabras\ clave|capítulo|artículo
    )s? (?:\ [\dIVX.]+)? )
    |摘要|关键词|關鍵詞|目的|方法|结果|結果|结论|結論|背景|[备備]?[注註]|注意|[说說]明|例如?|作者|[题題]名
    |[标標][题題]|.{0,4}(?:[来來]源|[时時][间間]|日期|地[点點]|主[题題])|[图圖表]\ ?\d+|第.{1,4}
    |چکیده|مقدمه|هدف|روش|یافته.?ها|نتیجه.*|منبع|نکته|توجه|مثال|تاریخ|مکان|زمان|عنوان""",
    re.VERBOSE,
)
# Narrative brings speech in with a colon too.
_SAYS = re.compile(r".[曰说說道问問云是]$|，|(?:گفت|پرسید|فرمود)[مند]*$")
_CLAUSE = re.compile(
    r"(?i)\b(?:i|he|she|we|you|they|it|the|a|an|for|in|as|see|and|but|so|this|said|says|\w+ed"
    r"|el|por|yo|dijo|dice|\w+ó)\b"
)
_NOISES = (
    r"(?i:inaudible|unintelligible|indistinct|unclear|cross-?talk|overlap|laugh|chuckl|sigh|cough"
    r"|(?:long |short )?pause|silence|applause|music|risas?|ríe|pausa|silencio|ininteligible"
    r"|[大苦微]?笑|停[顿頓]|沉默|[听聽]不清|خنده|می.?خندد|مکث|سکوت|نامفهوم)"
)
_NOISE = re.compile(rf"{_NOISES}(?i:s|es?|ing|ter|ping)?(?: .*)?")
_MARKS = re.compile(
    rf"\[[^\[\]]{{0,80}}\]|【[^【】]{{0,40}}】|\(\([^()]{{0,80}}\)\)|[♪♫]|>>"
    rf"|[(（<*]{_NOISES}[^()（）<>*]{{0,30}}[)）>*]|[(（#]{_TIME}[)）#]"
    rf"|\b\d\d:\d\d:\d\d(?:[.,]\d+)?|^[ \t]*{_STAMP}[ \t]*$"
    r"|^Transcribed by https://otter\.ai|^.{1,80} (?:started|stopped) transcription\s*$",
    re.MULTILINE,
)


class Label(NamedTuple):
    place: str
    name: str
    speech: str

    @property
    def key(self) -> tuple[str, str]:
        return self.place, self.name.lower()


def find_labels(line: str) -> list[Label]:
    """What may be a label at the start of a line. Only the whole text can tell if it is one."""
    start = DIRECTION_MARKS.sub(" ", line[:150]).replace("\xa0", " ").replace("\u3000", " ")
    opening = _START.match(start)
    assert opening
    labels = []
    for place, (sign, form) in _PLACES.items():
        if place == "line" and (line[150:].strip() or start.rstrip(" \r\n*").endswith(_STOPS)):
            continue
        if sign.search(start) and (match := form.match(start, opening.end())):
            name = " ".join(match["name"].split())
            if place == "line" and (name := name.strip("* ")).endswith(tuple(")]）")):
                name = _LAST_ASIDE.sub("", name) if not _BRACKETED.fullmatch(name) else name
            if bracketed := _BRACKETED.fullmatch(name):
                name = bracketed[1]
            if not (_NO_NAME.search(name) or _NOISE.fullmatch(name)):
                # Word: "00:01:02 Maria"
                is_timed = place == "line" and any(map(str.isdigit, opening[0]))
                labels.append(
                    Label("time" if is_timed else place, name, line[match.end() :].strip())
                )
    return labels


def is_interviewer(name: str) -> bool:
    return _INTERVIEWER.fullmatch(name) is not None


def is_role(name: str) -> bool:
    return _ROLE.fullmatch(name) is not None


def is_short_role(name: str) -> bool:
    return _SHORT_ROLE.fullmatch(name) is not None


def is_heading(name: str) -> bool:
    return _HEADINGS.fullmatch(name) is not None


def pattern_of(name: str) -> str:
    """What the labels of one series share: "nurse 3" and "nurse 4", or two full names."""
    if " " in name and name.istitle() and is_name(name) and not re.search(r"\d", name):
        return FULL_NAME
    return re.sub(r"\d+", "0", re.sub(r"^[^\W\d]+[_.][^\W\d]+$", "user_name", name))


def is_prose_opening(name: str) -> bool:
    """Whether prose has this before a colon too: "Note", "She said"."""
    name = _ADDITION.sub("", name)
    return not is_name(name) and bool(
        is_heading(name) or _SAYS.search(name) or _CLAUSE.search(name)
    )


def is_name(name: str) -> bool:
    """By its look, which counts only where a label doesn't recur."""
    if is_role(name) or is_short_role(name):
        return True
    words = _ADDITION.sub("", name).split()
    if is_heading(name) or _SAYS.search(name) or not 0 < len(words) <= 5:
        return False
    if re.match("[\u2e80-\u9fff]{9}", name) or not any(map(str.isalpha, name)):
        return False
    return not any(word.islower() and word not in _PARTICLES for word in words)


def spoken(text: str) -> str:
    """Without times and marks such as [inaudible]."""
    text = re.sub(r"[^\S\n]+", " ", _MARKS.sub("", text))
    return re.sub(r" (?=[.,?!]\s|[.,?!]$|\n)|(?<=\n) ", "", text).strip()
