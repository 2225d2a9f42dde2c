"""Semantic networks, collocations and keywords from texts and bibliographic records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semnet.errors import SemnetError
from semnet.version import __version__

if TYPE_CHECKING:
    from semnet.counting.matrices import Matrix
    from semnet.layout.picture import Picture
    from semnet.pipeline.brief import brief, summarize
    from semnet.pipeline.build import build
    from semnet.pipeline.calls import Source
    from semnet.pipeline.compare import compare
    from semnet.pipeline.rerun import rerun
    from semnet.pipeline.sweep import sweep
    from semnet.pipeline.tables import (
        Table,
        concordance,
        crosstab,
        keywords,
        matrix,
        ngrams,
        pairs,
        read,
        save_table,
        score,
        table,
        tokens,
        vocabulary,
    )
    from semnet.readers import Corpus
    from semnet.results.brief import Brief
    from semnet.results.comparison import Comparison
    from semnet.results.network import CorpusNetwork, Network
    from semnet.results.sweep import Sweep
    from semnet.results.vocabulary import Vocabulary

# fmt: off
# Each is imported on first use, so that the command starts at once.
_MODULES = {
    "counting.matrices": "Matrix",
    "layout.picture": "Picture",
    "pipeline.brief": "brief summarize",
    "pipeline.build": "build",
    "pipeline.calls": "Source",
    "pipeline.compare": "compare",
    "pipeline.rerun": "rerun",
    "pipeline.sweep": "sweep",
    "pipeline.tables": "concordance crosstab keywords matrix ngrams pairs read save_table score "
        "table tokens vocabulary Table",
    "readers": "Corpus",
    "results.brief": "Brief",
    "results.comparison": "Comparison",
    "results.network": "CorpusNetwork Network",
    "results.sweep": "Sweep",
    "results.vocabulary": "Vocabulary",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = [
    "Brief", "Comparison", "Corpus", "CorpusNetwork", "Matrix", "Network", "Picture", "SemnetError",
    "Source", "Sweep", "Table", "Vocabulary", "__version__", "brief", "build", "compare",
    "concordance", "crosstab", "keywords", "matrix", "ngrams", "pairs", "read", "rerun",
    "save_table", "score", "summarize", "sweep", "table", "tokens", "vocabulary",
]
# fmt: on


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'semnet' has no attribute {name!r}")
    return getattr(import_module(f"semnet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
