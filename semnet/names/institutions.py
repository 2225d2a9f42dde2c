"""The institution in an address: the university, hospital or firm, without its departments."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from semnet.names.countries import country_in, is_place
from semnet.names.spelling import HAN, main_words, words
from semnet.names.table import Mentions, by_key

if TYPE_CHECKING:
    from semnet.readers import Corpus

# The patterns are for a part of an address in lower case, without accents and punctuation.
_UNIT = re.compile(
    r"(?:the |\d+ ?)?(?:dep(?:t|art\w+)?|dipart\w+|dpto|div(?:ision)?|fac(?:ul\w+|olta)?|fakul\w+|"
    r"section|secc?ion|servi[cz]\w+|unit[ea]?|unidade?|chair|lehrstuhl|abt(?:eilung)?|office|"
    r"program\w*|graduate|grad|postgraduate|(?:school|sch|college) of|campus)\b"
    r"|.*\b(?:department|dept|division|faculty|unit|section|program(?:me)?|campus)$"
)
_STREET = re.compile(
    r"\d+[a-z]? (?!affiliated|hosp|univ)|.*\d{3}|(?:p ?o ?b(?:ox)?|box|rue|via|viale|calle|rua|av|"
    r"avda|avenida|carrera|building|bldg|room|suite|floor|private bag|ciudad|cidade)\b"
    r"|.*(?:\b(?:road|rd|street|st|avenue|ave|drive|dr|boulevard|blvd|lane|way|square|cedex|"
    r"district|province|city|town|park)|strasse|str)(?: \w?\d+\w?| [nsew]{1,2})?$"
)
# The larger kinds of body first.
_BODIES = tuple(
    map(
        re.compile,
        [
            r"\b(?:univ|universi(?!t?ar[iy]|tair)\w+|uniwersytet|univerzit\w+|\w+universit[ae]\w*|"
            r"pol[iy]te\w+|(?:institutes?|inst) (?:of )?technol\w*|\w*hochschule|yliopisto|egyetem|"
            r"ku leuven|eth zurich|(?:kings|imperial) college|karolinska institutet|"
            r"london school|academy of \w* ?sciences)\b",
            r"\b(?:hospi\w+|hosp|hopita\w+|ospedal\w+|\w*klinikum|\w*ziekenhuis|clinic|college|"
            r"academ\w+|acad|ministr\w+|ministerio|council|agency|museum|muse[eo]|foundation|"
            r"fundac\w+|fondazione|inc|ltd|llc|gmbh|corp|corporation|company|co|ag|plc|nhs|irccs|"
            r"medical (?:cent(?:er|re)|school)|business school|national|cnrs|csic|cnr|inserm)\b",
            r"\b(?:institu\w+|istituto|inst|school|ecole|escola|escuela|scuola|survey|society|"
            r"association|organi[sz]ation|administration|authority|observatory|library|bank)\b",
            r"\b(?:cent(?:er|re|ro|rum)|ctr|zentrum|laborato\w+|labs?)\b",
        ],
    )
)
_NOBODY = re.compile(r"independent\b|private practice|freelance|retired|consultant$|ph ?d\b|md$")
_FIRM = re.compile(r",(?= (?:Inc|Ltd|LLC|Co)\b)")
_LEAD = re.compile(r"^(?:\d{1,2}(?=[A-Z][a-z])|[a-z] (?=[A-Z])|(?:From the|and|The) )")
_ASIDE = re.compile(r" ?\([^()]*\)")
_CAMPUSES = re.compile(r"(?:university of california|california state university)$")
# How Web of Science shortens the commonest words, so that its names meet other databases'.
_SHORT = {
    "univ": "university universidad universidade universite universita universitat universiteit "
    "universiti universitas universitet",
    "inst": "institute instituto institut institutet",
    "technol": "technology technological",
    "sci": "science sciences",
    "natl": "national",
    "acad": "academy",
    "coll": "college",
    "hosp": "hospital",
    "med": "medical medicine",
    "sch": "school",
    "ctr": "center centre",
    "tech": "technical",
    "calif": "california",
    "fed": "federal",
    "res": "research",
}
_SHORTENED = {word: short for short, forms in _SHORT.items() for word in forms.split()}

_CHINESE_BODY = re.compile(
    r"[^(（]{2,}?(?:大[学學](?!生|城|出版)(?:[(（]\w{2}[)）])?|[学學]院(?!大[学學])|[医醫]院|公司|党校)"
    r"|.{2,}?(?:公司|研究院|研究所|[图圖][书書][馆館]|博物[馆院]|出版社|杂志社|[电電][视視]台|[学學]校|中学)"
)
_CHINESE_ENDING = re.compile(
    r".{2,}(?:[所院局部委社馆館校室会會厅台团厂站队府处行网报办署园学]|中心)"
)
_CHINESE_UNIT = re.compile(
    r"(?:[文法医商理工]|管理|经济|人文|教育|信息\w*|研究生|马克思主义|外国语)学院"
)


def mentions(corpus: Corpus) -> Mentions:
    found = cache(institutions_in)
    lists = [
        places.institutions
        or [name for address in places.addresses for name in found(address, places.largest_first)]
        for places in corpus.holdings.affiliations()
    ]
    return by_key(lists, _key)


def _key(name: str) -> str:
    return " ".join(_SHORTENED.get(word, word) for word in main_words(name)) or name


def institutions_in(address: str, largest_first: bool = False) -> list[str]:
    """Web of Science puts the largest body first. Elsewhere it is known by its words."""
    if HAN.search(address):
        return _in_chinese(address)
    if largest_first:
        parts = [part.strip(" .") for part in address.split(",")]
        first = " ".join(words(parts[0]))
        is_body = _BODIES[0].search(first) or (parts[2:] and not _STREET.match(first))
        if (is_body or _BODIES[1].search(first)) and not (
            _UNIT.match(first) or _NOBODY.match(first)
        ):
            return parts[:1]
    address = _FIRM.sub("", _ASIDE.sub("", address))
    parts = [_LEAD.sub("", part.strip(" .")) for part in re.split(r",| - (?=Univ)", address)]
    plain = [" ".join(words(part)) for part in parts]
    named = [
        at
        for at, text in enumerate(plain)
        if text and not (_STREET.match(text) or _NOBODY.match(text) or is_place(text))
    ]
    for size, body in enumerate(_BODIES):
        bodies = [at for at in named if body.search(plain[at])]
        if whole := [at for at in bodies if not _UNIT.match(plain[at])]:
            # A smaller body is written before the one that it is part of.
            at = whole[-1] if size else min(whole, key=lambda at: "hospital" in plain[at])
            if _CAMPUSES.match(plain[at]) and parts[at + 2 :]:
                return [f"{parts[at]}, {parts[at + 1]}"]
            return [parts[at]]
        if bodies and not size and (inner := _university_in(parts[bodies[0]])):
            return [inner]
    # A name without any such word, as a firm's may be, stands before the town and the country.
    others = [at for at in named if not _UNIT.match(plain[at])]
    if others and others[0] < len(parts) - 2 and country_in(address):
        after = plain[others[0] + 1]
        if not (is_place(after) or after.isdigit() or len(after) < 3):
            return [parts[others[0]]]
    return []


def _university_in(unit: str) -> str:
    """As in "Faculty of Medicine of the University of Porto"."""
    match = re.search(r"\bUniversi\w+ (?:of|de|di|do|da) .+", unit)
    return match[0] if match else ""


def _in_chinese(address: str) -> list[str]:
    """CNKI runs the university and its department together, and may add a town and a postcode."""
    found = []
    for piece in re.split("[,，、]", address):
        name = re.split(r"[\s!.．]", re.sub(r"^[\s\d.\[\]]+", "", piece))[0]
        host = re.search(r"[(（](\w+大[学學])[)）]", name)
        match = _CHINESE_BODY.match(host[1] if host else name) or _CHINESE_ENDING.match(name)
        if match and not _CHINESE_UNIT.fullmatch(match[0]):
            found.append(match[0])
    return found
