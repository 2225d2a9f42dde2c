"""A long document is cut into pieces, and pieces into batches. No count may notice."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from brute_force import PLAIN, WINDOWS, as_texts, random_corpus, rows, table, window_name
from studies import study_of

import semnet
from semnet.batches import local
from semnet.counting import tally
from semnet.counting.pairs import count_pairs
from semnet.counting.units import unit_table
from semnet.counting.windows import Window
from semnet.network.choice import count_network
from semnet.readers import Document


@dataclass
class InPieces:
    """Cuts after every third space, so that seams fall inside sentences and between them."""

    texts: list[str]
    size: int = 1000

    def documents(self):
        for number, text in enumerate(self.texts, 1):
            words = (
                text.replace(" - ", ", ").replace("\n\n", "\n\n\0").replace(" ", " \0").split("\0")
            )
            for start in range(0, len(words), 3):
                yield Document(str(number), "".join(words[start : start + 3]), continues=start > 0)


def in_pieces(texts):
    corpus = replace(semnet.read(texts, quiet=True))
    vars(corpus)["parts"] = [InPieces(texts)]
    return corpus


@pytest.mark.parametrize("options", WINDOWS, ids=window_name)
@pytest.mark.parametrize("batch_size", [1, 100])
def test_pairs_across_seams_equal_brute_force(options, batch_size):
    corpus = random_corpus(4, documents=3)
    counts, firsts, seconds, total = table(corpus, **options)
    options = {
        **PLAIN,
        **options,
        "min_count": 1,
        "batch_size": batch_size,
        "exclude": "wc",
        "jobs": 1,
    }
    found = semnet.pairs(in_pieces(as_texts(corpus)), **options)
    wanted = {pair: n for pair, n in counts.items() if pair[0] != pair[1] and "wc" not in pair}
    assert {(a, b): count for a, b, count in rows(found, "source", "target", "count")} == wanted
    for a, b, expected in rows(found, "source", "target", "expected"):
        assert expected == pytest.approx(firsts[a] * seconds[b] / total)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("ngrams", {"n": "1-5", "within": "document"}),
        ("tokens", {}),
        ("pairs", {"word": "wb", "window": "paragraph"}),
        ("pairs", {"distances": True, "within": "document"}),
    ],
)
def test_other_tables_are_those_of_the_whole_text(command, options):
    texts = as_texts(random_corpus(5, documents=4))
    run = getattr(semnet, command)
    whole = run(texts, **PLAIN, **options).drop(columns="pos", errors="ignore")
    for batch_size in (1, 90):
        cut = run(in_pieces(texts), **PLAIN, **options, batch_size=batch_size)
        assert cut.drop(columns="pos", errors="ignore").equals(whole)


def test_matrices_and_passages_across_seams():
    texts = as_texts(random_corpus(5, documents=4))
    options = {**PLAIN, "within": "document"}
    whole = semnet.matrix(texts, **options, kind="tfidf", n="1-3")
    cut = semnet.matrix(in_pieces(texts), **options, kind="tfidf", n="1-3", batch_size=1)
    assert cut.to_frame().equals(whole.to_frame())
    lines = [
        semnet.concordance(source, "wa", with_="wb", **options, batch_size=size)
        for source, size in ((texts, 10**6), (in_pieces(texts), 1), (in_pieces(texts), 10**6))
    ]
    assert len(lines[0]) == len(lines[1]) > 0
    assert lines[1].equals(lines[2])


@pytest.mark.parametrize("options", WINDOWS[6:12] + WINDOWS[-3:], ids=window_name)
@pytest.mark.parametrize("documents", [3, 32])
def test_units_add_up_to_the_table_and_each_is_a_possible_table(options, documents):
    corpus = in_pieces(as_texts(random_corpus(6, documents)))
    found = []
    for batch_size in (170, 10**6):
        study = study_of("build", corpus, {**PLAIN, **options, "batch_size": batch_size, "jobs": 1})
        chosen, window = np.array([0, 1, 3, 4]), Window.of(study.options)
        counted = count_network(study.terms, chosen, window)
        found.append((counted, unit_table(study.terms, chosen, window, counted.table)))
    (counted, units), (in_one_batch, its_units) = found
    assert counted.terms.equals(in_one_batch.terms)
    pairs = counted.table
    counts, firsts, seconds = (
        own.toarray() for own in (units.counts, units.first_totals, units.second_totals)
    )
    np.testing.assert_array_equal(counts, its_units.counts.toarray())
    np.testing.assert_array_equal(counts.sum(axis=0), pairs.count)
    np.testing.assert_array_equal(firsts.sum(axis=0), pairs.first_totals)
    np.testing.assert_array_equal(seconds.sum(axis=0), pairs.second_totals)
    assert units.totals.sum() == pairs.total
    first, second = firsts[:, pairs.source], seconds[:, pairs.target]
    assert (counts <= np.minimum(first, second)).all()
    assert (first + second - counts <= units.totals[:, None]).all()
    assert (units.kind == "documents") == (documents > 30 or options["window"] == "document")


def test_spilling_and_merging_in_ranges_change_nothing(monkeypatch):
    texts = as_texts(random_corpus(1, documents=120))
    wanted = semnet.pairs(texts, **PLAIN, jobs=1)
    monkeypatch.setattr(local, "TOKENS_IN_MEMORY", 100)
    monkeypatch.setattr(tally, "_MERGED_AT_ONCE", 40)
    assert semnet.pairs(texts, **PLAIN, batch_size=1, jobs=3).equals(wanted)


def test_keys_too_wide_to_pack_are_summed_all_the_same():
    summed = tally.Tally.summed(np.array([2**62, 5, 2**62]), np.array([2**40, 1, 3]))
    assert (summed.keys.tolist(), summed.counts.tolist()) == ([5, 2**62], [1, 2**40 + 3])


def test_a_restricted_view_counts_as_its_documents_alone():
    texts = as_texts(random_corpus(2, documents=8))
    mask = np.array([0, 1, 0, 0, 1, 1, 0, 1], bool)
    study = study_of("pairs", in_pieces(texts), {**PLAIN, "within": "document", "batch_size": 130})
    everything = np.arange(len(study.terms.vocabulary))
    found = count_pairs(study.terms.restricted(mask), everything, Window.of(study.options))
    own = [
        document
        for document, wanted in zip(random_corpus(2, documents=8), mask, strict=True)
        if wanted
    ]
    counts, _, _, total = table(own, 5, "document")
    assert found.total == total
    words = zip(study.terms.words(found.source), study.terms.words(found.target), strict=True)
    assert dict(zip(words, found.count, strict=True)) == {
        pair: n for pair, n in counts.items() if pair[0] != pair[1]
    }


def test_one_huge_line_is_counted_whole():
    found = semnet.pairs(["ab cd " * 400_000], **PLAIN, window=1, ordered=True, batch_size=1)
    assert rows(found, "source", "target", "count") == [
        ("ab", "cd", 400_000),
        ("cd", "ab", 399_999),
    ]
