import random

import numpy as np
import pytest

from semnet.text.hashes import HashIndex, hash_letters
from semnet.text.strings import strings


def random_words(seed, count):
    generator = random.Random(seed)
    return ["".join(generator.choices("ab-é书 ", k=generator.randrange(6))) for _ in range(count)]


@pytest.mark.parametrize("hyphens_count", [True, False])
def test_hashes_are_equal_just_where_the_letters_are(hyphens_count):
    words = random_words(0, 2000)
    letters = [word.replace(" ", "").replace("-", "-" * hyphens_count) for word in words]
    hashes = hash_letters(strings(words), hyphens_count)[0].tolist()
    assert len({*zip(letters, hashes, strict=True)}) == len({*letters}) == len({*hashes})


def test_the_hash_of_two_words_follows_from_theirs():
    first, second = random_words(1, 300), random_words(2, 300)
    hashes, shifts = hash_letters(strings(second))
    joined = hash_letters(strings([a + b for a, b in zip(first, second, strict=True)]))[0]
    assert (hash_letters(strings(first))[0] * shifts + hashes == joined).all()


@pytest.mark.parametrize("size", [0, 1, 500])
def test_the_index_finds_what_a_dictionary_does(size):
    generator = np.random.default_rng(size)
    listed = np.unique(generator.integers(-(2**63), 2**63, size))
    asked = generator.permutation(np.append(listed, generator.integers(-(2**63), 2**63, 5000)))
    row = {value: at for at, value in enumerate(listed.tolist())}
    wanted = [(at, row[value]) for at, value in enumerate(asked.tolist()) if value in row]
    assert list(zip(*HashIndex(listed).find(asked), strict=True)) == wanted
