"""French, German, Portuguese and Russian."""

import numpy as np
import pytest

import semnet
from semnet.text.headings import phrase_heading, with_capitals
from semnet.text.languages import get_language, resources
from semnet.text.tokens import TAG
from tools.tagger import scoring
from tools.tagger.recipes import RECIPES, fit
from tools.tagger.treebank import read_treebank

TEXTS = {
    "fr": [
        "L’intelligence artificielle transforme les bibliothèques publiques, dit-il.",
        "Une bibliothèque publique prête des journaux et défend les droits de l'homme.",
        "Les bibliothèques publiques achètent des journaux sur les droits de l'homme.",
    ],
    "de": [
        "Der Einsatz der künstlichen Intelligenz verändert die öffentlichen Bibliotheken.",
        "In einer öffentlichen Bibliothek lesen wir den Kindern aus Büchern vor.",
        "Mit neuronalen Netzen und dem Training des neuronalen Netzes helfen wir den Kindern.",
    ],
    "pt": [
        "A inteligência artificial transforma as bibliotecas públicas das regiões.",
        "Uma biblioteca pública empresta jornais e defende os direitos humanos.",
        "As bibliotecas públicas compram jornais sobre os direitos humanos.",
    ],
    "ru": [
        "Мы говорили о научных библиотеках и о правах человека в Москве.",
        "В научной библиотеке студенты управляют нейронными сетями с помощью Python.",
        "Он пишет о нейронной сети и спорит со студентами о правах человека.",
    ],
}
LABELS = {
    "fr": {"bibliothèque publique", "journal", "droits de l'homme"},
    "de": {"öffentliche Bibliothek", "neuronales Netz", "Kind", "Buch"},
    "pt": {"biblioteca pública", "jornal", "direitos humanos", "região"},
    "ru": {"научная библиотека", "нейронная сеть", "права человека", "студент", "Москва", "Python"},
}
VERBS = {"transformer", "dit-il", "verändern", "helfen", "comprar", "говорить", "писать"}


def labels(texts, **options):
    return set(semnet.build(texts, min_count=1, **options).frequencies["label"])


@pytest.mark.parametrize("code", TEXTS)
def test_nodes_are_nouns_and_phrases_in_dictionary_form(code):
    found = labels(TEXTS[code], phrases=True)
    assert found >= LABELS[code]
    assert found.isdisjoint(VERBS | get_language(code).stopwords)
    assert labels(TEXTS[code][::-1], phrases=True, batch_size=100) == found


def test_words_as_written_keep_their_spelling():
    assert "Kindern" in labels(TEXTS["de"], normalize="lower")


def test_english_beside_german_keeps_its_commonest_spelling():
    english = "The children of the town have found that there are libraries with good books."
    assert labels([*TEXTS["de"], english]) >= {"Kind", "libraries"}


@pytest.mark.parametrize(
    ("code", "phrase", "word"),
    [("de", "neuronales Netz", "Netz"), ("ru", "нейронная сеть", "сеть")],
)
def test_a_list_finds_a_phrase_in_every_case(code, phrase, word):
    assert word in labels(TEXTS[code], phrases=False)
    assert word not in labels(TEXTS[code], phrases=False, exclude=[phrase])


def test_an_abbreviation_is_labelled_in_the_nominative():
    texts = ["Wir prüfen den Einsatz der künstlichen Intelligenz (KI), denn die KI ist nicht alt."]
    assert "künstliche Intelligenz" in labels(texts, language="de")


@pytest.mark.parametrize(
    ("code", "tag", "pairs"),
    [
        ("fr", "NOUN", "travaux>travail yeux>œil été pays cours étudiantes>étudiante prix"),
        ("fr", "ADJ", "sociaux>social publiques>public nouvelle>nouveau droite>droit sale rapide"),
        ("fr", "VERB", "porte>porter mise>mettre étaient>être écrit>écrire"),
        (
            "de",
            "NOUN",
            "häusern>haus daten einflüsse>einfluss forschungsbibliotheken>forschungsbibliothek",
        ),
        ("de", "ADJ", "großen>groß hohen>hoch verwendeten>verwendet offen berliner aptitude"),
        ("de", "PROPN", "deutschlands>deutschland paris thomas"),
        ("pt", "NOUN", "ações>ação países>país papéis>papel professoras>professora homens>homem"),
        ("pt", "ADJ", "públicas>público boa>bom portuguesas>português possíveis>possível"),
        ("pt", "VERB", "trata-se>tratar fazê-lo>fazer foram>ser"),
        ("ru", "NOUN", "людей>человек сетей>сеть данных>данные учёных>ученый"),
        ("ru", "ADJ", "нейронных>нейронный мировая>мировой вооружённых>вооруженный"),
        ("ru", "PROPN", "москве>москва исландии>исландия петровым>петров"),
    ],
)
def test_base_forms(code, tag, pairs):
    words, bases = ([pair.split(">")[end] for pair in pairs.split()] for end in (0, -1))
    assert get_language(code).lemmas(words, np.full(len(words), TAG[tag], np.uint8)) == bases


@pytest.mark.parametrize(
    ("code", "spellings", "heading"),
    [
        ("de", "sozialen Medien", "soziale Medien"),
        ("de", "Europäischen Union", "Europäische Union"),
        ("de", "digitalen Wandels", "digitaler Wandel"),
        ("de", "maschinellem Lernen", "maschinelles Lernen"),
        ("de", "kleinen Kindern", "kleine Kinder"),
        ("de", "Vereinigten Staaten", "Vereinigte Staaten"),
        ("de", "virtuellen Pakets", "virtuelles Paket"),
        ("de", "Frankfurter Schule", "Frankfurter Schule"),
        ("de", "Peter Müllers", "Peter Müller"),
        ("de", "Berliner Mauer", "Berliner Mauer"),
        ("de", "Angela Merkels", "Angela Merkel"),
        ("ru", "окружающей среды", "окружающая среда"),
        ("ru", "настоящего времени", "настоящее время"),
        ("ru", "мировому рынку", "мировой рынок"),
        ("ru", "вооружённых сил", "вооружённые силы"),
        ("ru", "социальных сетях|социальной сетью", "социальная сеть"),
        ("ru", "развитием малого бизнеса", "развитие малого бизнеса"),
        ("ru", "Анной Петровой", "Анна Петрова"),
        ("ru", "Северной Каролине", "Северная Каролина"),
        ("ru", "Соединенных Штатах", "Соединенные Штаты"),
        ("fr", "réseaux sociaux|réseau social", "réseau social"),
        ("pt", "direitos humanos", "direitos humanos"),
    ],
)
def test_headings(code, spellings, heading):
    counted = [(spelling, 1) for spelling in spellings.split("|")]
    assert phrase_heading(get_language(code), counted, spellings.istitle()) == heading


def test_a_base_form_takes_the_capitals_of_the_text():
    assert with_capitals("arzt", "Ärzten") == "Arzt"
    assert with_capitals("eu-land", "EU-Ländern") == "EU-Land"
    assert with_capitals("künstliche intelligenz", "KI") == "KI"


@pytest.mark.parametrize(
    ("code", "text", "negated", "plain"),
    [
        ("fr", "La chambre n'est pas très propre, mais elle est calme.", "pas propre", "calme"),
        ("de", "Das Zimmer war nicht sehr sauber, aber es war ruhig.", "nicht sauber", "ruhig"),
        ("pt", "O quarto não é muito confortável, mas é barato.", "não confortável", "barato"),
        ("ru", "Номер был не очень чистый, но не только дешевый.", "не чистый", "дешевый"),
    ],
)
def test_negation(code, text, negated, plain):
    found = labels([text], language=code)
    assert found >= {negated, plain}
    assert negated.split()[1] not in found


def test_french_phrases_with_mise():
    texts = ["La mise en œuvre du projet est lente.", "Nous étudions la mise en œuvre de la loi."]
    assert "mise en œuvre" in labels(texts, phrases=True, language="fr")


def test_french_pronouns_are_cut_from_their_verb():
    texts = ["a-t-il", "dit-elle", "qu'est-ce", "l’été", "rendez-vous"]
    whole, starts = "".join(texts), get_language("fr").cut(texts, ()).starts.tolist()
    words = [whole[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    assert words == "a -t-il dit -elle qu' est -ce l’ été rendez-vous".split()


@pytest.mark.parametrize(
    ("code", "least"), [("fr", 0.98), ("de", 0.94), ("pt", 0.98), ("ru", 0.97)]
)
def test_noun_lemmas_against_the_treebank(shared, code, least):
    sentences = read_treebank(shared / "data" / "treebanks", RECIPES[code].main[0])
    assert scoring.lemma_accuracy(get_language(code), sentences, "NOUN") >= least


@pytest.mark.parametrize(
    ("code", "least"), [("fr", 0.94), ("de", 0.92), ("pt", 0.94), ("ru", 0.94)]
)
def test_accuracy_on_sentences_that_training_did_not_see(shared, monkeypatch, code, least):
    # The shipped model has the lexicon, which takes most of the time to make.
    monkeypatch.setattr(
        "tools.tagger.recipes.build_lexicon", lambda code: resources.tagger(code).features.lexicon
    )
    tagger, held_out = fit(code, shared / "data" / "treebanks", hold_out=True)
    assert scoring.tag_accuracy(tagger.tag, held_out) >= least
