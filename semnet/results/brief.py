"""A report's main topics."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa

from semnet.briefing.finding import Topic, Topics
from semnet.briefing.places import HEADING, Place
from semnet.messages import in_language, language, reworded
from semnet.options import Options
from semnet.study.documents import shared_ids
from semnet.study.study import CorpusStudy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Brief:
    """What `semnet.summarize` returns. Its files need no more computing."""

    study: CorpusStudy
    keywords: list[str]
    """Of the whole text, best first."""
    entries: list[Topic]
    """Without what --no-excerpts withholds."""
    documents: list[str]

    @classmethod
    def of(cls, study: CorpusStudy, found: Topics) -> Brief:
        topics = found.topics if study.options.excerpts else [*map(_unquoted, found.topics)]
        return cls(study, found.keywords, topics, shared_ids(study))

    @property
    def options(self) -> Options:
        return self.study.options

    @property
    def arrow(self) -> pa.Table:
        quotations = [topic.quotation for topic in self.entries]
        places = [quotation.place for quotation in quotations]
        pages = pa.array([place.name for place in places], pa.string())
        if any(place.name for place in places) and all(
            place.kind != HEADING or not place.name for place in places
        ):
            pages = pa.array([int(place.name) if place.name else None for place in places])
        columns = {
            "topic": [topic.name for topic in self.entries],
            "keywords": ["; ".join(topic.keywords) for topic in self.entries],
            "share": [round(float(topic.share), 4) for topic in self.entries],
            "sentence": [quotation.sentence for quotation in quotations],
            "document": [self.documents[q.document] if q.document >= 0 else "" for q in quotations],
        }
        types = (pa.float64() if name == "share" else pa.string() for name in columns)
        return pa.table([*map(pa.array, columns.values(), types), pages], [*columns, "page"])

    @property
    def topics(self) -> pd.DataFrame:
        """Largest first: topic, keywords, share, sentence, document and page."""
        return self.arrow.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)

    @property
    def places(self) -> list[str]:
        """Where each topic's sentence stands, in words, such as "report.pdf, page 12"."""
        from semnet.output.wording.brief import place_of

        with in_language(language(self.options.wording)):
            return [place_of(self, topic) for topic in self.entries]

    @property
    def notes(self) -> list[str]:
        return [reworded(note.message) for note in self.study.request.notes]

    @property
    def captions(self) -> dict[str, str]:
        """Its figure's, by the name of its file."""
        from semnet.output.wording.brief import caption

        with in_language(language(self.options.wording)):
            return {"topics": caption(self)}

    def plot(self) -> Figure:
        """Each topic's share, and where in the text it comes up."""
        from semnet.output.brief import figure

        return figure(self)

    def text(self, width: int = 100) -> str:
        from semnet.output.brief import plain_text

        return plain_text(self, width)

    def file(self, name: str) -> bytes:
        """Such as "brief.docx", "brief.md", "brief.xlsx" or "topics.png"."""
        from semnet.output.brief import single_file

        return single_file(self, name)

    def save(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """As .docx, as .md with its picture beside it, or as a table."""
        from semnet.output.brief import save

        save(self, Path(path).expanduser(), force or self.options.force)

    def __repr__(self) -> str:
        return self.text()


def _unquoted(topic: Topic) -> Topic:
    """A page's number gives nothing away, but a heading or a label is the user's text."""
    kind, name, _ = topic.quotation.place
    place = Place(kind, "" if kind == HEADING else name)
    return topic._replace(quotation=topic.quotation._replace(sentence="", place=place))
