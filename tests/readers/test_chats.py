import pytest


@pytest.fixture
def messages(corpus):
    def messages(path):
        found = corpus(path)
        texts = [document.text for document in found.documents()]
        fields = (found.field_values(name) for name in ("speaker", "date"))
        return list(zip(*fields, texts, strict=True))

    return messages


def test_messages_have_a_speaker_and_a_date(inputs, corpus, messages):
    found = messages(inputs / "whatsapp.txt")
    assert [speaker for speaker, *_ in found] == ["Ann Example", "Bo Sample"] * 4
    assert found[2] == ("Ann Example", "2021-03-02", "Ferry fares rise by a tenth in June.")
    notes = " ".join(map(str, corpus(inputs / "whatsapp.txt").notes))
    assert "left out 9 lines" in notes and "with the month first" in notes


@pytest.mark.parametrize(
    "stamp",
    [
        "3/25/21, 3:05\u202fPM - ",
        "25/03/2021, 15:05 - ",
        "25/3/21 3:05 p.\xa0m. - ",
        "25.03.21, 15:05 - ",
        "25-03-2021 15:05 - ",
        "25/03/2021 à 15:05 - ",
        "2021/3/25 下午3:05 - ",
        "\u200f۲۰۲۱/۳/۲۵،\u200f ۱۵:۰۵ - ",
        "[3/25/21, 3:05:09\u202fPM] ",
        "[25.03.21, 15:05:09] ",
        "[25.3.2021 klo 15.05.09] ",
        "[2021/3/25 下午3:05:09] ",
        "[15:05, 25/03/2021] ",
    ],
)
def test_dates_as_phones_write_them(write, messages, stamp):
    lines = [
        "Ana added Li",
        'Ana changed the subject to "Garden: spring"',
        "Ana: Two things:\nsoil\n\nand seed",
        "\u202a+34 600 00 00 00\u202c: <Multimedia omitido>",
        "\u202a+34 600 00 00 00\u202c: Yes <This message was edited>",
        "Ana: This message was deleted",
        "Ana: See example.org (the map)",
        "Ana: IMG-20210325-WA0001.jpg (file attached)\nThe tank",
    ]
    assert messages(write("a.txt", "".join(f"{stamp}{line}\n" for line in lines))) == [
        ("Ana", "2021-03-25", "Two things:\nsoil\n\nand seed"),
        ("+34 600 00 00 00", "2021-03-25", "Yes"),
        ("Ana", "2021-03-25", "See example.org (the map)"),
        ("Ana", "2021-03-25", "The tank"),
    ]


def test_ios_marks_its_own_words(write, messages):
    text = (
        "[01.03.21, 10:00:00] Garten: \u200eNachrichten sind verschlüsselt.\n"
        "[01.03.21, 10:00:01] ~\u202fAna: Der Tank\n"
        "\u200e[01.03.21, 10:00:02] Li: \u200eBild weggelassen\n"
        "\u200e[13.03.21, 10:00:03] Li: Die Pumpe \u200eBild weggelassen\n"
    )
    assert messages(write("_chat.txt", text)) == [
        ("Ana", "2021-03-01", "Der Tank"),
        ("Li", "2021-03-13", "Die Pumpe"),
    ]


@pytest.mark.parametrize("line", ["INFO: started", "We dug the garden."])
def test_a_log_or_a_diary_is_no_chat(write, texts, line):
    text = f"2021-03-01 10:00 - {line}\n" * 3
    assert texts(write("a.txt", text)) == [text]
