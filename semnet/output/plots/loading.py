"""A quicker start for a program that draws figures and shows nobody matplotlib's help."""

from matplotlib import artist


def skip_help_texts() -> None:
    """Call it before matplotlib's figures are imported, half of which goes on their docstrings."""
    vars(artist)["kwdoc"] = lambda kind: ""
    artist.Artist._update_set_signature_and_docstring = lambda: None  # type: ignore[attr-defined]
