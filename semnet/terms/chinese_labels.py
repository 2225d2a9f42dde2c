"""Make each Chinese label of a word list one word, without cutting the whole corpus again."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from semnet.text import strings
from semnet.text.joining import covered, leftmost_longest
from semnet.text.languages import get_language
from semnet.text.tokens import NOTHING, TAG, Integers, TaggedWords


class ChineseLabels:
    """Labels of two or more characters, folded. Without `joins`, whole words stay as they are."""

    def __init__(self, labels: list[str], are_chinese: bool, joins: bool) -> None:
        self._joins = joins
        self._labels = strings.strings(labels)
        self._sizes = strings.lengths(labels)
        self._tags = np.full(len(labels), TAG["NOUN"], np.uint8)
        self._is_ordinary = np.zeros(len(labels), bool)
        if labels and are_chinese:
            cut = get_language("zh").cut(labels, ())
            assert cut.tags is not None
            first = np.searchsorted(cut.starts, strings.offsets_of(self._sizes))
            is_one_word = np.diff(first) == 1
            self._tags[is_one_word] = cut.tags[first[:-1]][is_one_word]
            self._is_ordinary = is_one_word & (self._tags != TAG["PROPN"])

    def cut_out(self, words: TaggedWords) -> TaggedWords:
        if not len(self._sizes) or not len(words):
            return words
        bounds = strings.offsets_of(strings.integers(pc.utf8_length(words.lower)).take(words.form))
        starts, which = self._find(words, bounds)
        ends = starts + self._sizes[which]
        first, last = (np.searchsorted(bounds, at, "right") - 1 for at in (starts, ends - 1))
        before, after = starts - bounds[first], bounds[last + 1] - ends

        # The words must touch, and folding must have kept their lengths.
        characters = strings.byte_offsets(words.text)
        origin = np.searchsorted(characters, words.start[first])
        reach = np.searchsorted(characters, words.end(last))
        valid = reach - origin == bounds[last + 1] - bounds[first]
        # jieba glues a character to a name that it doesn't know, and tags the result as a name.
        # It is right, though, to find no 图书 in 图书馆 and no 北京 in 北京大学.
        is_name = words.tag == TAG["PROPN"]
        breaks_names_only = ((before == 0) | is_name[first]) & ((after == 0) | is_name[last])
        may_break = np.where(
            first == last,
            is_name[first] & (before + after == 1),
            breaks_names_only | ~self._is_ordinary[which],
        )
        may_break &= np.array(words.language_codes)[words.language[first]] == "zh"
        valid &= may_break | (before + after == 0)

        rows = np.flatnonzero(valid)
        rows = rows[leftmost_longest(starts[rows], self._sizes[which[rows]], which[rows])]
        rows = rows[((first != last)[rows] & self._joins) | (before + after > 0)[rows]]
        if not len(rows):
            return words
        # From here on, places are characters of the text.
        shift = (origin - bounds[first])[rows]
        in_text = characters[starts[rows] + shift], characters[ends[rows] + shift]
        tags = self._tags[which[rows]]
        return _recut(words, *in_text, after[rows] > 0, tags, bounds, starts[rows], ends[rows])

    def _find(self, words: TaggedWords, bounds: Integers) -> tuple[Integers, Integers]:
        """Each label's places among the characters of all the words, laid end to end."""
        text, _ = strings.contents(strings.take(words.lower, words.form))
        letters = np.frombuffer(text.decode().encode("utf-32-le"), np.uint32)
        initials = [ord(label[0]) for label in self._labels.to_pylist()]
        starts, offsets = np.flatnonzero(np.isin(letters, initials)), strings.byte_offsets(text)
        each = strings.between(text, offsets)
        found = []
        for size in np.unique(self._sizes).tolist():
            places = starts[starts + size <= bounds[-1]]
            columns = [strings.take(each, places + at) for at in range(size)]
            spelled = pc.binary_join_element_wise(*columns, "")
            which = strings.index_in(spelled, self._labels)
            found.append((places[which >= 0], which[which >= 0]))
        starts, which = (np.concatenate(column) for column in zip(*found, strict=True))
        return starts, which


def _recut(
    words: TaggedWords,
    label_starts: Integers,
    label_ends: Integers,
    leaves_rest: np.ndarray,
    tags: np.ndarray,
    bounds: Integers,
    starts: Integers,
    ends: Integers,
) -> TaggedWords:
    """The labels are given in bytes of the text, and in characters of the words' `bounds`."""
    stays = ~covered(starts + 1, ends - starts - 1, bounds[-1] + 1)[bounds[:-1]]
    cuts, source = np.unique(
        np.concatenate([starts, ends[leaves_rest], bounds[:-1][stays]]), return_index=True
    )
    start = np.concatenate([label_starts, label_ends[leaves_rest], words.start[stays]])[source]
    old = np.searchsorted(bounds, cuts, "right") - 1
    stops = np.append(cuts[1:], bounds[-1:])
    changed = np.flatnonzero((cuts != bounds[old]) | (stops != bounds[old + 1]))

    last = np.searchsorted(bounds, stops[changed] - 1, "right") - 1
    following = start.take(changed + 1, mode="clip")
    end = np.where(stops[changed] == bounds[last + 1], words.end(last), following)
    written = strings.slices(words.text, start[changed], end)
    text, _ = strings.contents(strings.take(words.lower, words.form))
    offsets = strings.byte_offsets(text)
    folded = strings.slices(text, offsets[cuts[changed]], offsets[stops[changed]])

    form, tag = words.form[old], words.tag[old]
    form[changed] = len(words.forms) + np.arange(len(changed))
    # What is left of a word is too doubtful to count as a noun.
    tag[changed] = TAG["X"]
    tag[np.searchsorted(cuts, starts)] = tags
    return replace(
        words.with_forms(written, folded, folded),
        form=form,
        tag=tag,
        language=words.language[old],
        boundary=np.where(cuts == bounds[old], words.boundary[old], NOTHING).astype(np.uint8),
        start=start.astype(words.start.dtype),
        documents=replace(
            words.documents, starts=np.searchsorted(cuts, bounds[words.documents.starts])
        ),
    )
