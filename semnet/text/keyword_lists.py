"""Turn records with lists of keywords into a batch in which each keyword is one word."""

from itertools import chain

import numpy as np

from semnet.readers.document import Document
from semnet.text import strings
from semnet.text.detection import Detector
from semnet.text.folding import fold
from semnet.text.running_text import gather, mark_seams
from semnet.text.settings import TextSettings
from semnet.text.tokens import PUNCTUATION, TAG, TaggedWords


def annotate(records: list[Document], seams: list[int], settings: TextSettings) -> TaggedWords:
    lists = [record.keywords or () for record in records]
    forms, form = strings.encode(strings.strings(list(chain.from_iterable(lists))))
    folded, lower = fold(forms, *settings.main.spellings)
    # Each keyword is followed by two bytes: "; ", or " \n" at the end of its record.
    text = "".join("; ".join(keywords) + " \n" for keywords in lists if keywords)
    offsets = strings.offsets_of(strings.byte_lengths(forms)[form] + 2)
    first_tokens = strings.offsets_of(strings.lengths(lists))
    boundary = np.full(len(form), PUNCTUATION, np.uint8)
    mark_seams(boundary, first_tokens, seams)
    languages = Detector(forms, lower, form).languages(first_tokens, None, settings.main).of_piece
    return TaggedWords(
        forms=forms,
        folded=folded,
        lower=lower,
        base=lower,
        form=form,
        tag=np.full(len(form), TAG["NOUN"], np.uint8),
        language=np.zeros(len(form), np.uint8),
        language_codes=[settings.main.latin],
        boundary=boundary,
        start=offsets[:-1].astype(np.int32),
        text=text.encode(errors="replace"),
        piece_starts=offsets[first_tokens],
        documents=gather(records, languages, first_tokens),
    )
