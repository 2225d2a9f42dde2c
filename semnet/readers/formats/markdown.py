"""Markdown without its marks, link addresses, code blocks and front matter."""

import re

from semnet.options.reading import ReadOptions
from semnet.readers.formats.source import Converted, Format, Source
from semnet.readers.formats.web_pages import converted_page

_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_SIGNS = tuple(
    map(re.compile, (r"\n#{1,6} \S", r"\]\((?:https?:|[\w./#-]+\))", "\n```", r"\*\*\w[^*\n]*\*\*"))
)
# Plain text is streamed, so a file larger than this is Markdown only if its name says so.
_MAX_GUESSED = 2_000_000


def recognise(head: str, source: Source, options: ReadOptions) -> Format | None:
    if source.suffix not in (".md", ".markdown", ".rmd", ".qmd"):
        if options.lines or source.size > _MAX_GUESSED:
            return None
        start = "\n" + head[:10_000]
        if sum(bool(sign.search(start)) for sign in _SIGNS) < 2:
            return None
    return Format("Markdown", text=_text)


def _text(source: Source) -> Converted:
    return converted_page(as_html(source), also_unseen=("pre",))


def as_html(source: Source) -> str:
    from markdown_it import MarkdownIt

    # Indented lines are paragraphs far more often than code, in what people bring here.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    return str(parser.render(_FRONT_MATTER.sub("", source.read())))
