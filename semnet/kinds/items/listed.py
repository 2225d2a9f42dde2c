"""The user's own items: the terms of --only-terms, or the concepts of --concepts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from semnet.kinds.items import Items, Settings
from semnet.kinds.items.keywords import Keywords
from semnet.kinds.items.words import Words
from semnet.readers import Corpus
from semnet.study.request import Request
from semnet.terms import Terms

if TYPE_CHECKING:
    import pandas as pd


class Listed(Items):
    """It is mixed into the kind of item among which the user's own are sought."""

    is_fixed = True

    def defaults(self, request: Request, corpus: Corpus) -> Settings:
        """All of them are nodes, and match in any inflection, whatever the command."""
        own: Settings = {"nodes": 0, "normalize": "lemma"}
        if request.options.only_terms is not None:
            own["themes"] = "links"  # Such as the characters of a novel, grouped by who meets whom.
        return super().defaults(request, corpus) | own

    def keywords(self, terms: Terms, top: int) -> pd.DataFrame:
        return Items.keywords(self, terms, top)


class ListedWords(Listed, Words):
    def keyword_method(self, asked: str) -> str:
        return "count" if asked == "phrases" else asked


class ListedKeywords(Listed, Keywords):
    pass
