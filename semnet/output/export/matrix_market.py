"""Sparse matrices in Matrix Market form, with their labels in two side files."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from semnet.output.export.columns import one_line
from semnet.ownership import MATRIX_MARK


def label_paths(path: Path) -> tuple[Path, Path]:
    """Where the row labels and the column labels of the matrix in `path` are."""
    return path.with_suffix(".rows.txt"), path.with_suffix(".columns.txt")


def write_matrix_market(
    matrix: Any, rows: Iterable[object], columns: Iterable[object], path: Path
) -> None:
    """Write x.mtx, and one label a line in x.rows.txt and x.columns.txt."""
    from scipy.io import mmwrite
    from scipy.sparse import csr_array

    comments = [MATRIX_MARK]
    for what, labels, side in zip(
        ("rows", "columns"), (rows, columns), label_paths(path), strict=True
    ):
        content = "".join(f"{one_line(str(label))}\n" for label in labels).encode()
        side.write_bytes(content)
        comments.append(
            f"SHA-256 of the labels of the {what}: {hashlib.sha256(content).hexdigest()}"
        )
    with path.open("wb") as file:
        comment = "\n".join(f" {line}" for line in comments)
        mmwrite(file, csr_array(matrix).sorted_indices(), comment, symmetry="general")
