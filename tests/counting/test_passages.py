import pandas as pd
import pytest
from brute_force import PLAIN, WINDOWS, as_texts, random_corpus, rows, window_name
from studies import study_of

import semnet
from semnet.counting.windows import Window
from semnet.results.evidence import gather_evidence


@pytest.mark.parametrize("options", WINDOWS[::2], ids=window_name)
def test_a_pair_has_as_many_rows_as_its_count(options):
    texts = as_texts(random_corpus(1))
    found = semnet.pairs(texts, **PLAIN, **options, min_count=1)
    for source, target, count in rows(found, "source", "target", "count")[::9]:
        lines = semnet.concordance(texts, source, with_=target, **PLAIN, **options)
        assert len(lines) == count
        for match in lines["match"]:
            ends = [match[:2].lower(), match[-2:].lower()]
            assert (ends if options.get("ordered") else sorted(ends)) == [source, target]


def test_a_word_is_shown_in_its_own_wording_with_its_document():
    texts = ["Nothing here.", "“Libraries,” she said, “lend\nbooks.” No library sells them."]
    found = semnet.concordance(texts, "Library", normalize="lemma", context=20, quiet=True)
    assert rows(found, "document", "left", "match", "right") == [
        ("2", "“", "Libraries", ",” she said, “lend"),
        ("2", "“lend books.” No", "library", "sells them."),
    ]


@pytest.mark.parametrize(
    ("text", "word", "match"),
    [
        ("The Working class works.", "working class", "Working class"),
        ("數字人文研究興起。", "数字人文", "數字人文"),
    ],
)
def test_a_phrase_is_found_like_a_word(text, word, match):
    assert list(semnet.concordance([text], word, quiet=True)["match"]) == [match]


def test_an_absent_word_gives_no_rows_and_says_why(capsys):
    assert semnet.concordance(["Some text."], "absent").empty
    assert "no such term" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{}, {"window": "paragraph"}, {"ordered": True}])
def test_the_evidence_of_an_edge_marks_its_two_words(options):
    texts = as_texts(random_corpus(9, documents=30))
    options = {**PLAIN, **options, "measure": "count", "resamples": 0}
    graph = semnet.build(texts, **options).graph
    seen = []
    for batch_size in (200, 10**6):
        study = study_of("build", texts, {**options, "batch_size": batch_size})
        origins = pd.DataFrame({"document": []})
        seen.append(gather_evidence(study.terms, graph, [], Window.of(study.options), origins))
    assert seen[0] == seen[1]
    of_nodes, of_edges = seen[0]
    assert {pair: own.total for pair, own in of_edges.items()} == {
        (a, b): count for a, b, count in rows(graph.edges, "source", "target", "count")
    }
    for found, room in ((of_nodes.values(), 1000), (of_edges.values(), 3000)):
        totals = [own.total for own in found]
        fitting = [cap for cap in range(room) if sum(min(cap, n) for n in totals) <= room]
        assert [len(own.passages) for own in found] == [min(n, max(5, *fitting)) for n in totals]
    for words, evidence in [*of_edges.items(), *(((word,), own) for word, own in of_nodes.items())]:
        for passage in evidence.passages:
            assert sorted(passage.text[a:b].lower() for a, b in passage.marks) == sorted(words)
            for part in passage.text.split("…"):
                assert part.strip() in " ".join(texts[int(passage.document) - 1].split())
