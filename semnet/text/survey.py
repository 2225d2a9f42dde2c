"""What has to be known of a whole corpus before any batch of it is cut."""

from dataclasses import replace
from itertools import islice

import numpy as np

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.readers import Corpus
from semnet.text.detection import Detector, MainLanguages
from semnet.text.languages import WITH_EXTRAS, get_language
from semnet.text.languages.other import UncutLanguage
from semnet.text.running_text import lay_out
from semnet.text.scanner import boundaries, scan
from semnet.text.settings import TextSettings

MOST_UNCUT = 0.1
"""A language whose words can't be found stops the run from this share of the corpus on."""


def survey(corpus: Corpus, settings: TextSettings) -> TextSettings:
    """The settings with the corpus's main languages. Refuses one that can't be cut."""
    text, piece_starts = lay_out(corpus.sample())
    found = scan(text)
    detector = Detector(found.forms, found.spellings[1], found.form[found.words])
    first_words = found.words_before(piece_starts)
    named = settings.options.language
    main = detector.main_languages(first_words) if named == "auto" else MainLanguages.named(named)
    languages = detector.languages(first_words, boundaries(found), main)
    sizes = np.bincount(languages.of_word, detector.size[detector.form], len(languages.codes))
    shares = dict(zip(languages.codes, (sizes / max(sizes.sum(), 1)).tolist(), strict=True))
    keeps_all = settings.in_lists or settings.options.keep_references or _has_tokens(corpus)
    settings = replace(settings, main=main, drops_boilerplate=not keeps_all)
    if settings.in_lists or settings.options.token_pattern:
        return settings
    uncut = [code for code in shares if isinstance(get_language(code), UncutLanguage)]
    commonest_uncut = max(uncut, key=shares.__getitem__, default=None)
    if commonest_uncut and shares[commonest_uncut] >= MOST_UNCUT and not _has_tokens(corpus):
        language = get_language(commonest_uncut)
        facts = {"language": language, "share": shares[commonest_uncut]}
        if commonest_uncut in WITH_EXTRAS:
            raise SemnetError(
                say(
                    "About {share:.0%} of the text is {language.name}, whose words semnet finds "
                    'with an extra. Install it with: pip install "semnet-builder[{language.code}]"',
                    **facts,
                )
            )
        raise SemnetError(
            say(
                "About {share:.0%} of the text is {language.name}, which semnet can't cut into "
                "words. Put spaces between the words with another tool, then add "
                '{--token-pattern:"\\S+"}.',
                **facts,
            )
        )
    may_find = settings.options.tokenizer == "default" and any(map(shares.get, ("zh", "fa")))
    return replace(
        settings,
        may_find_words=may_find and not _has_tokens(corpus),
        extras=tuple(code for code in WITH_EXTRAS if get_language(code).has_tagger),
    )


def _has_tokens(corpus: Corpus) -> bool:
    """Whether the caller has cut the texts already."""
    return not corpus.inputs and any(
        one.tokens is not None for one in islice(corpus.documents(), 1)
    )
