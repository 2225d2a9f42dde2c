"""Semantic networks, collocations and keywords from texts and bibliographic records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semnet.errors import SemnetError
from semnet.version import __version__

if TYPE_CHECKING:
    from semnet.counting.matrices import Matrix
    from semnet.pipeline.build import build
    from semnet.pipeline.compare import compare
    from semnet.pipeline.rerun import rerun
    from semnet.pipeline.sweep import sweep
    from semnet.pipeline.tables import (
        concordance,
        crosstab,
        keywords,
        matrix,
        ngrams,
        pairs,
        read,
        save_table,
        score,
        tokens,
    )
    from semnet.readers import Corpus
    from semnet.results.comparison import Comparison
    from semnet.results.network import Network
    from semnet.results.sweep import Sweep

# fmt: off
# Each is imported on first use, so that the command starts at once.
_MODULES = {
    "counting.matrices": "Matrix",
    "pipeline.build": "build",
    "pipeline.compare": "compare",
    "pipeline.rerun": "rerun",
    "pipeline.sweep": "sweep",
    "pipeline.tables": "concordance crosstab keywords matrix ngrams pairs read save_table score "
        "tokens",
    "readers": "Corpus",
    "results.comparison": "Comparison",
    "results.network": "Network",
    "results.sweep": "Sweep",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = [
    "Comparison", "Corpus", "Matrix", "Network", "SemnetError", "Sweep", "__version__", "build",
    "compare", "concordance", "crosstab", "keywords", "matrix", "ngrams", "pairs", "read", "rerun",
    "save_table", "score", "sweep", "tokens",
]
# fmt: on


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'semnet' has no attribute {name!r}")
    return getattr(import_module(f"semnet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
