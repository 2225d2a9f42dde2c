"""The journals, books and proceedings in which records appeared."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semnet.names.spelling import main_words
from semnet.names.table import Mentions, by_key

if TYPE_CHECKING:
    from semnet.readers import Corpus


def mentions(corpus: Corpus) -> Mentions:
    titles = corpus.index.field_values("source")
    lists = [[title] if title else [] for title in titles]
    return by_key(lists, lambda title: " ".join(main_words(title)) or title)
