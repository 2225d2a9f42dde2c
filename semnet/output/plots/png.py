"""Pixels as a PNG file (ISO 15948).

Pillow tries four filters on each row. A figure's flat colours pack smaller with none, and in
less than half the time.
"""

import struct
import zlib
from collections.abc import Iterator

import numpy as np
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOR_TYPES = {"L": 0, "RGB": 2}
_ROWS_AT_ONCE = 512
_LEVEL = 3  # the highest of zlib's quick ones
_METRES_AN_INCH = 0.0254


def png_bytes(image: Image.Image, mode: str, dpi: int) -> bytes:
    """`mode` is "RGB" or, for greys, "L"."""
    packer, dots = zlib.compressobj(_LEVEL), round(dpi / _METRES_AN_INCH)
    chunks = {
        b"IHDR": struct.pack(">2I5B", *image.size, 8, _COLOR_TYPES[mode], 0, 0, 0),
        b"pHYs": struct.pack(">2IB", dots, dots, 1),
        b"tEXt": b"Software\0semnet",
        b"IDAT": b"".join(map(packer.compress, _bands(image, mode))) + packer.flush(),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )


def _bands(image: Image.Image, mode: str) -> Iterator[bytes]:
    """Some rows at a time, each after a 0 that stands for "no filter"."""
    for top in range(0, image.height, _ROWS_AT_ONCE):
        band = image.crop((0, top, image.width, min(top + _ROWS_AT_ONCE, image.height)))
        rows = np.asarray(band.convert(mode)).reshape(band.height, -1)
        yield np.pad(rows, ((0, 0), (1, 0))).tobytes()
