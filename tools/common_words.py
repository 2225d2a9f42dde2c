"""Rebuild the table of common words from wordfreq: python -m tools.common_words"""

import re

import numpy as np
import wordfreq

from semnet.text.folding import lower_all
from semnet.text.languages.other import FLOOR, PATH
from semnet.text.scripts import scripts
from semnet.text.strings import strings

LISTED = 170
_ISO_CODES = {"fil": "tl", "nb": "no", "sh": "hr"}


def frequencies(code: str) -> dict[str, float]:
    """Commonest first, in the spelling by which languages are told apart."""
    table = wordfreq.get_frequency_dict(code, "small")
    # wordfreq folds letter case further than str.lower does.
    spellings = lower_all([re.sub("σ$", "ς", word) for word in table])
    found: dict[str, float] = {}
    for word, frequency in zip(spellings, table.values(), strict=True):
        found.setdefault(word, frequency)
    return found


def main() -> None:
    codes = sorted(set(wordfreq.available_languages("small")) - {"ja", "ko", "zh"})
    tables = [frequencies(code) for code in codes]
    lists = [[word for word in table if not word.isdigit()][:LISTED] for table in tables]
    words = sorted({word for listed in lists for word in listed})
    zipf = np.log10([[table.get(word, 1e-9) for table in tables] for word in words]) + 9
    script = scripts(strings([listed[0] for listed in lists]))
    commonness = (np.rint(10 * zipf) - FLOOR).clip(0) * (scripts(strings(words))[:, None] == script)
    np.savez_compressed(
        PATH,
        codes=[_ISO_CODES.get(code, code) for code in codes],
        words=words,
        commonness=commonness.astype(np.uint8),
        commonest=np.searchsorted(words, lists).astype(np.int16),
    )


if __name__ == "__main__":
    main()
