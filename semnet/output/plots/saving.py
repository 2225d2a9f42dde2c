"""Figures as files. The same figure always gives the same bytes."""

import io
import os
import re
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

from semnet.errors import SemnetError
from semnet.messages import say
from semnet.options.running import FIGURE_FORMATS
from semnet.output.plots.lettering import Label
from semnet.output.plots.look import house_style
from semnet.output.plots.words import font_advice

_DPI = {"png": 300, "tiff": 600}
PIXEL_FORMATS = frozenset(_DPI)
_MOST_PIXELS = 60e6
_METADATA: dict[str, dict[str, str | None]] = {
    "svg": {"Creator": "semnet", "Date": None},
    "pdf": {"Creator": "semnet", "Producer": "semnet", "CreationDate": None},
    "eps": {"Creator": "semnet"},
}
_PATH_DATA = re.compile(r'<path d="[^"]*')
_FURTHER_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
_EPS_DATE = re.compile(rb"%%CreationDate: [^\n]*\n")


def figure_format(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if (kind := "tiff" if kind == "tif" else kind) not in FIGURE_FORMATS:
        raise SemnetError(
            say(
                "{path}: a figure can't be saved so. End the name in .tiff, .eps, .png, "
                ".svg or .pdf.",
                path=path,
            )
        )
    return kind


class Rendered:
    """A figure that will not change any more, so that it is drawn once in each format."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._files: dict[str, bytes] = {}

    def drawn_as(self, kind: str) -> Callable[[], bytes]:
        """Draw it now. What is returned compresses it, which another thread may do."""
        if kind in self._files:
            return lambda: self._files[kind]
        encoded = _drawn(self.figure, kind)
        return lambda: self._files.setdefault(kind, encoded())

    def file(self, kind: str) -> bytes:
        return self.drawn_as(kind)()


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a .png (300 dpi), .tiff (600 dpi), .svg, .pdf or .eps."""
    Path(path).write_bytes(render(figure, figure_format(path)))


def render(figure: Figure, kind: str, dpi: int | None = None) -> bytes:
    return _drawn(figure, kind, dpi)()


@house_style()
def svg_text(figure: Figure) -> str:
    """A document that needs no fonts."""
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata=_METADATA["svg"])
    return _PATH_DATA.sub(_to_hundredths, buffer.getvalue())


def font_note(*figures: Figure) -> str:
    """What to tell the user if these figures have letters that no font can draw, or else ""."""
    items = [item for figure in figures for item in figure.artists]
    items += [item for figure in figures for axes in figure.axes for item in axes.texts]
    return font_advice(item.get_text() for item in items if isinstance(item, Label))


def _drawn(figure: Figure, kind: str, dpi: int | None = None) -> Callable[[], bytes]:
    """Draw it now. What is returned gives the file, without matplotlib."""
    if kind == "svg":
        return svg_text(figure).encode
    if kind not in _DPI:
        buffer = io.BytesIO()
        with house_style():
            figure.savefig(buffer, format=kind, metadata=_METADATA[kind])
        data = buffer.getvalue()
        return lambda: _EPS_DATE.sub(b"", data, count=1) if kind == "eps" else data
    dpi = dpi or _DPI[kind]
    if figure.get_size_inches().prod() * dpi**2 > _MOST_PIXELS:
        dpi = min(dpi, _DPI["png"])
    # Journals refuse a channel for transparency.
    mode = "L" if getattr(figure, "greyscale", False) else "RGB"
    return partial(_encoded, _pixels(figure, dpi), kind, mode, dpi)


@house_style()
def _pixels(figure: Figure, dpi: int) -> Image.Image:
    shown_at, figure.dpi = figure.dpi, dpi
    try:
        width, height = (round(side) for side in figure.bbox.size)
        renderer = RendererAgg(width, height, dpi)
        figure.draw(renderer)
    finally:
        figure.dpi = shown_at
    return Image.frombuffer("RGBA", (width, height), renderer.buffer_rgba())


def _encoded(image: Image.Image, kind: str, mode: str, dpi: int) -> bytes:
    buffer, image = io.BytesIO(), image.convert(mode)
    if kind == "tiff":
        image.save(buffer, kind, dpi=(dpi, dpi), compression="tiff_lzw", software="semnet")
    else:
        signature = PngImagePlugin.PngInfo()
        signature.add_text("Software", "semnet")
        # Runs of one colour are most of a figure, and are the quickest to compress.
        image.save(buffer, kind, dpi=(dpi, dpi), compress_type=zlib.Z_RLE, pnginfo=signature)
    return buffer.getvalue()


def _to_hundredths(path_data: re.Match[str]) -> str:
    """A hundredth of a point can't be seen, and further digits are half of the file."""
    return _FURTHER_DIGITS.sub("", path_data[0]).replace(" \n", "")
