"""Cut a batch of running text into words, and tag them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semnet.readers.document import Document
from semnet.refusals import Refusal
from semnet.text import strings, tokenizers
from semnet.text.cleaning import clean
from semnet.text.cutting import UNTAGGED, WordsAndMarks, cut_words
from semnet.text.detection import Detector, Languages
from semnet.text.found_words import join_found
from semnet.text.languages import get_language
from semnet.text.scanner import Scan, scan
from semnet.text.sentences import boundaries
from semnet.text.settings import TextSettings
from semnet.text.tagging import spell, tag_words
from semnet.text.tags import TAG
from semnet.text.tokens import NOTHING, Documents, Integers, TaggedWords


def annotate(pieces: list[Document], seams: list[int], settings: TextSettings) -> TaggedWords:
    """`seams` holds the boundary before each piece."""
    # jieba, given the file, would end a word at the end of a line.
    glue = " " if settings.options.tokenizer == "jieba" else ""
    texts = [
        clean(piece.text, glue) if piece.tokens is None else " ".join(piece.tokens)
        for piece in pieces
    ]
    text, piece_starts = lay_out(texts)
    found = scan(text, settings.cuts.literals)
    scanned, languages = with_languages(text, found, piece_starts, settings)
    codes = languages.codes
    for code in sorted({*codes} & {*settings.extras}):
        if not get_language(code).has_tagger:
            raise Refusal("no_extra_on_worker", language=get_language(code))
    stream = cut_words(scanned, codes, settings.cuts.chinese_words)
    is_uncut = stream is scanned and not found.run_forms.any()
    spellings = spell(stream, codes, found.spellings if is_uncut else None)
    words = np.flatnonzero(stream.is_word)
    tag = np.where(stream.tag == UNTAGGED, 0, stream.tag).take(words)
    if settings.tagged and len(words):
        tag = tag_words(stream, spellings, piece_starts, codes).take(words)

    ranges = _other_ranges(pieces, texts, text, piece_starts, settings)
    if ranges is not None:
        overlay = tokenizers.Overlay.of(ranges, stream.start[words], stream.end[words])
        tag = overlay.values(tag, TAG["SYM"] if settings.tagged else TAG["X"])
        stream = overlay.laid_over(stream, words, codes.index(settings.main.latin))
        spellings, words = spell(stream, codes), np.arange(len(ranges))

    start, boundary = stream.start.take(words), stream.boundary.take(words)
    first_tokens = np.searchsorted(start, piece_starts)
    mark_seams(boundary, first_tokens, seams)
    return TaggedWords(
        forms=spellings.forms,
        folded=spellings.folded,
        lower=spellings.lower,
        base=spellings.base,
        form=spellings.form.take(words),
        tag=tag,
        language=stream.language.take(words),
        language_codes=codes,
        boundary=boundary,
        start=start,
        text=text,
        piece_starts=piece_starts,
        documents=gather(pieces, languages.of_piece, first_tokens),
    )


def cut_into_words(texts: list[str], settings: TextSettings) -> list[tuple[tuple[str, bool], ...]]:
    """The lower-case words of a list's entries, each with whether punctuation comes before it."""
    if not texts:
        return []
    tokenizer = "jieba" if settings.options.tokenizer == "jieba" else "default"
    options = replace(settings.options, token_pattern=None, tokenizer=tokenizer)
    found = annotate(
        [Document("", " ".join(text.split())) for text in texts],
        [NOTHING] * len(texts),
        replace(settings, options=options, tagged=False),
    )
    if settings.found_words:
        found = join_found(found, found=settings.found_words)
    lower = strings.take(found.lower, found.form).to_pylist()
    words = list(zip(lower, (found.boundary > NOTHING).tolist(), strict=True))
    return [tuple(words[start:end]) for start, end in pairwise(found.documents.starts)]


def lay_out(texts: list[str]) -> tuple[bytes, Integers]:
    """The texts as lines of one, and where each starts."""
    encoded = [text.encode(errors="replace") for text in texts]
    return b"\n".join([b"", *encoded, b""]), strings.offsets_of(strings.lengths(encoded) + 1) + 1


def with_languages(
    text: bytes, found: Scan, piece_starts: Integers, settings: TextSettings
) -> tuple[WordsAndMarks, Languages]:
    """The scanner's tokens, with their sentences and languages."""
    words = found.words
    detector = Detector(found.forms, found.spellings[1], found.form.take(words))
    first_words = np.searchsorted(found.start.take(words), piece_starts)
    boundary, language = np.zeros((2, len(found.form)), np.uint8)
    boundary[words] = of_words = boundaries(found)
    languages = detector.languages(first_words, of_words, settings.main)
    language[words] = languages.of_word
    return WordsAndMarks.untagged(
        text, found.forms, found.form, found.start, boundary, language
    ), languages


def mark_seams(boundary: NDArray[np.uint8], first_tokens: Integers, seams: list[int]) -> None:
    """Set the boundary at each piece's first token, where an empty piece passes its own on."""
    exists = first_tokens[:-1] < len(boundary)
    places = first_tokens[:-1][exists]
    boundary[places] = NOTHING
    np.maximum.at(boundary, places, np.array(seams, np.uint8)[exists])


def gather(pieces: list[Document], languages: list[str], first_tokens: Integers) -> Documents:
    opening = [place for place, piece in enumerate(pieces) if not (place and piece.continues)]
    return Documents(
        ids=[pieces[place].id for place in opening],
        fields=[pieces[place].fields for place in opening],
        languages=[languages[place] for place in opening],
        starts=first_tokens[[*opening, -1]],
        continues=pieces[0].continues,
    )


def _other_ranges(
    pieces: list[Document],
    texts: list[str],
    text: bytes,
    piece_starts: Integers,
    settings: TextSettings,
) -> Integers | None:
    """The byte ranges of the tokens, where they are not the scanner's words."""
    options, given = settings.options, pieces[0].tokens is not None
    if not (given or options.token_pattern or options.tokenizer != "default"):
        return None
    to_bytes = strings.byte_offsets(text)
    origins = np.searchsorted(to_bytes, piece_starts[:-1])
    if given:
        ranges = [tokenizers.given_ranges(piece.tokens or ()) for piece in pieces]
    elif options.token_pattern:
        ranges = [tokenizers.pattern_ranges(piece, options.token_pattern) for piece in texts]
    elif options.tokenizer == "jieba":
        ranges = [tokenizers.jieba_ranges(piece, settings.cuts.jieba_words) for piece in texts]
    else:
        ranges = [tokenizers.nltk_ranges(piece) for piece in texts]
    return to_bytes[np.concatenate([inner + at for inner, at in zip(ranges, origins, strict=True)])]
