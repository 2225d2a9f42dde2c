"""How each group frames one word."""

import pandas as pd
import pytest

import semnet

TEXTS = {
    "north": "The river brings trade and ships. The ships carry trade on the river.\n\n"
    "Taxes hurt farmers. Farmers hate taxes.",
    "south": "The river brings floods and mud. The mud follows floods on the river.\n\n"
    "Music pleases children. Children love music.",
    "west": "Deserts hold sand. Sand covers deserts.",
}


@pytest.fixture(scope="module")
def corpus():
    rows = [(site, text) for site, text in TEXTS.items() for _ in range(12)]
    return pd.DataFrame(rows, columns=["site", "text"])


OPTIONS = {"around": "river", "keep_duplicates": True, "keep_references": True, "language": "en"}
OPTIONS |= {"resamples": 0, "quiet": True}


@pytest.fixture(scope="module")
def compared(corpus):
    return semnet.compare(corpus, by="site", **OPTIONS)


def test_each_group_has_the_network_that_build_gives_for_it(corpus, compared):
    alone = semnet.build(corpus[corpus["site"] == "north"], **OPTIONS)
    columns = ["source", "target", "count", "weight"]
    pd.testing.assert_frame_equal(
        compared.networks.of_group[0].links[columns], alone.links[columns]
    )
    assert "trade" in compared.neighbours["north"] and "trade" not in compared.neighbours["south"]
    assert compared.summary().count("Closest: ") == 2


def test_a_group_without_the_word_is_said_to_lack_it(compared):
    assert compared.groups["note"].tolist() == ["", "", "“river” does not occur there."]


def test_only_the_words_passages_are_compared(compared):
    terms = set(compared.keyness["term"])
    assert terms >= {"trade", "mud"} and not terms & {"farmer", "music", "sand"}
    assert compared.similarity["difference_p"][0] < 0.01


def test_a_word_that_nobody_uses_is_refused_once(corpus):
    with pytest.raises(semnet.SemnetError, match=r"no such term\. The nearest is river"):
        semnet.compare(corpus, by="site", **OPTIONS | {"around": "rivver"})


def test_passages_are_whole_wherever_batches_end():
    held = "Ships need trade. " * 40 + "The river has ships. " + "Trade needs ships. " * 40
    text = "\n\n".join([held, "Ships avoid trade. " * 80, held])
    for size in (200, 100_000):
        network = semnet.build([text], **OPTIONS, batch_size=size, phrases=False)
        assert network.nodes.set_index("id")["frequency"]["ship"] == 2 * 81
