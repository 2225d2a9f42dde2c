"""Text that some program has decoded wrongly, as in "niÃ±o"."""


def mended(text: str) -> str:
    """Line by line, since files that were pasted together are garbled only in part."""
    if text.isascii():
        return text
    from ftfy import fix_encoding

    return "\n".join(line if line.isascii() else fix_encoding(line) for line in text.split("\n"))
