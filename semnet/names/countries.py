"""The countries in authors' addresses, under their English names in the Unicode CLDR."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from babel import Locale

from semnet.names.spelling import HAN, words
from semnet.names.table import Mentions, by_key, strings
from semnet.progress import stoppable

if TYPE_CHECKING:
    from semnet.readers import Corpus
    from semnet.readers.records.credits import Affiliations

ASIDE = re.compile(r" ?\([^()]*\)")
# What databases and authors write, and the CLDR doesn't.
_OTHER_NAMES = {
    "AE": "U Arab Emirates, UAE",
    "AG": "Antigua & Barbu",
    "BA": "Bosnia & Herceg, Bosnia",
    "BN": "Brunei Darussalam",
    "BY": "Byelarus",
    "CD": "Dem Rep Congo, Democratic Republic of the Congo, Democratic Republic of Congo, "
    "Democratic Republic Congo, DR Congo, Zaire",
    "CF": "Cent Afr Republ",
    "CG": "Congo, Rep Congo",
    "CI": "Ivory Coast, Cote Ivoire",
    "CN": "Peoples R China, PR China, PRC, People's Republic of China",
    "CV": "Cabo Verde",
    "CZ": "Czech Republic",
    "DE": "Fed Rep Ger, Ger Dem Rep, West Germany",
    "DO": "Dominican Rep",
    "FM": "Federated States of Micronesia",
    "GB": "UK, U K, Great Britain",
    "GQ": "Equat Guinea",
    "HK": "Hong Kong, Hong Kong SAR",
    "KN": "St Kitts & Nevi",
    "KP": "Democratic People's Republic of Korea",
    "KR": "Korea, Republic of Korea",
    "LA": "Lao PDR, Lao People's Democratic Republic",
    "LY": "Libyan Arab Jamahiriya",
    "MK": "Macedonia",
    "MM": "Myanmar, Burma",
    "MO": "Macao, Macau, Macao SAR, Macau SAR",
    "NL": "Holland",
    "PG": "Papua N Guinea",
    "PS": "Palestine",
    "RU": "Russian Federation",
    "ST": "Sao Tome & Prin",
    "SY": "Syrian Arab Republic",
    "SZ": "Swaziland",
    "TR": "Turkey, Türkiye",
    "TT": "Trinidad Tobago, Trinid & Tobago",
    "TW": "Republic of China, ROC, R O C, Taiwan Province of China",
    "US": "USA, U S A, US, U S, United States of America",
    "VA": "Vatican, Holy See",
    "VC": "St Vincent",
    "VN": "Viet Nam",
}
# Authors in these countries often end an address with the state or nation.
_STATES = {
    "US": "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, "
    "District of Columbia, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, "
    "Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, "
    "Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, "
    "North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, "
    "South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, Wisconsin, Wyoming",
    "CA": "Alberta, British Columbia, Manitoba, New Brunswick, Nova Scotia, Ontario, Quebec, "
    "Saskatchewan",
    "AU": "New South Wales, NSW, Queensland, Tasmania",
    "GB": "England, Scotland, Wales, North Ireland, Northern Ireland",
    "MX": "Baja California",
}
_STATE_CODE = re.compile(
    r"(?:^| )(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|"
    r"RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])(?: \d{5}(?:-\d{4})?)?$"
)
_STATE_OF_GEORGIA = re.compile(
    r"Atlanta|Athens|Augusta|Decatur|Kennesaw|Macon|Savannah|Statesboro|Emory|Georgia,? 3\d{4}"
)
# Ended states are no one country of today, and the CLDR's list lacks them.
_FORMER = ("USSR", "Czechoslovakia", "Yugoslavia", "Serbia Monteneg", "Serbia and Montenegro")
_NO_COUNTRIES = ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")
_LANGUAGES = ("es", "pt", "fr", "de", "it", "zh", "zh_Hant", "fa", "ru")
_LONGEST_NAME = 6
_PARTS_SEARCHED = 3


def mentions(corpus: Corpus) -> Mentions:
    in_address, standard = cache(country_in), cache(_standard_name)
    lists = [
        places.countries or list(filter(None, map(in_address, places.addresses)))
        for places in stoppable(corpus.once(affiliations))
    ]
    found = by_key(lists, lambda written: standard(written).casefold())
    places = {standard(name): at for at, name in enumerate(found.labels.to_pylist())}
    # A user may call a country by a name that this export doesn't use.
    others = {
        name: places[standard(code)]
        for code, names in (*_OTHER_NAMES.items(), ("GB", _STATES["GB"]))
        for name in names.split(", ")
        if standard(code) in places
    }
    return found._replace(
        spellings=pa.concat_arrays([found.spellings, strings(others)]),
        meaning=np.append(found.meaning, np.array([*others.values()], np.int64)),
        labels=strings(places),
        parts=", ".join(_STATES.values()).lower().split(", "),
    )


def affiliations(corpus: Corpus) -> list[Affiliations]:
    """For `Corpus.once`, since institutions are found in them too."""
    return corpus.index.affiliations()


def is_place(text: str) -> bool:
    """Whether it is only the name of a country or state."""
    return _key(text) in _english_names()


def country_in(address: str) -> str:
    """The country with which an address ends, as it is spelled there, or ""."""
    parts = [part.strip(" .") for part in ASIDE.sub("", address).split(",")][::-1]
    if HAN.search(address):
        return ""
    for at, part in enumerate(parts[:_PARTS_SEARCHED]):
        found = _key(part).split()
        # Only the last part may have a town before the country, and only if it is not the first.
        starts = range(max(len(found) - _LONGEST_NAME, 0), len(found))
        for start in starts if not at and (parts[1:] or "USA" in part) else [0]:
            if (name := " ".join(found[start:])) in _english_names():
                if name == "georgia" and _STATE_OF_GEORGIA.search(address):
                    return "USA"
                written = " ".join(part.split()[start - len(found) :])
                return written if _key(written) == name else _english_names()[name]
        if not at and parts[1:] and _STATE_CODE.search(part):
            return "USA"
    return parts[0] if parts[1:] and _key(parts[0]) in _foreign_names() else ""


def _standard_name(written: str) -> str:
    """A name that is no country's, as in someone's own table, stays as it is."""
    if written in _territories("en"):
        return _territories("en")[written]
    keys = _key(written), _key(re.split("[,(]", written)[0])
    english = next(filter(None, map(_english_names().get, keys)), "")
    return english or _foreign_names().get(keys[0], written)


def _key(name: str) -> str:
    found = (word for word in words(name) if word.isalpha() and word not in ("and", "the"))
    return " ".join("st" if word == "saint" else word for word in found)


@cache
def _territories(language: str) -> dict[str, str]:
    names = {str(code): name for code, name in Locale.parse(language).territories.items()}
    return {code: names[code] for code in names if code.isalpha() and code not in _NO_COUNTRIES}


@cache
def _english_names() -> dict[str, str]:
    standard = _territories("en")
    names = {_key(name): name for name in (*standard.values(), *_FORMER)}
    for code, others in (*_OTHER_NAMES.items(), *_STATES.items()):
        names |= dict.fromkeys(map(_key, others.split(",")), standard[code])
    return names


@cache
def _foreign_names() -> dict[str, str]:
    standard = _territories("en")
    return {
        _key(name): standard[code]
        for language in _LANGUAGES
        for code, name in _territories(language).items()
        if code in standard
    }
