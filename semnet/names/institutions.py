"""The institution in an address: the university, hospital or firm, without its departments."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from semnet.names.countries import ASIDE, affiliations, country_in, is_place
from semnet.names.spelling import HAN, main_words, words
from semnet.names.table import Mentions, by_key
from semnet.progress import stoppable

if TYPE_CHECKING:
    from semnet.readers import Corpus
    from semnet.readers.records.credits import Affiliations

# The patterns are for a part of an address in lower case, without accents and punctuation.
_UNIT = re.compile(
    r"(?:the |\d+ ?)?(?:dep(?:t|art\w+)?|dipart\w+|dpto|div(?:ision)?|fac(?:ul\w+|olta)?|fakul\w+|"
    r"section|secc?ion|servi[cz]\w+|unit[ea]?|unidade?|chair|lehrstuhl|abt(?:eilung)?|office|"
    r"program\w*|graduate|grad|postgraduate|(?:school|sch|college) of|campus)\b"
    r"|.*\b(?:department|dept|division|faculty|unit|section|program(?:me)?|campus)$"
)
_STREET = re.compile(
    r"\d+[a-z]? (?!affiliated|hosp|univ)|.*\d{3}|(?:p ?o ?b(?:ox)?|box|rue|ul|r|via|viale|calle|"
    r"rua|av|avda|avenida|carrera|building|bldg|room|suite|floor|private bag|ciudad|cidade)\b"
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
_IN_MANY_TOWNS = re.compile(
    r"university of (?:california|technology)|california state university|indian institute of \w+|"
    r"(?:medical |technical )?university(?: hospitals?| medical cent(?:er|re)| college| museum)?"
)
_UNIVERSITY = re.compile(r"\w Universi|Universi\w+ \w")
_PART_OF = re.compile(
    r"(?:Key |State Key )?(?:Laboratory|Department|Faculty|School|Institute|Cent(?:er|re))\b.* "
    r"(?:of|at) (?:the )?"
    r"(Universi\w+ (?:of|de|di|do|da) .+|\w+ (?:University|Academy of Sciences))$"
)
_UNIT_AFTER = re.compile(
    r" (?:Graduate School|(?:Medical|Business|Law) School|(?:School|Faculty|Department) of|"
    r"College of (?:Medicine|Pharmacy|Nursing|Engineering))\b"
)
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
    r"|.{2,}?(?:公司|研究院|研究所|[图圖][书書][馆館](?!学|工作|杂志|论坛|建设)|博物[馆院]|出版社|杂志社|[电電][视視]台|[学學]校|中学)"
)
_CHINESE_ENDING = re.compile(
    r".{2,}(?:[所院局部委社馆館校室会會厅台团厂站队府处行网报办署园]|中心|小学)(?!工作|论坛|建设|杂志|学)"
)
_CHINESE_UNIT = re.compile(
    r"(?:[文法医商理工]|管理|经济|人文|教育|信息\w*|研究生|马克思主义|外国语)学院|图书馆|编辑部"
)


def mentions(corpus: Corpus) -> Mentions:
    found = cache(institutions_in)

    def named(places: Affiliations) -> list[str]:
        if not places.institutions:
            return [name for one in places.addresses for name in found(one, places.largest_first)]
        # Dimensions repeats an address in which it has found no institution.
        whole = set(places.addresses)
        return [
            name
            for one in places.institutions
            for name in (found(one) if "," in one and one.strip(" .") in whole else [one])
        ]

    return by_key(list(map(named, stoppable(corpus.once(affiliations)))), _key)


def _key(name: str) -> str:
    return " ".join(_SHORTENED.get(word, word) for word in main_words(name)) or name


def institutions_in(address: str, largest_first: bool = False) -> list[str]:
    """Web of Science puts the largest body first. Elsewhere it is known by its words."""
    if HAN.search(address):
        return _in_chinese(address)
    if largest_first:
        first, *rest = address.split(",")
        plain = " ".join(words(first))
        is_body = any(body.search(plain) for body in _BODIES[:2])
        if (is_body or (rest[1:] and not _STREET.match(plain))) and not _is_part(plain):
            return [first.strip(" .")]
    return list(filter(None, [_largest_body(address)]))


def _is_part(plain: str) -> bool:
    return bool(_UNIT.match(plain) or _NOBODY.match(plain))


def _largest_body(address: str) -> str:
    pieces = re.split(",| [-–] ", _FIRM.sub("", ASIDE.sub("", address)))
    parts = [_LEAD.sub("", piece.strip(" .")) for piece in pieces]
    plain = [" ".join(words(part)) for part in parts]
    named = [
        at for at, text in enumerate(plain) if text and not (_STREET.match(text) or is_place(text))
    ]
    for size, body in enumerate(_BODIES):
        bodies = [at for at in named if body.search(plain[at])]
        if whole := [at for at in bodies if not _is_part(plain[at])]:
            # A smaller body is written before the one that it is part of.
            at = whole[-1] if size else min(whole, key=lambda at: "hospital" in plain[at])
            if _IN_MANY_TOWNS.fullmatch(plain[at]) and at + 1 in named and parts[at + 2 :]:
                return f"{parts[at]}, {parts[at + 1]}"
            return _without_units(parts[at])
        if bodies and not size and (inner := _without_units(parts[bodies[0]])) != parts[bodies[0]]:
            return inner
    # A name without any such word, as a firm's may be, stands before the town and the country.
    others = [at for at in named if not _is_part(plain[at])]
    if others and others[0] < len(parts) - 2 and country_in(address):
        name, after = plain[others[0]], plain[others[0] + 1]
        if not (is_place(after) or after.isdigit() or len(after) < 3 or name[-1].isdigit()):
            return parts[others[0]]
    return ""


def _without_units(name: str) -> str:
    """As in "Faculty of Medicine of the University of Porto" and "Yale University Law School"."""
    if inner := _PART_OF.match(name):
        name = inner[1]
    unit = _UNIT_AFTER.search(name)
    return name[: unit.start()] if unit and _UNIVERSITY.search(name[: unit.start()]) else name


def _in_chinese(address: str) -> list[str]:
    """CNKI runs the university and its department together, and may add a town and a postcode."""
    found = []
    for piece in re.split("[,，、]", address):
        name = re.split(r"[\s!.．]", re.sub(r"^[\s\d.\[\]]+", "", piece))[0]
        host = re.search(r"[(（](\w+大[学學])[)）]", name)
        match = _CHINESE_BODY.match(host[1] if host else name) or _CHINESE_ENDING.match(
            re.split("[(（]", name)[0]
        )
        if match and not _CHINESE_UNIT.fullmatch(match[0]):
            found.append(match[0])
    return found
