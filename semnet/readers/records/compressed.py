"""What is kept of records between passes, in about a third of its memory."""

import marshal
from collections.abc import Mapping
from typing import Any

import pyarrow as pa


class CompressedColumns:
    """Columns of strings, or of lists or tuples of them. A string in several is stored once."""

    def __init__(self, columns: Mapping[str, list[Any]]) -> None:
        data = marshal.dumps(dict(columns))
        self._data, self._full_size = pa.compress(data, "zstd", asbytes=True), len(data)
        self.size = len(self._data)

    def columns(self) -> dict[str, list[Any]]:
        return dict(marshal.loads(pa.decompress(self._data, self._full_size, "zstd")))
