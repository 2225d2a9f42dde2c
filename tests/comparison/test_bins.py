import numpy as np
import pandas as pd
import pytest

import semnet
from semnet.comparison.groups import into_bins
from semnet.readers.numbers import numbers_in

AGES = [str(age) for age in range(20, 60)]


def sizes(values, field="age", **options):
    frame = pd.DataFrame(
        {"text": "apple river", field: values, "year": [2001, 2002, 2003, 2004] * 10}
    )
    table = semnet.crosstab(frame, keep_duplicates=True, top=1, **{"by": field, **options})
    return dict(zip(table["group"], table["group_size"], strict=True))


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        (["3,5", "4", "1,250", "1.200,5"], [3.5, 4, 1.25, 1200.5]),
        (["1,250", "12,000,000", "7.5", "1 500"], [1250, 12e6, 7.5, 1500]),
        (["۴۲", "４２岁", "42 years", "−3", "$15", "20%"], [42, 42, 42, -3, 15, 20]),
        (["", "nan", "inf", "1e999", "18-24", "65+", "1.2.3"], [np.nan] * 7),
    ],
)
def test_numbers_as_people_type_them(typed, numbers):
    np.testing.assert_array_equal(numbers_in(typed), numbers)


def test_many_values_come_in_bins_unasked():
    assert sizes(AGES) == {"20–29": 10, "30–39": 10, "40–49": 10, "50–59": 10}
    assert len(sizes(AGES, bins=0)) == len(sizes(AGES, "participant")) == 40
    assert len(sizes([at % 11 for at in range(40)])) == 11
    assert len(sizes([f"0{age}" for age in AGES])) == 40
    assert len(sizes([f"19{age}" for age in AGES], "born")) == 40


@pytest.mark.parametrize("option", ["bins", "periods"])
def test_a_count_or_cut_points(option):
    assert sizes(AGES, **{option: 2}) == {"20–39": 20, "40–59": 20}
    assert sizes(AGES, **{option: "25,50"}) == {"20–24": 5, "25–49": 25, "50–59": 10}
    assert sizes(AGES, **{option: 30}) == {"20–29": 10, "30–59": 30}
    assert sizes(AGES, by="year", **{option: 2003}) == {"2001–2002": 20, "2003–2004": 20}


def test_bins_go_to_the_number_and_periods_to_the_year():
    found = sizes(AGES, by=["age", "year"], bins=2, periods=2)
    assert found == {
        f"{a} / {y}": 10 for a in ("20–39", "40–59") for y in ("2001–2002", "2003–2004")
    }


def test_other_answers_are_named_and_left_out(capsys):
    assert sum(sizes([*AGES[:-2], "retired", ""]).values()) == 38
    assert "'retired'" in capsys.readouterr().err


def test_cut_points_out_of_range_are_refused():
    with pytest.raises(semnet.SemnetError, match="values of age are 20–59"):
        sizes(AGES, bins="70,80")


def test_keywords_get_the_same_bins():
    frame = pd.DataFrame({"text": "The apple fell.", "age": AGES})
    found = semnet.keywords(frame, by="age", bins=2, keep_duplicates=True)
    assert set(found["group"]) == {"20–39", "40–59"}


def test_bins_agree_with_pandas():
    numbers = np.random.default_rng(2).normal(size=20_000).round(4)
    groups = into_bins(numbers, [-1, 0.5], "x")
    assert list(groups.of_document) == list(pd.cut(numbers, [-9, -1, 0.5, 9], right=False).codes)
    assert groups.names[1] == "-1 to <0.5"
    assert into_bins(numbers, [5], "x").sizes == pytest.approx([4000] * 5, rel=0.02)
