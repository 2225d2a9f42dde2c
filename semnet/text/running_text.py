"""Cut a batch of running text into words, and give each its spellings and its part of speech."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.readers.document import Document
from semnet.text import strings, tokenizers
from semnet.text.cleaning import clean
from semnet.text.cutting import UNTAGGED, WordsAndMarks, cut_words
from semnet.text.detection import Detector, Languages
from semnet.text.folding import SPELLED_APART, fold
from semnet.text.found_words import join_found
from semnet.text.languages import get_language
from semnet.text.scanner import LINK, SIGNED, Scan, boundaries, scan
from semnet.text.settings import TextSettings
from semnet.text.tokens import NOTHING, PUNCTUATION, SENTENCE, TAG, Documents, Integers, TaggedWords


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
    scanned, languages = _with_languages(text, found, piece_starts, settings)
    codes = languages.codes
    for code in sorted({*codes} & {*settings.extras}):
        if not get_language(code).has_tagger:
            raise SemnetError(
                say(
                    "A worker of the cluster can't cut {language.name} into words. Install the "
                    'extra there too: pip install "semnet-builder[{language.code}]"',
                    language=get_language(code),
                )
            )
    stream = cut_words(scanned, codes, settings.cuts.chinese_words)
    is_uncut = stream is scanned and not found.run_forms.any()
    spellings = _spell(stream, codes, found.spellings if is_uncut else None)
    words = found.words if stream is scanned else np.flatnonzero(stream.is_word)
    if settings.tagged and len(words):
        tag = _tag_words(stream, spellings, piece_starts, codes).take(words)
    else:
        tag = stream.tag.take(words)
        tag[tag == UNTAGGED] = 0

    ranges = _other_ranges(pieces, texts, text, piece_starts, settings)
    if ranges is not None:
        overlay = tokenizers.Overlay.of(ranges, stream.start[words], stream.end[words])
        tag = overlay.values(tag, TAG["SYM"] if settings.tagged else TAG["X"])
        stream = overlay.laid_over(stream, words, codes.index(settings.main.latin))
        spellings, words = _spell(stream, codes), np.arange(len(ranges))

    start, boundary = stream.start.take(words), stream.boundary.take(words)
    form = spellings.form.take(words)
    if ranges is None:
        _set_apart(spellings.forms, form, tag, boundary)
    first_tokens = np.searchsorted(start, piece_starts)
    mark_seams(boundary, first_tokens, seams)
    return TaggedWords(
        forms=spellings.forms,
        folded=spellings.folded,
        lower=spellings.lower,
        base=spellings.base,
        form=form,
        tag=tag,
        language=stream.language.take(words),
        language_codes=codes,
        boundary=boundary,
        start=start,
        text=text,
        piece_starts=piece_starts,
        documents=gather(pieces, languages.of_piece, first_tokens),
    )


def _set_apart(
    forms: pa.StringArray, form: Integers, tag: NDArray[np.uint8], boundary: NDArray[np.uint8]
) -> None:
    """A hashtag or an @name is a name, and an address a symbol. Neither is part of a phrase."""
    has_sign = ~strings.are_alphanumeric(forms)
    for pattern, name in ((SIGNED, "PROPN"), (LINK, "SYM")):
        if (is_one := strings.matches(forms, pattern, has_sign)).any():
            places = np.flatnonzero(is_one.take(form))
            tag[places] = TAG[name]
            apart = np.append(places, places[places + 1 < len(form)] + 1)
            boundary[apart] = boundary[apart].clip(PUNCTUATION)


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


@dataclass(frozen=True)
class _SpelledForms:
    """Forms as `TaggedWords` has them, and each token's."""

    forms: pa.StringArray
    folded: pa.StringArray
    lower: pa.StringArray
    base: pa.StringArray
    form: Integers


def _spell(
    stream: WordsAndMarks,
    codes: list[str],
    known: tuple[pa.StringArray, pa.StringArray] | None = None,
) -> _SpelledForms:
    """Fold each form as its language does. `known` are the forms as most languages fold them."""
    folded, lower = known or fold(stream.forms)
    parts, form = [(stream.forms, folded, lower, _without_plural(folded, lower))], stream.form
    for number, code in enumerate(codes):
        joiner = get_language(code).joiner
        if not (joiner or code in SPELLED_APART):
            continue
        differs = stream.language == number
        if code not in SPELLED_APART:
            differs &= strings.matches(stream.forms, r"\s")[stream.form]
        places = np.flatnonzero(differs)
        keys = stream.form[places].astype(np.int64) * len(stream.bases) + stream.base[places]
        kinds, kind = np.unique(keys, return_inverse=True)
        its_forms, its_bases = np.divmod(kinds, len(stream.bases))
        written = strings.take(stream.forms, its_forms)
        one_word = pc.replace_substring_regex(written, "[ \t]+", joiner) if joiner else written
        folded, lower = fold(one_word, code)
        given = fold(strings.take(stream.bases, its_bases), code)[1]
        base = pc.if_else(
            pc.utf8_length(given).cast(pa.bool_()), given, _without_plural(folded, lower)
        )
        form = form.copy()
        form[places] = kind + sum(len(part[0]) for part in parts)
        parts.append((written, folded, lower, base))
    forms, folded, lower, base = map(pa.concat_arrays, zip(*parts, strict=True))
    return _SpelledForms(forms, folded, lower, base, form)


def _without_plural(folded: pa.StringArray, lower: pa.StringArray) -> pa.StringArray:
    """Only the capitals show that GPUs is a plural, and virus is not."""
    has_s = strings.booleans(pc.ends_with(folded, "s"))
    places = np.flatnonzero(strings.matches(folded, r"[A-Z][A-Z0-9]s$", has_s))
    return strings.replace_at(
        lower, places, [word[:-1] for word in strings.take(lower, places).to_pylist()]
    )


def _tag_words(
    stream: WordsAndMarks, spellings: _SpelledForms, piece_starts: Integers, codes: list[str]
) -> NDArray[np.uint8]:
    """Tag each sentence, with its punctuation, by the tagger of its language."""
    opens = np.append(stream.boundary >= SENTENCE, False)
    opens[np.searchsorted(stream.start, piece_starts)] = True
    opens, is_word, untagged = opens[:-1], stream.is_word, stream.tag == UNTAGGED
    used = np.flatnonzero(np.bincount(stream.language[is_word]))
    if len(used) == 1 and untagged.all():
        ids = spellings.form.astype(np.int32, copy=False)
        return get_language(codes[used[0]]).tag(spellings.folded, ids, opens)

    sentence, tags = np.cumsum(opens), stream.tag.copy()
    for number in used:
        its_words = is_word & untagged & (stream.language == number)
        its_sentences = np.bincount(sentence[its_words], minlength=sentence[-1] + 1) > 0
        places = np.flatnonzero(its_words | (its_sentences[sentence] & ~is_word))
        if len(places):
            folded, form = strings.without_unused(spellings.folded, spellings.form[places])
            starts = np.diff(sentence[places], prepend=-1) > 0
            tags[places] = get_language(codes[number]).tag(folded, form.astype(np.int32), starts)
    return tags


def lay_out(texts: list[str]) -> tuple[bytes, Integers]:
    """The texts as lines of one, and where each starts."""
    encoded = [text.encode(errors="replace") for text in texts]
    starts = strings.offsets_of(strings.lengths(encoded) + 1) + 1
    # Of the same type as the words' offsets, which would else be converted for each search.
    return b"\n".join([b"", *encoded, b""]), starts.astype(np.int32)


def _with_languages(
    text: bytes, found: Scan, piece_starts: Integers, settings: TextSettings
) -> tuple[WordsAndMarks, Languages]:
    """The scanner's tokens, with their sentences and languages."""
    words = found.words
    detector = Detector(found.forms, found.spellings[1], found.form.take(words))
    first_words = found.words_before(piece_starts)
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
