"""Lists of names as groups and conditions, and the tables of names that every study has."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import semnet
from semnet import SemnetError
from semnet.output.contents import methods

COUNTRIES = ["China", "France", "Kenya", "Peru"]
QUICK = {"quiet": True, "resamples": 0}


def records(seed=0, size=240, effect=0.0):
    """Two themes, with a work and an author of their own. `effect` is Kenya's lean to the first."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(size):
        countries = rng.choice(COUNTRIES, rng.integers(1, 4), replace=False).tolist()
        topic = "soil" if rng.random() < 0.5 + effect * ("Kenya" in countries) else "star"
        words = rng.choice(list("abcdefgh"), 4, replace=False)
        rows.append(
            {
                "UT": f"WOS:{number + 1}",
                "TI": f"Paper {number}",
                "DE": "; ".join(f"{topic}{word}x" for word in words),
                "AF": f"Zq{topic}, Ann; Zqother, Bo{'abcdefghijklmnopqrst'[number % 20]}",
                "C1": "; ".join(f"[Zq{topic}, Ann] Univ {c}, Town, {c}" for c in countries),
                "CR": f"Zqall A, 1990, MIND, V1, P1; Zq{topic} A, 2000, MIND, V2, P{len(topic)}",
                "SO": f"Zq {topic} letters",
                "PY": 2020 + number % 2,
                "TC": number % 7,
            }
        )
    return pd.DataFrame(rows)


def members(frame, names=COUNTRIES):
    return np.column_stack([frame["C1"].str.contains(name) for name in names])


def test_crosstab_counts_a_record_in_each_group_and_tests_it_once():
    frame = records(effect=0.3)
    table = semnet.crosstab(frame, by="countries", quiet=True)
    rows = table[table["term"] == "soilax"].set_index("group").loc[COUNTRIES]
    has, within = frame["DE"].str.contains("soilax").to_numpy(), members(frame)
    assert rows["documents"].tolist() == (has @ within.astype(int)).tolist()
    assert rows["group_size"].tolist() == within.sum(axis=0).tolist()
    for residual, inside in zip(rows["residual"], within.T, strict=True):
        two_by_two = stats.chi2_contingency(pd.crosstab(inside, has), correction=False)
        assert residual**2 == pytest.approx(two_by_two.statistic)
    # The score test is the number of records times the R² of a regression on the groups.
    design = np.column_stack([np.ones(len(has)), within])
    fitted = design @ np.linalg.lstsq(design, has.astype(float))[0]
    chi2 = len(has) * fitted.var() / has.var()
    assert rows["chi2"].iloc[0] == pytest.approx(chi2)
    assert rows["p"].iloc[0] == pytest.approx(stats.chi2.sf(chi2, len(COUNTRIES)))


def test_a_list_crosses_with_another_field():
    frame = records()
    table = semnet.crosstab(frame, by=["countries", "year"], quiet=True)
    sizes = table.groupby("group")["group_size"].first()
    assert sizes["Peru / 2021"] == (frame["C1"].str.contains("Peru") & (frame["PY"] == 2021)).sum()
    with pytest.raises(SemnetError, match="has names"):
        semnet.crosstab(frame, by="countries", periods=[2], quiet=True)


def test_a_group_is_compared_with_the_records_outside_it():
    frame = records(effect=0.45)
    listed = semnet.compare(frame, by="countries", **QUICK)
    plain = semnet.compare(frame.assign(arm=members(frame)[:, 2]), by="arm", **QUICK)
    columns = ["count", "expected", "count_elsewhere", "llr", "log_ratio"]
    ours, theirs = (
        table[(table["group"] == name) & (table["kind"] == "term")].set_index("term").sort_index()
        for table, name in ((listed.keyness, "Kenya"), (plain.keyness, "true"))
    )
    pd.testing.assert_frame_equal(ours[columns], theirs[columns])
    assert set(listed.differences["group"]) >= {"Kenya"}
    assert listed.documents["group"].str.count("; ").sum() == members(frame).sum() - len(frame)
    assert "counted fully in each" in methods(listed)


def test_shared_records_are_left_out_when_two_networks_are_compared():
    frame = records()
    listed = semnet.compare(frame, by="countries", where=["countries=Kenya,Peru"], **QUICK)
    within = members(frame, ["Kenya", "Peru"])
    assert sorted(listed.groups["documents"]) == sorted(within.sum(axis=0))
    apart = frame.assign(arm=within[:, 0])[within.sum(axis=1) == 1]
    plain = semnet.compare(apart, by="arm", **QUICK).similarity.iloc[0]
    assert listed.similarity["qap_r"].tolist() == [plain["qap_r"]]
    assert listed.similarity["difference_p"][0] == pytest.approx(plain["difference_p"], abs=0.08)


def test_many_names_give_the_leading_ones_and_the_others():
    frame = records().assign(AF=lambda rows: rows["AF"].str.partition("; ")[2])
    table = semnet.keywords(frame, by="authors", quiet=True)
    assert table["group"].nunique() == 11 and table["group"].iloc[-1] == "(others)"


def test_the_keywords_of_a_group_are_those_of_all_its_records():
    frame, options = (
        records(),
        {"method": "textrank", "keyword_field": "DE", "quiet": True, "top": 5},
    )
    table = semnet.keywords(frame, by="countries", **options)
    for name in COUNTRIES:
        alone = semnet.keywords(frame[frame["C1"].str.contains(name)], **options)
        assert table["score"][table["group"] == name].tolist() == alone["score"].tolist()


@pytest.mark.parametrize(
    ("condition", "column", "pattern", "is_kept"),
    [
        ("countries=Peoples R China", "C1", "China", True),
        ("country=kenya, peru", "C1", "Kenya|Peru", True),
        ("countries!=", "C1", "Univ", True),
        ("countries!=France", "C1", "France", False),
        ("institutions~univ k", "C1", "Kenya", True),
        ("authors=Zqother, Boa, Zqother, Bob", "AF", "Boa|Bob", True),
        ("references=ZQSOIL A., 2000, MIND, V2, P4", "CR", "soil", True),
        ("references!~zqstar", "CR", "star", False),
    ],
)
def test_conditions_on_lists(condition, column, pattern, is_kept):
    frame = records(size=60)
    kept = semnet.read(frame, where=[condition], quiet=True)
    expected = frame["UT"][frame[column].str.contains(pattern) == is_kept]
    assert [document.id for document in kept.documents()] == expected.tolist()


def test_a_column_of_ones_own_table_stays_what_it_is():
    frame = pd.DataFrame({"text": ["Rain falls.", "Sun shines."], "Country": ["UK", "England"]})
    assert set(semnet.crosstab(frame, by="country", quiet=True)["group"]) == {"UK", "England"}


@pytest.fixture(scope="module")
def frame():
    frame = records()
    frame.loc[:9, "C1"] = ""
    return frame


def test_the_tables_of_names_equal_direct_counts(frame, tmp_path):
    lines = {"Peru": "Perú", "Kenya": ""}
    built = semnet.build(frame, output=tmp_path, thesaurus=lines, formats="csv,xlsx,html", **QUICK)
    table = pd.read_csv(tmp_path / "by_country.csv", index_col="name")
    for name, inside in zip(["China", "France", "Kenya", "Perú"], members(frame).T, strict=True):
        expected = [inside.sum(), round(inside.mean(), 4), round(frame["TC"][inside].mean(), 2)]
        assert table.loc[name].tolist() == pytest.approx(expected)
    assert "Records that name no country: 10 of 240." in " ".join(built.notes)
    sheets = pd.ExcelFile(tmp_path / "study.xlsx", engine="openpyxl").sheet_names
    assert {"by_author", "by_institution", "by_country", "theme_leaders"} <= set(sheets)

    leaders = built.tables["theme_leaders"]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Records by institution" in page and leaders["community"].nunique() == 2
    assert "Unicode CLDR" in methods(built) and "Dunning" in methods(built)
    for _, rows in leaders.groupby("community"):
        topic = rows["label"].iloc[0][:4]
        first = rows[rows["rank"] == 1].set_index("kind")
        assert first["name"]["author"] == f"Zq{topic}, Ann"
        assert first["records"]["source"] == frame["SO"].str.contains(topic).sum()
        # The work that all cite sets no theme apart.
        (work,) = rows["name"][rows["kind"] == "reference"]
        assert work.startswith(f"Zq{topic} A, 2000") and work in page


def test_without_excerpts_no_person_is_named(frame, tmp_path):
    options = {"excerpts": False, "formats": "csv,html", **QUICK}
    built = semnet.build(frame, output=tmp_path / "built", **options)
    assert set(built.tables["theme_leaders"]["kind"]) == {"institution", "country"}
    assert built.tables["by_institution"]["name"].str.startswith("Univ").all()
    where = ["authors=Zqsoil, Ann; Zqstar, Ann"]
    semnet.compare(frame, output=tmp_path / "compared", by="authors", where=where, **options)
    for path in [*tmp_path.glob("*/*.csv"), *tmp_path.glob("*/*.html")]:
        assert not any(name in path.read_text("utf-8") for name in ("Zqs", "Zqother", "Zqall"))
    own = frame[["DE", "C1"]].set_axis(["keywords", "institutions"], axis="columns")
    assert "by_institution" not in semnet.build(own, keep_duplicates=True, **options).tables


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("authors=Zqpen, Name", [1, 2]),
        ("authors=Zqreal, Ann", [1, 2]),
        ("authors!=Zqreal, Ann", [3]),
        ("countries=Siam", [1, 3]),
        ("countries=Thailand", [1, 3]),
    ],
)
def test_a_condition_takes_names_as_the_thesaurus_merges_them(condition, kept, capsys):
    frame = records(size=3).assign(
        AF=["Zqreal, Ann", "Zqpen, Name", "Zqother, Bo"],
        C1=[f"Univ {country}, Town, {country}" for country in ("Thailand", "Peru", "Thailand")],
    )
    thesaurus = {"Zqpen, Name": "Zqreal, Ann", "Thailand": "Siam"}
    table = semnet.tokens(frame, where=[condition], thesaurus=thesaurus)
    assert list(table["document"].unique()) == [f"WOS:{number}" for number in kept]
    assert "The values of" not in capsys.readouterr().err


def test_a_thesaurus_line_for_a_keyword_screens_nothing_again():
    network = semnet.build(records(size=60), where=["countries=Peru"], **QUICK)
    assert network.update(thesaurus={"soilax": "soilbx"}).corpus is network.corpus
