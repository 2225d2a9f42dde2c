import random

import numpy as np
import pytest

from semnet.text import strings
from semnet.text.hashes import hash_letters


@pytest.mark.parametrize(("sought", "listed"), [(0, 2000), (50, 5000), (5000, 50)])
def test_a_string_is_found_at_its_first_place_whichever_list_is_longer(sought, listed):
    draw = random.Random(1)
    array, words = ([str(draw.randrange(3000)) for _ in range(n)] for n in (sought, listed))
    found = strings.index_in(strings.strings(array), strings.strings(words))
    assert found.tolist() == [words.index(text) if text in words else -1 for text in array]


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.int64])
def test_integers_of_any_width_come_back_as_they_went(kind):
    assert strings.integers(strings.column(np.array([5, 6, 7], kind))).tolist() == [5, 6, 7]


def test_a_slice_of_an_array_gives_only_its_own_strings():
    part = strings.strings(["one", "año", "", "书", "last"]).slice(1, 3)
    text, offsets = strings.contents(part)
    assert (text.decode(), offsets.tolist()) == ("año书", [0, 4, 4, 7])
    alone = strings.strings(part.to_pylist())
    assert hash_letters(part)[0].tolist() == hash_letters(alone)[0].tolist()
    assert strings.contents(part.slice(0, 0))[0] == b""


@pytest.mark.parametrize("sought", ["", "\n", "(（", "é书😀)"])
def test_characters_are_found_at_their_byte_offsets(sought):
    text = "".join(random.Random(2).choices("a(（）)é书乐😀\n", k=500))
    wanted = [len(text[:at].encode()) for at, one in enumerate(text) if one in sought]
    assert strings.places_of(text.encode(), sought).tolist() == wanted


def test_a_lone_surrogate_becomes_a_question_mark():
    assert strings.strings(["a\ud800b", "é"]).to_pylist() == ["a?b", "é"]
