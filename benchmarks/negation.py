"""Precision and recall of negation against the marks of Universal Dependencies treebanks.

    python benchmarks/negation.py TREEBANKS [NAME ...]

semnet cuts and tags each sentence's own text. A word is negated in a treebank if it is marked
Polarity=Neg, or if an adverb, particle or auxiliary that is so marked depends on it. Recall is over
such adjectives and verbs, but for those on the stop list, which are never counted.
"""

import argparse
import gzip
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import semnet
from semnet.text.languages import get_language

NAMES = (
    "en_ewt-ud-test",
    "es_gsd-ud-test",
    "fa_seraji-ud-test",
    "fa_perdt-ud-dev",
    "zh_gsdsimp-ud-test",
    "fr_gsd-ud-dev",
    "de_gsd-ud-dev",
    "pt_bosque-ud-dev",
    "ru_gsd-ud-dev",
)


def sentences(path: Path, stopwords: frozenset[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each one's text, its negated words, and those of them that are to be found."""
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        marked = [row for row in rows if re.search("(Polarity|PronType)=Neg", row[5])]
        places = {row[6] for row in marked if re.match("advmod|aux|cop|cc|compound", row[7])}
        places |= {row[0] for row in marked if row[3] in ("VERB", "AUX", "ADJ")}
        # The noun or adjective of a Persian compound verb depends on the light verb.
        places |= {row[0] for row in rows if row[7] == "compound:lvc" and row[6] in places}
        negated = [row for row in rows if row[0] in places]
        wanted = [
            row[1]
            for row in negated
            if row[3] in ("ADJ", "VERB") and not {row[1].lower(), row[2]} & stopwords
        ]
        yield block.split("# text = ")[1].split("\n")[0], [row[1] for row in negated], wanted


def scores(path: Path) -> str:
    code = path.name[:2]
    texts, negated, wanted = zip(*sentences(path, get_language(code).stopwords), strict=True)
    frame = pd.DataFrame({"id": range(len(texts)), "text": texts})
    corpus = semnet.read(frame, id_field="id", keep_duplicates=True, quiet=True)
    after, before = (
        semnet.tokens(corpus, language=code, negation=negation, merge="basic", top=0, quiet=True)
        for negation in (True, False)
    )
    keys = ["document", "token", "term"]
    new = after[~pd.MultiIndex.from_frame(after[keys]).isin(pd.MultiIndex.from_frame(before[keys]))]
    found: list[list[str]] = [[] for _ in texts]
    for document, token in zip(new["document"], new["token"], strict=True):
        found[int(document)].append(token)

    right = [
        any(word in token for word in words)
        for tokens, words in zip(found, negated, strict=True)
        for token in tokens
    ]
    recalled = [
        any(word in token for token in tokens)
        for tokens, words in zip(found, wanted, strict=True)
        for word in words
    ]
    return "  ".join(
        f"{name} {sum(hits) / max(len(hits), 1):.0%} of {len(hits)}"
        for name, hits in (("precision", right), ("recall", recalled))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("names", nargs="*", default=NAMES)
    arguments = parser.parse_args()
    for name in arguments.names:
        print(name, scores(arguments.treebanks / f"{name}.conllu.gz"))


if __name__ == "__main__":
    main()
