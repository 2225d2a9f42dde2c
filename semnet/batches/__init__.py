"""A corpus prepared once, in batches, and the means to run a function over them anywhere."""

from semnet.batches.annotated import Annotated, annotate
from semnet.batches.prepared import Batch, Prepared

__all__ = ["Annotated", "Batch", "Prepared", "annotate"]
