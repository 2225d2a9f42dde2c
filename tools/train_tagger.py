"""Train the part-of-speech taggers from Universal Dependencies treebanks, or measure them.

python -m tools.train_tagger train TREEBANKS [--languages en es ...]
python -m tools.train_tagger held-out TREEBANKS
python -m tools.train_tagger test TREEBANKS
"""

import argparse
from pathlib import Path

from semnet.text.languages import get_language
from semnet.text.tagger.model import MODELS
from tools.tagger import scoring
from tools.tagger.recipes import RECIPES, fit
from tools.tagger.treebank import read_treebank

CHINESE_TESTS = ("zh_gsd-ud-test", "zh_gsdsimp-ud-test")


def report_test(code: str, folder: Path) -> None:
    if code == "zh":
        for name in CHINESE_TESTS:
            scores = scoring.chinese_scores(read_treebank(folder, name))
            print(name, *(f"{key} {value:.1%}" for key, value in scores.items()), sep="  ")
        return
    language, name = get_language(code), RECIPES[code].test
    if not any(folder.glob(f"{name}.conllu*")):
        print(f"{name} is not in {folder}")
        return
    split, whole = read_treebank(folder, name), read_treebank(folder, name, whole_words=True)
    scores = {
        "five classes": scoring.tag_accuracy(language.tag, split),
        "in semnet's tokens": scoring.tag_accuracy(language.tag, whole),
        "all tags": scoring.tag_accuracy(language.tag, split, coarse=False),
        **{
            f"{t} lemmas": scoring.lemma_accuracy(language, split, t)
            for t in ("NOUN", "ADJ", "VERB")
        },
    }
    print(name, *(f"{key} {value:.1%}" for key, value in scores.items()), sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["train", "held-out", "test"])
    parser.add_argument("treebanks", type=Path, help="folder of .conllu or .conllu.gz files")
    parser.add_argument(
        "--languages", nargs="+", choices=[*RECIPES, "zh"], default=[*RECIPES, "zh"]
    )
    parser.add_argument("--models", type=Path, default=MODELS, help="where `train` writes")
    arguments = parser.parse_args()
    for code in arguments.languages:
        if arguments.action == "test":
            report_test(code, arguments.treebanks)
        elif code in RECIPES:
            tagger, held_out = fit(code, arguments.treebanks, hold_out=arguments.action != "train")
            if held_out:
                print(f"{code}: {scoring.tag_accuracy(tagger.tag, held_out):.2%} held out")
            else:
                tagger.save(arguments.models / f"{code}.npz")
                print(f"{code}: trained")


if __name__ == "__main__":
    main()
