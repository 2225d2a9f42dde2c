"""Keep the linear algebra library to one thread, since the cores go to batches."""

from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Between our many small products, its own threads would only spin."""
    with threadpool_limits(1, "blas"):
        yield
