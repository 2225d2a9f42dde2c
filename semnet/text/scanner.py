"""Cut text into words and marks, and find where clauses, sentences and paragraphs begin.

The rules hold for every language. The text is split at white space in NumPy. The tokenizer proper
then sees each distinct chunk once, and array indexing spreads its answers over the text. A run of
Han, kana or Hangul is left as one token, for its language to cut.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_letters, digits, punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray

from semnet.text import strings
from semnet.text.folding import fold
from semnet.text.scripts import HAN, HANGUL, KANA
from semnet.text.tokens import PARAGRAPH, PUNCTUATION, SENTENCE, Booleans, Integers

_BLANKS = "".join(map(chr, range(33)))
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{HAN}{KANA}{HANGUL}\ufe00-\ufe0f\u20e3]]"
_JOINER = r"['’\-‐‑&_]|[\u200c\u200d]++|(?<=\d)[.,:٫٬](?=\d)"
_ENDING = (
    r"\+\+|(?<=\b[CFcf])\#|\.(?:com|org|net|edu|gov|js)\b"
    r"|(?:[.+][A-Za-z0-9_\-]{1,64}){0,4}@[A-Za-z0-9\-]++(?:\.[A-Za-z0-9\-]++)+"
)
_TOKEN = "|".join(
    [
        r"(?i:https?://|ftp://|www\.|doi:|10\.\d{4,9}/)[[!-~]--[<>\x22]]*[A-Za-z0-9/]",
        # Hashtags and @names. Chinese has no space to end them, so it closes a hashtag with a sign.
        rf"#(?=\w{{0,29}}?[{HAN}])\w{{1,30}}+#(?![A-Za-z])",
        rf"(?<!{_LETTER}|[#@&/])[#@](?=[\d_]{{0,9}}\p{{L}})(?:_?{_LETTER}++(?:[_\u200c]++{_LETTER}++)*+_?"
        rf"(?![{HAN}])|[\w\-]{{2,15}}+(?![\w\-]))",
        rf"(?:Ph|[A-Za-z])(?:\.[A-Za-z])++(?!{_LETTER})",
        rf"{_LETTER}++(?:(?:{_JOINER}){_LETTER}++)*+(?:{_ENDING})?",
        f"[{HAN}]++|[{KANA}]++|[{HANGUL}]++",
        r"[^\x00-\x20]",
    ]
)
SIGNED = r"^[#@]."
LINK = r"(?i)^(https?://|ftp://|www\.|doi:|10\.\d{4,9}/)|\S@\S+\."


def _byte_table(members: str) -> Booleans:
    return np.isin(np.arange(256), list(members.encode()))


_IS_DIGIT, _IS_LETTER = _byte_table(digits), _byte_table(ascii_letters)
_JOINS_WORDS, _JOINS_DIGITS = _byte_table("'-&_"), _byte_table(".,:")
_IS_STOP, _OPENS_LINK = _byte_table(".:"), _byte_table("wWiI")  # As in www. and doi:
# These two are for `bytes.translate`, which is quicker over a whole text.
_IS_MARK = _byte_table(punctuation).tobytes()
_IS_HARD = (_byte_table("/+#@") | (np.arange(256) > 126)).tobytes()


@dataclass(frozen=True)
class Scan:
    """Every word and mark of a text, in order."""

    forms: pa.StringArray
    form: Integers
    start: Integers
    chunk_starts: Integers
    """The byte offsets at which white space ends."""
    line_feeds: Integers

    @cached_property
    def spellings(self) -> tuple[pa.StringArray, pa.StringArray]:
        """The forms folded, and folded in lower case, except the runs that are yet to be cut."""
        return fold(self.forms, skip=self.run_forms)

    @cached_property
    def word_forms(self) -> Booleans:
        return are_words(self.forms)

    @cached_property
    def run_forms(self) -> Booleans:
        return strings.matches_beyond_ascii(self.forms, f"^[{HAN}{KANA}{HANGUL}]")

    @cached_property
    def is_word(self) -> Booleans:
        return self.word_forms.take(self.form)

    @cached_property
    def words(self) -> Integers:
        return np.flatnonzero(self.is_word)

    def words_before(self, offsets: Integers) -> Integers:
        tokens = np.searchsorted(self.start, offsets.astype(self.start.dtype))
        return np.searchsorted(self.words, tokens)


def are_words(forms: pa.StringArray) -> Booleans:
    plain = strings.are_alphanumeric(forms)
    return plain | strings.matches(forms, r"[\pL\pN]", ~plain)


@lru_cache(maxsize=8)
def _tokenizer(literals: tuple[str, ...]) -> regex.Pattern[str]:
    """Matches tile the text: each is a token with the white space after it."""
    if not literals:
        return regex.compile(rf"(?:{_TOKEN})[\x00-\x20]*+", regex.V1)
    whole = rf"(?i:\L<literals>)(?!{_LETTER})"
    return regex.compile(rf"(?:{whole}|{_TOKEN})[\x00-\x20]*+", regex.V1, literals=literals)


def scan(text: bytes, literals: tuple[str, ...] = ()) -> Scan:
    """Scan UTF-8 text that starts and ends with white space.

    `literals` are spellings with punctuation to keep whole.
    """
    blank = np.frombuffer(text, np.uint8) <= 32
    chunk_starts = np.append(np.flatnonzero(blank[:-1] > blank[1:]) + 1, len(text))
    chunk_starts = chunk_starts.astype(np.int32)
    distinct, chunk_kind = strings.encode(strings.between(text, chunk_starts))

    data, bounds = strings.contents(distinct)
    offsets = _cut(distinct, data, bounds, literals)
    pieces = strings.between(data, offsets)
    forms, piece_form = strings.encode(pc.ascii_rtrim(pieces, _BLANKS))
    first_piece = np.searchsorted(offsets, bounds).astype(np.int32)
    piece = strings.ranges(first_piece.take(chunk_kind), np.diff(first_piece).take(chunk_kind))
    # With the white space after them, the pieces tile the text.
    sizes = np.append(chunk_starts[:1], strings.byte_lengths(pieces).take(piece[:-1]))
    start = np.cumsum(sizes[: len(piece)], dtype=np.int32)
    return Scan(forms, piece_form.take(piece), start, chunk_starts, strings.places_of(text, "\n"))


def _cut(
    chunks: pa.StringArray, data: bytes, bounds: Integers, literals: tuple[str, ...]
) -> Integers:
    """The byte offsets of the tokens in the distinct chunks.

    The tokenizer is slow, so it skips the chunks that the bytes beside each mark suffice to cut.
    """
    marks = np.flatnonzero(np.frombuffer(data.translate(_IS_MARK), bool))
    before, mark, after = (np.frombuffer(data, np.uint8)[marks + step] for step in (-1, 0, 1))
    is_odd = np.frombuffer(data.translate(_IS_HARD), bool).copy()
    goes_on = _IS_LETTER[after] | (_OPENS_LINK[before] & (after > 32))
    is_odd[marks[(_IS_STOP[mark] & goes_on) | bool(literals)]] = True
    is_hard = np.logical_or.reduceat(is_odd, bounds[:-1]) if len(chunks) else is_odd
    hard = np.flatnonzero(is_hard)

    in_word = _IS_LETTER | _IS_DIGIT
    joins = _JOINS_WORDS[mark] & in_word[before] & in_word[after]
    joins |= _JOINS_DIGITS[mark] & _IS_DIGIT[before] & _IS_DIGIT[after]
    is_token = ~joins & ~is_hard[np.searchsorted(bounds, marks, "right") - 1]
    starts_here = np.zeros(len(data) + 1, bool)
    starts_here[bounds] = starts_here[marks[is_token]] = True
    starts_here[marks[is_token & (after > 32)] + 1] = True

    hard_data, hard_bounds = strings.contents(strings.take(chunks, hard))
    inner = _tokenize(hard_data, literals)
    owner = np.searchsorted(hard_bounds, inner[:-1], "right") - 1
    starts_here[inner[:-1] - hard_bounds[owner] + bounds[hard[owner]]] = True
    return np.flatnonzero(starts_here)


def _tokenize(data: bytes, literals: tuple[str, ...]) -> Integers:
    text = data.decode()
    # Letting other threads run during each short match would mostly be waiting for them.
    tokens = _tokenizer(literals).findall(text, concurrent=False)
    offsets = strings.offsets_of(strings.lengths(tokens))
    return offsets if len(text) == len(data) else strings.byte_offsets(data)[offsets]


# Always followed by a name or by the rest of their sentence.
_TITLES = frozenset(
    "mr mrs ms dr prof st mt messrs rev gen col capt lt sgt sen gov hon sr sra srta dra ud uds "
    "vd e.g i.e cf vs viz mme mlle bzw vgl ggf z.b d.h т.е т.к".split()
)
# Also found at a sentence's end.
_ABBREVIATIONS = frozenset(
    "al etc inc ltd co corp jr fig figs eq eqs vol vols pp ed eds ch approx dept univ ca ibid "
    "jan feb apr aug sep sept oct nov dec pág págs núm ej ee uu".split()
)
# Abbreviations only before a number.
_NUMBERED = frozenset("no nos p art sec cap ref mar jun jul tab".split())
# After an abbreviation, these show a new sentence when they have a capital.
_OPENERS = frozenset(
    "the a an in it he she we they this these that there but however as if when for on at our "
    "his her their its el la los las en un una pero".split()
)


def boundaries(scan: Scan) -> NDArray[np.uint8]:
    """For each word, what lies between it and the word before."""
    words = scan.words
    boundary = np.zeros(len(words) + 1, np.uint8)
    marks = np.flatnonzero(~scan.is_word)
    next_word = marks - np.arange(len(marks))
    boundary[next_word] = PUNCTUATION

    inside = (next_word > 0) & (next_word < len(words))
    ending = inside & strings.among(scan.forms, [*".!?…。！？؟．｡۔।॥։።။។"])[scan.form[marks]]
    marks, next_word = marks[ending], next_word[ending]
    ends = _ends_sentence(scan, marks, words[next_word - 1], words[next_word])
    boundary[next_word[ends]] = SENTENCE
    line_feeds = scan.line_feeds[scan.line_feeds > scan.chunk_starts[0]]
    boundary[scan.words_before(line_feeds)] = PARAGRAPH
    return boundary[:-1]


def _ends_sentence(scan: Scan, marks: Integers, before: Integers, after: Integers) -> Booleans:
    """Judge each possible final mark by the words on its two sides."""
    folded, lower = scan.spellings
    mark = scan.form[marks]
    left_forms, left = np.unique(scan.form[before], return_inverse=True)
    right_forms, right = np.unique(scan.form[after], return_inverse=True)
    left_lower, right_lower = strings.take(lower, left_forms), strings.take(lower, right_forms)
    left_cased, right_cased = strings.take(folded, left_forms), strings.take(folded, right_forms)

    is_stop = strings.among(folded, ["."])[mark]
    following = scan.chunk_starts[np.searchsorted(scan.chunk_starts, scan.start[marks], "right")]
    spaced = following <= scan.start[after]
    unspaced = scan.run_forms[left_forms][left] | scan.run_forms[right_forms][right]
    certain = strings.among(scan.forms, [*"。！？｡؟"])[mark]

    continues = strings.matches(right_cased, r"^\p{Ll}")[right]
    is_number = strings.matches(right_cased, r"^\pN")[right]
    opener = strings.among(right_lower, _OPENERS)[right] & ~continues
    initials = strings.matches(left_cased, r"^(\p{Lu}|\pL\pL?(\.\pL)+)$")
    initials &= ~strings.among(left_cased, ["I"])
    short = (strings.among(left_lower, _ABBREVIATIONS) | initials)[left]
    abbreviated = (
        strings.among(left_lower, _TITLES)[left]
        | (short & ~opener & ~unspaced)
        | (strings.among(left_lower, _NUMBERED)[left] & is_number)
    )
    abbreviated &= is_stop & (marks == before + 1)

    # "Why?" he asked; a pause... and more. Text in lower case still ends at a lone mark.
    followed = after > marks + 1
    ellipsis = strings.among(scan.forms, ["…"])[mark] | (is_stop & (scan.form[marks - 1] == mark))
    ellipsis |= is_stop & (scan.form[marks + 1] == mark)
    runs_on = continues & (ellipsis | (~is_stop & followed))
    runs_on |= ellipsis & ~spaced
    runs_on |= strings.among(scan.forms, [",", ";"])[scan.form[marks + 1]]
    return certain | ((spaced | unspaced) & ~abbreviated & ~runs_on)
