import random

import pytest

from semnet.errors import SemnetError
from semnet.readers.texts.pieces import REACH, quotations


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ('"Go," he said, "and\nstay there."', ["Go,", "and\nstay there."]),
        ("She said “it’s the ‘best’ one” and left.", ["it’s the ‘best’ one"]),
        ("Dijo «hola» y „ja“ y »nein«.", ["hola", "ja", "nein"]),
        ('他说：「去『北京』吧。」又说“好”，再说"行"。', ["去『北京』吧。", "好", "行"]),
        ("曰：“可为英雄？“操笑曰：“非也。”", ["可为英雄？", "非也。"]),
        ("او گفت: «کتاب خوب است» و رفت.", ["کتاب خوب است"]),
        ('"One.\n\n"Two.\n\n"Three." Told. "Four."', ["One.", "Two.", "Three.", "Four."]),
        ("“One.\n\n“Two.” Told.", ["One.", "Two."]),
        ("«Uno.\n\n»Dos.» Dicho.", ["Uno.", "Dos."]),
        ("“One.\n\nTwo.” Told.", ["One.", "Two."]),
        ('"Never closed.\n\nTold. "Next."', ["Never closed.", "Next."]),
        ('A 12" record. "Buy the 7" one," he said.', ['Buy the 7" one,']),
        ('"I am 12" he said, "or 13".', ["I am 12", "or 13"]),
        ("'It's the boys' toy,' she said. 'Tis the '90s, isn't it?", ["It's the boys' toy,"]),
        ("‘Don’t,’ he said of the ‘old ways’ then.", ["Don’t,", "old ways"]),
        ("The dogs' bowls and Ann's rock 'n' roll.", []),
    ],
)
def test_quotations(text, speech):
    assert "".join(quotations([text])) == "\n\n".join(speech)


def test_planted_speech_is_found_across_pieces():
    rng = random.Random(1)
    speech = [f"it's number\n{number} now" for number in range(4000)]
    marks = ['""', "“”", "«»", "「」", "‘’"]
    text = "".join(
        "He didn't wait. {}{}{}{}".format(pair[0], words, pair[1], rng.choice([" ", "\n\n"]))
        for words, pair in zip(speech, rng.choices(marks, k=len(speech)), strict=True)
    )
    for step in (977, REACH + 1, len(text)):
        pieces = [text[at : at + step] for at in range(0, len(text), step)]
        assert "".join(quotations(pieces)).split("\n\n") == speech


def test_a_stray_mark_takes_no_more_than_its_line_of_prose():
    line = "word " * 60
    assert "".join(quotations([f"«{line}\n" + f"{line}\n" * 500])) == line.strip()


def test_the_option_holds_for_every_source(write, texts, corpus):
    assert texts(['He said "yes".', "None."], quoted=True) == ["yes", ""]
    assert texts(write("a.txt", 'A "b".\nC "d".\n'), quoted=True, lines=True) == ["b", "d"]
    assert texts(write("a.csv", "text,keywords\nHe said “yes”.,a\n"), quoted=True) == ["yes"]
    with pytest.raises(SemnetError, match="--quoted"):
        corpus(["No speech."], quoted=True)


def test_the_metamorphosis(shared, texts):
    path = shared / "data" / "texts" / "en_metamorphosis.txt"
    # Its marks are all straight and all paired, so every second stretch is speech.
    expected = [speech.strip() for speech in path.read_text("utf-8").split('"')[1::2]]
    assert texts(path, quoted=True) == ["\n\n".join(expected)]
