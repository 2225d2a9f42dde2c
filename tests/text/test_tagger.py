import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest

from semnet.options.values import TAG_NAMES
from semnet.text.languages import get_language
from semnet.text.tagger.features import Lexicon
from semnet.text.tagger.model import LONGEST_PIECE, STATES, Tagger, arrange, best_tags
from tools.tagger import crf, scoring
from tools.tagger.recipes import RECIPES
from tools.tagger.treebank import Word, as_arrays, read_treebank
from tools.tagger.written import read_sections


def tag(code, *sentences):
    words = [[Word(form, "X") for form in sentence.split()] for sentence in sentences]
    return [TAG_NAMES[number] for number in get_language(code).tag(*as_arrays(words))]


def tags_by_word(code, sentence):
    return dict(zip(sentence.split(), tag(code, sentence), strict=True))


def path_score(scores, transitions, path):
    moves = sum(int(transitions[a, b]) for a, b in itertools.pairwise(path))
    return moves + sum(int(scores[place, state]) for place, state in enumerate(path))


@pytest.mark.parametrize("spread", [100, 8000])
def test_viterbi_finds_the_best_of_all_paths(spread):
    generator = np.random.default_rng(spread)
    lengths = [3, 1, 2, 3, 1, 3, 2]
    starts = np.array([place == 0 for length in lengths for place in range(length)])
    scores = generator.integers(-spread, spread, (len(starts), STATES), np.int16)
    transitions = generator.integers(-127, 128, (STATES, STATES), np.int16)
    steps = arrange(starts)
    tags = best_tags(scores[steps.order], transitions, steps)
    for sentence in np.split(np.arange(len(starts)), np.cumsum(lengths)[:-1]):
        paths = itertools.product(range(STATES), repeat=len(sentence))
        best = max(path_score(scores[sentence], transitions, path) for path in paths)
        assert path_score(scores[sentence], transitions, tags[sentence]) == best


def test_a_huge_sentence_takes_a_bounded_number_of_steps():
    steps = arrange(np.arange(100_000) == 0)
    assert len(steps.bounds) == LONGEST_PIECE + 1
    assert np.array_equal(np.sort(steps.order), np.arange(100_000))
    assert tag("en", "the old man opened a door and " * 300) == (
        ["DET", "ADJ", "NOUN", "VERB", "DET", "NOUN", "CCONJ"] * 300
    )


@pytest.mark.parametrize("code", ["en", "es", "fa"])
def test_tags_depend_on_neither_batch_nor_thread(code):
    generator = random.Random(1)
    words = "the The US study Study la casa کتاب خوب 3.5 , . “ : well-known O'Neil's x 😀".split()
    sentences = [
        " ".join(generator.choices(words, k=generator.choice([1, 2, 5, 20, 300])))
        for _ in range(24)
    ]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda sentence: tag(code, sentence), sentences))
    assert tag(code, *sentences) == list(itertools.chain(*alone))
    assert tag(code, *reversed(sentences)) == list(itertools.chain(*reversed(alone)))


@pytest.mark.parametrize("code", ["en", "es", "fa", "zh", "fr", "it"])
def test_empty_input_unused_forms_and_tokens_without_letters(code):
    language = get_language(code)
    nothing = np.empty(0, np.int32), np.empty(0, bool)
    assert len(language.tag(pa.array([], pa.string()), *nothing)) == 0
    forms = pa.array(["", "unused", "1,000", "$", "“", "۱۲", "%", "؟"])
    tags = language.tag(forms, np.arange(2, 8, dtype=np.int32), np.arange(6) == 0)
    assert tags.dtype == np.uint8
    assert [TAG_NAMES[number] for number in tags] == "NUM SYM PUNCT NUM SYM PUNCT".split()


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        (
            "en",
            "Gregor's sister didn't open the well-known door .",
            "PROPN NOUN AUX VERB DET ADJ NOUN PUNCT",
        ),
        (
            "en",
            "They research the topic , and the research helps .",
            "PRON VERB DET NOUN PUNCT CCONJ DET NOUN VERB PUNCT",
        ),
        (
            "es",
            "La niña del pueblo compró libros antiguos en Madrid .",
            "DET NOUN ADP NOUN VERB NOUN ADJ ADP PROPN PUNCT",
        ),
        (
            "fa",
            "دانشجویان کتاب‌های جدید را از کتابخانه گرفتند .",
            "NOUN NOUN ADJ PART ADP NOUN VERB PUNCT",
        ),
    ],
)
def test_plain_sentences(code, sentence, expected):
    assert tag(code, sentence) == expected.split()


@pytest.mark.parametrize("term", ["machine learning", "data mining", "information processing"])
@pytest.mark.parametrize(
    "frame",
    [
        "Hospitals have adopted {} in many wards .",
        "Why does {} matter ?",
        "We compare {} and statistics .",
    ],
)
def test_research_terms_are_nouns(term, frame):
    tags = tags_by_word("en", frame.format(term))
    assert [tags[word] for word in term.split()] == ["NOUN", "NOUN"]


def test_most_terms_absent_from_training_are_nouns_too():
    terms = """price hedging|text chunking|image cropping|gene splicing|land zoning
    |data masking|steel forging|crowd sourcing|signal damping|energy metering|drug labelling"""
    unseen = [term.split() for term in terms.split("|")]
    taught = " ".join(read_sections("en_terms.txt")["terms"])
    tags = [
        tags_by_word("en", f"We evaluate {first} {last} on two tasks .")[last]
        for first, last in unseen
    ]
    assert not any(last in taught for _, last in unseen)
    assert tags.count("NOUN") >= 0.8 * len(tags)


def test_participles_stay_verbs():
    assert tags_by_word("en", "The children are learning French .")["learning"] == "VERB"
    assert tags_by_word("en", "He saw a man carrying a box .")["carrying"] == "VERB"


@pytest.mark.parametrize("recase", [str.title, str.upper])
def test_headlines_are_folded(recase):
    headline = "public libraries improve the health of rural communities"
    assert tag("en", recase(headline)) == "ADJ NOUN VERB DET NOUN ADP ADJ NOUN".split()


def test_the_tag_tells_a_plural_acronym_from_one_that_ends_in_s():
    tags = tags_by_word("en", "We use LLMs and a GIS to map AIDS .")
    assert [tags[word] for word in ("LLMs", "GIS", "AIDS")] == ["NOUN", "PROPN", "PROPN"]


def test_training_learns_context_and_survives_a_file(tmp_path):
    def sentence(text):
        return [Word(*token.split("/")) for token in text.split()]

    sentences = [sentence("a/DET fish/NOUN ./PUNCT"), sentence("we/PRON fish/VERB ./PUNCT")]
    lexicon = Lexicon(pa.array(["fish"]), np.array([50], np.uint8), np.ones((2, 2), np.uint8))
    for name in ("first.npz", "second.npz"):
        crf.train(sentences * 20, [], lexicon, crf.Settings(batch=4)).save(tmp_path / name)
    assert (tmp_path / "first.npz").read_bytes() == (tmp_path / "second.npz").read_bytes()
    tagger = Tagger.load(tmp_path / "first.npz")
    assert scoring.tag_accuracy(tagger.tag, sentences, coarse=False) == 1


def test_treebank_tokens_can_be_made_like_ours(tmp_path):
    rows = """1 Dr. PROPN 2 compound _|2-3 Li's _ _ _ _|2 Li PROPN 7 nmod _|3 's PART 2 case _
    |4 well ADV 6 advmod SpaceAfter=No|5 - PUNCT 6 punct SpaceAfter=No|6 known VERB 7 amod _
    |7 book NOUN 0 root _|8 -- PUNCT 7 punct _"""
    lines = [
        "\t".join([number, form, form, upos, "_", "_", head, relation, "_", misc])
        for number, form, upos, head, relation, misc in map(str.split, rows.split("|"))
    ]
    (tmp_path / "tiny.conllu").write_text("\n".join(["# text", *lines, ""]), encoding="utf-8")
    assert len(read_treebank(tmp_path, "tiny")[0]) == 8
    (words,) = read_treebank(tmp_path, "tiny", whole_words=True)
    assert " ".join(f"{word.form}/{word.tag}" for word in words) == (
        "Dr/PROPN ./PUNCT Li's/PROPN well-known/ADJ book/NOUN -/PUNCT -/PUNCT"
    )


@pytest.mark.parametrize("whole_words", [False, True])
@pytest.mark.parametrize(("code", "target"), [("en", 0.95), ("es", 0.94), ("fa", 0.93)])
def test_accuracy_on_the_test_split(shared, code, target, whole_words):
    recipe = RECIPES[code]
    assert recipe.test not in recipe.main + recipe.further
    sentences = read_treebank(shared / "data" / "treebanks", recipe.test, whole_words=whole_words)
    assert scoring.tag_accuracy(get_language(code).tag, sentences) >= target
