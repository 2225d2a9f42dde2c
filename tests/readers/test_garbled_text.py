"""Text is read as it was written, whichever program has garbled it."""

import pandas as pd
import pytest
from made_files import saved_as

import semnet


def garbled(text, encoding="cp1252"):
    return text.encode().decode(encoding)


def test_one_stray_byte_garbles_no_word(inputs, texts):
    [text] = texts(inputs / "stray.txt")
    assert "niño" in text and "Ã" not in text


def test_chinese_after_an_english_start(inputs, texts):
    assert "图书馆" in texts(inputs / "gbk_late.csv")[-1]


def test_a_record_that_was_encoded_twice(inputs, keywords):
    assert keywords(inputs / "double_encoded.csv") == [("educación", "niño")] * 2


@pytest.mark.parametrize("kind", ["txt", "docx"])
@pytest.mark.parametrize("lines", [False, True])
def test_running_text(write, texts, kind, lines):
    path = write(f"a.{kind}", saved_as(kind, garbled("El niño lee.") + "\n\nLa señora también."))
    assert " ".join(texts(path, lines=lines)).split() == "El niño lee. La señora también.".split()


def test_python_values_and_the_names_of_columns(read, texts):
    assert texts([garbled("niño", "mac-roman")]) == ["niño"]
    [record] = read(pd.DataFrame({garbled("año"): ["2020"], "text": [garbled("el niño lee")]}))
    assert (record.fields["year"], record.text) == ("2020", "el niño lee")


def test_a_word_list(write):
    stopwords = write("stop.txt", garbled("señora\n"))
    words = semnet.tokens(["La señora lee libros."], stopwords=stopwords, language="es", quiet=True)
    assert "señora" not in set(words[words["kept"]]["token"])


@pytest.mark.parametrize(
    "sound", ["A long stretch of plain English. " * 3, "图书馆的建设，与管理" * 3]
)
def test_a_long_line_is_mended_in_each_garbled_spot(texts, sound):
    spots = ["El niño", "it’s", "café"]
    line = f" {sound} ".join(["", *spots, ""])
    assert texts([f" {sound} ".join(["", *map(garbled, spots), ""]), line]) == [line, line]
