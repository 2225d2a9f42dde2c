"""What each language's tagger is trained on."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from semnet.text.tagger.model import Tagger
from tools.tagger.crf import Settings, train
from tools.tagger.profiles import build_lexicon
from tools.tagger.treebank import Sentence, read_treebank
from tools.tagger.written import framed_terms

FRAME_COPIES = 80


@dataclass(frozen=True)
class Recipe:
    main: tuple[str, ...]  # these set the conventions
    test: str
    further: tuple[str, ...] = ()
    renamed: dict[str, str] = field(default_factory=dict)  # tags of `further` that `main` lacks
    main_copies: int = 1
    settings: Settings = field(default_factory=Settings)


RECIPES = {
    "en": Recipe(("en_ewt-ud-train", "en_ewt-ud-dev"), "en_ewt-ud-test"),
    "es": Recipe(("es_gsd-ud-dev",), "es_gsd-ud-test", ("es_pud-extra-train",)),
    "fa": Recipe(
        ("fa_seraji-ud-dev",),
        "fa_seraji-ud-test",
        ("fa_perdt-ud-dev",),
        renamed={"PROPN": "NOUN"},
        main_copies=3,
    ),
    "fr": Recipe(("fr_gsd-ud-dev",), "fr_gsd-ud-test", ("fr_pud-extra-train",)),
    "de": Recipe(("de_gsd-ud-dev",), "de_gsd-ud-test", ("de_pud-extra-train",), main_copies=2),
    "pt": Recipe(("pt_bosque-ud-dev",), "pt_bosque-ud-test", ("pt_pud-extra-train",)),
    "ru": Recipe(("ru_gsd-ud-dev",), "ru_gsd-ud-test", ("ru_pud-extra-train",), main_copies=2),
}


def fit(code: str, folder: Path, *, hold_out: bool = False) -> tuple[Tagger, list[Sentence]]:
    """The tagger and, with `hold_out`, the unused last third of the last main file."""
    recipe = RECIPES[code]
    main: list[Sentence] = []
    further: list[Sentence] = []
    held_out: list[Sentence] = []
    for whole_words in (False, True):
        for name in recipe.main:
            sentences = read_treebank(folder, name, whole_words=whole_words)
            if hold_out and name == recipe.main[-1]:
                kept = len(sentences) * 2 // 3
                sentences, held_out = sentences[:kept], sentences[kept:]
            main += sentences
        for name in recipe.further:
            for words in read_treebank(folder, name, whole_words=whole_words):
                further.append([replace(w, tag=recipe.renamed.get(w.tag, w.tag)) for w in words])
    written = framed_terms(code, FRAME_COPIES)
    main = main * recipe.main_copies + written + _headlines(main[::20] + written[::3])
    return train(main, further, build_lexicon(code), recipe.settings), held_out


def _headlines(sentences: list[Sentence]) -> list[Sentence]:
    """Copies in Title Case, from which the tagger learns that a folded capital says little."""
    return [
        [replace(word, form=word.form[0].upper() + word.form[1:]) for word in words]
        for words in sentences
    ]
