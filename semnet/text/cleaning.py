"""Undo a text's layout, so that a line feed means the end of a paragraph and nothing else."""

import html
import re

from semnet.text.languages import resources
from semnet.text.scripts import HAN, KANA
from semnet.text.tokens import NOTHING, PARAGRAPH, SENTENCE

LONGEST_WRAPPED_LINE = 160
_RARE, _COMMON = 25, 40  # ten times the Zipf value
_FINAL = ".!?…。！？؟۔।"
_CLOSERS = "\"'”’»」』）)]"
_WIDE = f"{HAN}{KANA}\u3001-\u303f\uff01-\uff5e"

_SPACES = re.compile("[\xa0\u1680\u2000-\u200b\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\xad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+")
# As the exports of social media write these signs, some of them twice over.
_ENTITY = re.compile(r"&(?:amp;){0,2}(amp|lt|gt|quot|apos|nbsp|#39|#x27);")
_BLANK_LINES = re.compile(r"\n\s*\n")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,40})[-‐]\n([^\W\d_]{1,40})")
_WRAP_IN_CHINESE = re.compile(f"\n(?<=[{_WIDE}]\n)(?=[{_WIDE}])")
_WRAP_AT_HYPHEN = re.compile(r"-\n(?<=\w-\n)")


def clean(text: str, glue: str = "") -> str:
    """`glue` joins the wrapped lines of a script that has no spaces."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    if not text.isascii():
        text = _INVISIBLE.sub("", _SPACES.sub(" ", text.replace("\xad\n", "")))
        text = text.replace("\u2029", "\n\n").replace("\u2028", "\n").replace("\x85", "\n")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.strip()
    if "\n" not in text:
        return text
    blocks = [[line.strip() for line in block.split("\n")] for block in _BLANK_LINES.split(text)]
    if max(map(len, blocks)) == 1:  # Nothing is wrapped, as in a title and its abstract.
        return "\n".join(line for [line] in blocks)
    if _has_a_paragraph_a_line(blocks):
        blocks = [paragraph for block in blocks for paragraph in _split_at_line_ends(block)]
    dehyphenator = _Dehyphenator(text)
    return "\n".join(_unwrap("\n".join(lines), dehyphenator, glue) for lines in blocks)


def seam(text: str) -> int:
    """The boundary between a piece of a long document and the piece after it."""
    end = text[-200:]
    breaks = end[len(end.rstrip()) :].count("\n")
    finished = _ends_sentence(end.rstrip())
    if breaks > 1 or (breaks and finished):
        return PARAGRAPH
    return SENTENCE if finished else NOTHING


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(tuple(_FINAL))


def _has_a_paragraph_a_line(blocks: list[list[str]]) -> bool:
    """Whether line breaks come from the writer, and not from a fixed width."""
    followed = [line for block in blocks for line in block[:-1]]
    long = sum(len(line) for line in followed if len(line) > LONGEST_WRAPPED_LINE)
    if 2 * long > sum(map(len, followed)):
        return True
    # Where blank lines mark the paragraphs, a sentence a line doesn't.
    return len(blocks) == 1 and sum(map(_ends_sentence, followed)) >= 0.7 * len(followed)


def _split_at_line_ends(lines: list[str]) -> list[list[str]]:
    paragraphs = [[lines[0]]]
    for line in lines[1:]:
        before = paragraphs[-1][-1]
        abbreviated = before.endswith(("Dr.", "Mr.", "Mrs.", "Ms.", "Prof.", "et al."))
        if abbreviated or (line[:1].islower() and not _ends_sentence(before)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


class _Dehyphenator:
    """Tells a hyphen that a typesetter added at a line's end from one that the word has."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._words: set[str] | None = None

    def mend(self, broken: re.Match[str]) -> str:
        first, second = broken.groups()
        joined, hyphenated = first + second, f"{first}-{second}"
        if second[0].isupper() and not first.isupper():
            return hyphenated
        if self._words is None:
            self._words = set(re.findall(r"\w+(?:-\w+)*", self._text.lower()))
        if joined.lower() in self._words:
            return joined
        if hyphenated.lower() in self._words:
            return hyphenated
        return hyphenated if _is_compound(first.lower(), second.lower()) else joined


def _is_compound(first: str, second: str) -> bool:
    english = resources.commonness("en")
    if len(second) <= 3 or min(english.get(first, 0), english.get(second, 0)) < _COMMON:
        return False
    return all(resources.commonness(code).get(first + second, 0) < _RARE for code in ("en", "es"))


def _unwrap(paragraph: str, dehyphenator: _Dehyphenator, glue: str) -> str:
    if "-\n" in paragraph or "‐\n" in paragraph:
        paragraph = _WRAP_AT_HYPHEN.sub("-", _BROKEN_WORD.sub(dehyphenator.mend, paragraph))
    return _WRAP_IN_CHINESE.sub(glue, paragraph).replace("\n", " ")
