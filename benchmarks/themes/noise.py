"""How often a corpus without themes is said to have a solid one.

    python benchmarks/themes/noise.py DATA [--corpora 100] [--meaning NAME]

Each has 60 to 300 documents, made in one of three ways from a labelled set in DATA.
"""

import argparse
from itertools import cycle, islice, pairwise, product
from pathlib import Path

import numpy as np
import pandas as pd
import rjieba

import semnet

SETS = (
    "themes/questions themes/keywords_en themes/headlines themes/keywords_zh themes/requests "
    "themes_by_language/sentences_es themes_by_language/sentences_fa "
    "themes_by_language/sentences_zh"
).split()
Documents = list[list[str]]


def dealt_out(documents: Documents, draw: np.random.Generator) -> Documents:
    """The same words, in documents of the same lengths."""
    words = draw.permutation([word for document in documents for word in document]).tolist()
    ends = np.cumsum([0, *map(len, documents)])
    return [words[start:end] for start, end in pairwise(ends)]


def few_words(documents: Documents, draw: np.random.Generator) -> Documents:
    """Three to six of 40 words, all equally likely."""
    words = draw.choice(sorted({word for one in documents for word in one}), 40, replace=False)
    return [draw.choice(words, draw.integers(3, 7), replace=False).tolist() for _ in documents]


def uneven_lengths(documents: Documents, draw: np.random.Generator) -> Documents:
    """From 3 to 60 words, each drawn by its frequency."""
    words = np.array([word for document in documents for word in document])
    return [draw.choice(words, int(3 * 20 ** draw.random())).tolist() for _ in documents]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpora", type=int, default=100)
    parser.add_argument("--meaning", default="builtin")
    arguments = parser.parse_args()
    sets = {name: pd.read_csv(arguments.data / f"{name}.csv.gz", dtype=str) for name in SETS}
    kinds, rows = cycle(product((dealt_out, few_words, uneven_lengths), SETS)), []
    for seed, (way, name) in enumerate(islice(kinds, arguments.corpora)):
        draw = np.random.default_rng(seed)
        texts = sets[name].iloc[:, 1].dropna().sample(draw.integers(60, 301), random_state=seed)
        separator = "; " if texts.name == "keywords" else " "
        is_uncut = name.endswith("sentences_zh")
        documents = [rjieba.cut(text) if is_uncut else text.split(separator) for text in texts]
        corpus = pd.DataFrame({texts.name: map(separator.join, way(documents, draw))})
        options = {
            "meaning": arguments.meaning,
            "resamples": 20,
            "min_count": 1,
            "measure": "count",
        }
        verdicts = set(semnet.build(corpus, quiet=True, **options).communities["verdict"])
        rows.append((way.__name__, "solid" in verdicts, "tentative" in verdicts))
        print(seed, name, *rows[-1], flush=True)
    table = pd.DataFrame(rows, columns=["kind", "solid", "tentative"]).assign(corpora=1)
    print(table.groupby("kind").sum().to_string())


if __name__ == "__main__":
    main()
