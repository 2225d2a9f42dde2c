"""Planted changes are found, and none where there is none."""

import pandas as pd
import pytest
from changing_corpora import AS_WRITTEN, TOPICS, records, texts
from studies import study_of

from semnet.pipeline.compare import compare_groups
from semnet.readers.document import PIECE_SIZE

YEARS = range(2000, 2012)
NEW = [f"p{letter}x" for letter in "abcdefgh"]
CORPORA = {
    "records": lambda seed, **plan: records(seed, YEARS, 50, **plan),
    "texts": lambda seed, **plan: texts(seed, YEARS, 10, 16, "rates", **plan),
}


def changes(frame, **options):
    study = study_of("compare", frame, {**AS_WRITTEN, "by": "year", **options})
    return compare_groups(study).changes


def events(found):
    return found.flows[~found.flows["event"].isin(["continue", "overlap"])]


def terms_of(rows):
    return sorted(sorted(terms.split("; ")) for terms in rows["terms"].str.lower())


def with_word(frame, rows, times):
    column = frame.columns[1]
    frame.loc[rows, column] += "; planted" if column == "keywords" else " Planted." * times
    return frame


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", CORPORA)
def test_a_burst_is_found_in_its_years(kind, seed):
    frame = CORPORA[kind](seed)
    rows = (frame["year"].between(2004, 2006) & (frame.index % 4 > 0)) | (frame.index % 23 == 0)
    bursts = changes(with_word(frame, rows, 8), periods=2).bursts
    assert bursts.iloc[0, :3].tolist() == ["planted", 2004, 2006]
    assert bursts["term"].tolist().count("planted") == 1


def test_a_term_can_burst_twice_with_one_document_a_year():
    frame = texts(0, range(1980, 2020), 1, 60)
    rows = frame["year"].between(1985, 1988) | frame["year"].between(2010, 2012)
    bursts = changes(with_word(frame, rows, 15), periods=2).bursts
    assert bursts[["start", "end"]].to_numpy().tolist() == [[1985, 1988], [2010, 2012]]


@pytest.mark.parametrize("documents", [1, 2, 5, 40])
def test_a_term_peculiar_to_one_group_is_found(documents):
    frame = texts(1, [2001, 2002, 2003], documents, 120 // documents + 10)
    every = 4 if documents > 2 else 2
    rows = frame["year"] == 2002
    frame.loc[rows, "text"] = [
        ". ".join(line + " planted" * (at % every == 0) for at, line in enumerate(text.split(". ")))
        for text in frame["text"][rows]
    ]
    keyness = changes(frame).keyness
    found = keyness[keyness["beyond_chance"] & (keyness["kind"] == "term")]
    assert set(found["term"]) == {"planted"}
    assert found["group"][found["llr"] > 0].tolist() == ["2002"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", CORPORA)
@pytest.mark.parametrize("event", ["split", "merge"])
def test_a_theme_splits_or_two_merge(event, kind, seed):
    def topics(year):
        apart = (year >= 2006) == (event == "split")
        whole = TOPICS[0] + NEW
        return [*([TOPICS[0], NEW] if apart else [whole, whole]), *TOPICS[1:]]

    found = events(changes(CORPORA[kind](seed, topics=topics), periods=2006, themes="links"))
    assert found["event"].tolist() == [event, event]
    for terms, planted in zip(terms_of(found), [TOPICS[0], NEW], strict=True):
        assert set(terms) & {*TOPICS[0], *NEW} <= set(planted)
        assert len(set(terms) & set(planted)) >= len(planted) / 2


@pytest.mark.parametrize("kind", CORPORA)
@pytest.mark.parametrize("themes", ["corpus", "links"])
def test_one_theme_vanishes_and_another_appears(kind, themes):
    frame = CORPORA[kind](0, topics=lambda year: [NEW if year >= 2008 else TOPICS[0], *TOPICS[1:]])
    flows = changes(frame, periods=3, themes=themes).flows
    for event, planted in (("vanish", TOPICS[0]), ("appear", NEW)):
        rows = flows[flows["event"] == event]
        assert rows["to_period"].tolist() == ["2008–2011"]
        assert set(terms_of(rows)[0]) >= set(planted)


def no_themes(year):
    return [[term for topic in TOPICS for term in topic]]


UNCHANGING = {
    "few records": lambda seed: (records(seed, YEARS, 6), 3),
    "records without themes": lambda seed: (records(seed, YEARS[:6], 80, no_themes), 2),
    "text without themes": lambda seed: (texts(seed, YEARS[:6], 5, 30, None, no_themes), 2),
    "one text a group": lambda seed: (texts(seed, YEARS[:3], 1, 200), 3),
    "two texts a group": lambda seed: (texts(seed, YEARS[:4], 1, 120, "rates"), 2),
    "many short texts": lambda seed: (texts(seed, YEARS, 10, 10, "rates"), 3),
    "texts that harp on words": lambda seed: (texts(seed, YEARS, 1, 60, "repeats"), 3),
}


def reported(kind, seed):
    frame, periods = UNCHANGING[kind](seed)
    found = changes(frame, periods=periods, themes="links" if seed == 1 else "corpus")
    assert len(found.keyness) and len(found.flows)
    return found.keyness["beyond_chance"].sum() + len(found.bursts) + len(events(found))


@pytest.mark.parametrize("kind", UNCHANGING)
def test_false_alarms_are_rare_where_nothing_changes(kind):
    # A false discovery rate of 5% allows an alarm in one corpus of twenty.
    counts = sorted(reported(kind, seed) for seed in range(3))
    assert counts[:2] == [0, 0] and counts[2] <= 2


def test_counts_equal_a_count_by_hand():
    frame = texts(3, YEARS[:2], 3, 20)
    found = changes(frame, window=2)
    for year, text in frame.groupby("year")["text"].agg(" ".join).items():
        lines = [line.split() for line in text.lower().split(".")]
        words = [word for line in lines for word in line]
        pairs = [
            {*pair}
            for line in lines
            for gap in (1, 2)
            for pair in zip(line, line[gap:], strict=False)
        ]
        own = found.keyness[found.keyness["group"] == str(year)]
        assert set(own["kind"]) == {"term", "edge"}
        assert own["count"].tolist() == [
            pairs.count({term, other}) if other else words.count(term)
            for term, other in zip(own["term"], own["term2"], strict=True)
        ]
        trends = found.trends[found.trends["year"] == year]
        rates = [words.count(term) / len(words) for term in trends["term"]]
        assert trends["relative_frequency"].tolist() == pytest.approx(rates, rel=1e-5)


@pytest.mark.parametrize("per_year", [1, 4])
def test_results_depend_on_neither_order_nor_batches(per_year):
    frame = texts(2, YEARS[:4], per_year, 80, None, lambda year: TOPICS[: year - 1998])
    one, other = changes(frame), changes(frame[::-1], batch_size=3000)
    assert one.keyness["beyond_chance"].any()
    for name in ("keyness", "flows", "bursts", "trends"):
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name), check_exact=True)


def test_a_long_text_is_cut_into_the_same_parts_across_batches():
    frame = texts(4, YEARS[:2], 1, 400)
    frame.loc[0, "text"] = " ".join([frame["text"][0]] * (PIECE_SIZE // len(frame["text"][0]) + 9))
    one, other = changes(frame, within="document"), changes(frame, within="document", batch_size=9)
    assert one.in_parts
    pd.testing.assert_frame_equal(one.keyness, other.keyness, check_exact=True)


if __name__ == "__main__":
    for name in UNCHANGING:
        print(f"{name}: {sum(reported(name, seed) > 0 for seed in range(50))} of 50")
