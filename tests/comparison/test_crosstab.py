import numpy as np
import pandas as pd
import pytest
from command_line import semnet_command
from drawn_graphs import lettering_faults
from scipy import stats

import semnet
from semnet.comparison.crosstab import Crosstab, correspondence
from semnet.options.running import FigureOptions
from semnet.output.plots.crosstab import correspondence_figure, heat_map_figure, term_group_figure
from semnet.output.plots.look import figure_style

WORDS = "apple river castle engine garden violin".split()
# Staff groups by smoking, from Greenacre's Theory and Applications of Correspondence Analysis.
SMOKERS = np.array([[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]])


@pytest.fixture(scope="module")
def answers():
    random = np.random.default_rng(4)
    roles = random.choice(["a", "b", "c"], 200, p=[0.5, 0.3, 0.2])
    shares = {role: random.dirichlet(np.full(len(WORDS), 2)) for role in "abc"}
    texts = [" and ".join(random.choice(WORDS, 3, p=shares[role])) for role in roles]
    return pd.DataFrame({"text": texts, "role": roles, "sex": random.choice(["f", "m"], 200)})


def crosstab(frame, **options):
    return semnet.crosstab(frame, keep_duplicates=True, pos="all", **options)


@pytest.mark.parametrize("by", [["role"], ["sex"], ["role", "sex"]])
def test_the_figures_are_those_of_scipy(answers, by):
    table = crosstab(answers, by=by)
    assert set(table["term"]) == set(WORDS)
    for term, rows in table.groupby("term"):
        observed = pd.crosstab(
            answers["text"].str.contains(term), answers[by].agg(" / ".join, axis=1)
        )
        test = stats.chi2_contingency(observed, correction=False)
        assert list(rows["group"]) == list(observed.columns)
        assert list(rows["documents"]) == list(observed.loc[True])
        assert list(rows["percent"]) == pytest.approx(
            list(100 * observed.loc[True] / observed.sum())
        )
        assert list(rows["expected"]) == pytest.approx(test.expected_freq[1])
        assert rows[["chi2", "p"]].to_numpy() == pytest.approx(np.tile(test[:2], (len(rows), 1)))
        # A squared adjusted residual is the chi-square of its group against all others.
        for row in rows.itertuples():
            inside = observed[row.group]
            two = stats.chi2_contingency([inside, observed.sum(axis=1) - inside], correction=False)
            sign = np.sign(row.documents - row.expected)
            assert row.residual == pytest.approx(sign * two.statistic**0.5)
    by_term = table.drop_duplicates("term")
    assert list(by_term["q"]) == pytest.approx(stats.false_discovery_control(by_term["p"]))


def test_top_counts_terms_and_batches_change_nothing(answers):
    table = crosstab(answers, by="role", top=2)
    assert len(table) == 6
    assert table.equals(crosstab(answers[::-1], by="role", nodes=2, batch_size=500))


def test_small_expected_counts_are_flagged(answers, capsys):
    assert crosstab(answers, by="sex", top=3)["reliable"].all()
    assert "too small" not in capsys.readouterr().err
    assert not crosstab(answers[:15], by="role")["reliable"].any()
    assert "too small" in capsys.readouterr().err


@pytest.mark.parametrize("column", ["text", "keywords"])
def test_every_concept_has_its_rows_and_every_answer_counts(column):
    frame = pd.DataFrame(
        {column: ["apples", "river", "castle", "", "apple"], "role": list("aaaab")}
    )
    concepts = {"Metal": ["iron"], "Fruit": ["apple", "pear"], "Food": ["apple"]}
    table = crosstab(frame, by="role", concepts=concepts)
    assert list(table["term"]) == ["Metal", "Metal", "Fruit", "Fruit", "Food", "Food"]
    assert list(table["percent"]) == pytest.approx([0, 0, 100 / 3, 100, 100 / 3, 100])
    listed = crosstab(frame, by="role", only_terms=["River", "iron"])
    assert listed[["term", "documents"]].to_numpy().tolist()[::2] == [["River", 1], ["iron", 0]]


def test_a_term_in_every_document_does_not_differ():
    table = crosstab(pd.DataFrame({"text": ["apple", "apple"], "role": ["a", "b"]}), by="role")
    assert table[["percent", "residual", "chi2", "p"]].to_numpy().tolist() == [[100, 0, 0, 1]] * 2


def test_long_documents_get_terms_that_can_differ():
    words = [f"word{a}{b}" for a in "abcdefgh" for b in "abcdefghij"]
    texts = [" ".join(words[:40] * 3 + words[40 + at :: 2]) for at in (0, 1, 0, 1)]
    frame = pd.DataFrame({"text": texts, "role": list("abab")})
    assert set(crosstab(frame, by="role", normalize="lower")["percent"]) == {0, 100}
    assert set(crosstab(frame, by="role", normalize="lower", top=30)["percent"]) == {100}


def test_an_early_access_article_is_an_article():
    frame = pd.DataFrame({"text": "apple", "type": ["Article", "Article; Early Access", "Review"]})
    assert list(crosstab(frame, by="type")["group_size"]) == [2, 1]


def test_a_figure_with_nothing_to_show_is_refused():
    alike = Crosstab(["a", "b"], ["a", "b"], ["x", "y"], np.full((2, 2), 3), np.array([5, 5]))
    for figure in (term_group_figure, correspondence_figure):
        with pytest.raises(semnet.SemnetError, match="hardly differ"):
            figure(alike)


def test_correspondence_analysis_gives_greenacres_figures():
    found = correspondence(SMOKERS)
    assert found.inertias == pytest.approx([0.074759, 0.010017, 0.000414], abs=1e-6)
    assert found.shares == pytest.approx([0.8776, 0.1176, 0.0049], abs=1e-4)
    rows = [[-66, -194], [259, -243], [-381, -11], [233, 58], [-201, 79]]
    columns = [[-393, -30], [99, 141], [196, 7], [294, -198]]
    assert (1000 * found.rows[:, :2]).round().tolist() == rows
    assert (1000 * found.columns[:, :2]).round().tolist() == columns


def test_an_empty_row_has_no_place_and_moves_no_other():
    found = correspondence(np.vstack([SMOKERS, [0, 0, 0, 0]]))
    assert np.isnan(found.rows[-1]).all()
    assert found.rows[:-1] == pytest.approx(correspondence(SMOKERS).rows)
    assert not len(correspondence(np.array([[1, 2], [2, 4]])).inertias)


@pytest.mark.parametrize("figure", [heat_map_figure, term_group_figure, correspondence_figure])
@pytest.mark.parametrize(("groups", "width"), [(2, "8.5cm"), (5, "8.5cm"), (40, None)])
def test_lettering_is_clear_at_any_width(figure, groups, width):
    terms = ["圖書館", "کتابخانه", "$5 and $6", "a very long name of a concept " * 3, *WORDS]
    counts = np.random.default_rng(1).integers(0, 30, (len(terms), groups))
    names = [f"Group number {at}" for at in range(groups)]
    with figure_style(FigureOptions(width=width, greyscale=groups == 5)):
        drawn = figure(Crosstab(terms, terms, names, counts, np.full(groups, 40)))
    assert not lettering_faults(drawn)
    assert drawn.get_figwidth() * 2.54 == pytest.approx(8.5) or not width


def test_the_files_name_chooses_the_picture(answers, tmp_path):
    answers.to_csv(tmp_path / "in.csv", index=False)
    signs = {"x.svg": "percent of", "ca_map.svg": "of inertia", "my-network.svg": "A link joins"}
    plots = [part for name in signs for part in ("--plot", tmp_path / name)]
    assert semnet_command("crosstab", tmp_path / "in.csv", "--by", "role", *plots).rows
    for name, sign in signs.items():
        assert sign in (tmp_path / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "--by is missing"),
        ({"by": "role", "plot": "x.png", "plot_kind": "cloud"}, "heatmap, network"),
        ({"by": "role", "bins": 3}, "--bins needs numbers"),
    ],
)
def test_mistakes_are_named(answers, options, message):
    with pytest.raises(semnet.SemnetError, match=message):
        crosstab(answers, **options)
