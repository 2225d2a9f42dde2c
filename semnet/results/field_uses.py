"""What each field of the records is good for, judged by the first records of a few files."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from semnet.names.countries import country_in
from semnet.readers import Corpus
from semnet.readers.numbers import numbers_in
from semnet.readers.records import credits
from semnet.readers.records.columns import Block, in_blocks
from semnet.readers.records.credits import PackedCredits
from semnet.readers.records.fields import FieldVocabulary, common_name

_FILES_READ, _FEW_VALUES, _LONGEST_VALUE = 5, 12, 80
_ALWAYS_GROUP = "year type source speaker section authors institutions countries".split()
_NEVER_GROUP = ("title", "abstract", "keywords", "index_keywords", "references", "doi", "id")
_TAG, _CUSTOM_TAG = re.compile("[A-Z][A-Z0-9]{1,3}|vo"), re.compile(r"[CU]\d")
"""RefWorks writes one in lower case. In RIS, the custom ones hold the user's own coding."""


def field_uses(corpus: Corpus, names: Sequence[str]) -> pd.DataFrame:
    """By name: whether its values make `groups`, are `numeric`, and it is a database's `tag`."""
    tables = [survey for survey in corpus.surveys if survey.record_parts]
    sample: defaultdict[str, list[str]] = defaultdict(list)
    named: set[str] = set()
    for survey in tables[:: len(tables) // _FILES_READ + 1]:
        assert survey.source.format.records is not None
        if block := next(in_blocks(survey.source.format.records(survey.source)), None):
            for name in names:
                sample[name] += survey.columns.values(block, common_name(name))
            named |= _kinds_of_names(block, survey.columns.vocabulary)
    tags = {
        name
        for survey in tables
        if survey.columns.vocabulary.is_export
        for name in survey.names.values()
        if _TAG.fullmatch(name)
        and not (survey.source.format.name == "RIS" and _CUSTOM_TAG.fullmatch(name))
    }
    rows = []
    for name in names:
        filled = list(filter(None, sample[name]))
        is_numeric = bool(2 * np.isfinite(numbers_in(filled)).sum() > len(filled))
        groups = name in _ALWAYS_GROUP or (
            name.lower() not in _NEVER_GROUP and _divides(filled, len(sample[name]), is_numeric)
        )
        rows.append((name, groups, is_numeric and name.lower() not in _NEVER_GROUP, name in tags))
    rows += [(kind, kind in _ALWAYS_GROUP, False, False) for kind in sorted(named - {*names})]
    return pd.DataFrame(rows, columns=["name", "groups", "numeric", "tag"])


def _kinds_of_names(block: Block, vocabulary: FieldVocabulary) -> set[str]:
    """Those that are worked out from other fields. One country a row is just a column."""
    packed = PackedCredits(block, vocabulary)
    places = list(filter(None, map(credits.affiliations, packed.records("affiliations"))))
    lists = {
        "institutions": (one.institutions or one.addresses for one in places),
        "countries": (one.countries or [*filter(country_in, one.addresses)] for one in places),
        "references": map(credits.references, packed.records("references")),
    }
    least = 1 if vocabulary.is_export else 2
    return {kind for kind, found in lists.items() if any(len(one) >= least for one in found)}


def _divides(filled: list[str], records: int, is_numeric: bool) -> bool:
    """Numbers come in bins, and other values must recur."""
    distinct = len(set(filled))
    if distinct < 2 or 4 * len(filled) < records:
        return False
    recur = 4 * distinct <= len(filled) or distinct <= min(_FEW_VALUES, len(filled) - 1)
    return is_numeric or (recur and sum(map(len, filled)) <= _LONGEST_VALUE * len(filled))
