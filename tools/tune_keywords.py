"""Fit the networks that score key phrases.

    python -m tools.tune_keywords DATA                 # writes semnet/keyphrases/scorer.npz
    python -m tools.tune_keywords DATA --folds FOLDER  # one for each fold, which it hasn't seen

DATA holds keywords/ and exports/. The held-out parts are never read. Fit again after a change to
the features, the taggers or the cutting.
"""

import argparse
from pathlib import Path

from semnet.keyphrases.scorer import WEIGHTS
from tools.keywords.examples import FOLDS, examples
from tools.keywords.fitting import fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    sets = list(examples(given.data))
    if given.folds:
        given.folds.mkdir(exist_ok=True)
        for fold in range(FOLDS):
            fit(sets, fold).save(given.folds / f"{fold}.npz")
    else:
        fit(sets).save(WEIGHTS)


if __name__ == "__main__":
    main()
