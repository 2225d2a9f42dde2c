"""What a brief says around its topics."""

from typing import NamedTuple

from semnet.briefing.finding import Topic
from semnet.briefing.places import HEADING, PAGE, SLIDE
from semnet.messages import amount, commas, say, semicolons, sentences, translatable
from semnet.results.brief import Brief

_PLACES = translatable(
    {PAGE: "page {name}", SLIDE: "slide {name}", HEADING: "under the heading “{name}”"}
)


class Section(NamedTuple):
    heading: str
    keywords: str
    sentence: str
    place: str


def title(brief: Brief) -> str:
    files = brief.study.inputs
    if brief.options.excerpts and len(files) == 1 and files[0].path.name != "-":
        return say("Brief of {name}", name=files[0].path.name)
    return say("Brief of {name}", name=amount(len(brief.documents), brief.study.noun))


def sections(brief: Brief) -> list[Section]:
    return [
        Section(
            say("{number}. {name} ({share:.0%})", number=at, name=topic.name, share=topic.share),
            semicolons(topic.keywords),
            topic.quotation.sentence,
            place_of(brief, topic),
        )
        for at, topic in enumerate(brief.entries, 1)
    ]


def place_of(brief: Brief, topic: Topic) -> str:
    """The title names a lone document already."""
    _, document, place, depth = topic.quotation
    if document < 0:
        return ""
    parts = [say(_PLACES[place.kind], name=place.name)] if place.name else []
    if place.label:
        parts = [say("page {name} (printed as {label})", name=place.name, label=place.label)]
    if len(brief.documents) == 1:
        return commas(parts) or say("{depth:.0%} into the text", depth=depth)
    name = brief.documents[document]
    return commas([name if brief.options.excerpts else say("document {name}", name=name), *parts])


def caption(brief: Brief) -> str:
    several = say("The documents follow each other in the order in which they were read.")
    parts = say(
        "The bars give each topic's share of the text. The strips follow the text from its start "
        "to its end, and are dark where the topic comes up."
    )
    return sentences([parts, several if len(brief.documents) > 1 else ""])


def method(brief: Brief) -> str:
    is_paged = any(topic.quotation.place.kind == PAGE for topic in brief.entries)
    return sentences(
        [
            say(
                "semnet grouped the text's sentences into topics, and named each topic by the "
                "keywords that set it apart. Shares are of all {words}.",
                words=amount(brief.study.terms.tokens, "word"),
            ),
            say("Pages are counted from the first of the file.") if is_paged else "",
        ]
    )
