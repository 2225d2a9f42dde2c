"""A corpus cut into words and tagged, which is the slow part that changes of terms reuse."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from semnet.batches.cluster import ClusterStore
from semnet.batches.local import LocalStore, Store, core_count, in_parallel
from semnet.batches.prepared import Prepared, annotate_batch, group, index_batches
from semnet.options.running import RunOptions
from semnet.progress import progress, report
from semnet.readers import Corpus
from semnet.text.boilerplate import repeats
from semnet.text.found_words import find_words, gather_evidence, join_found, merge_evidence
from semnet.text.settings import TextSettings
from semnet.text.survey import survey
from semnet.text.tokens import TaggedWords, Tokens

_SMALL_BATCH = 2_000_000
_NEVER_FITS = 200_000_000
"""In bytes of input. Memory that the first batches had filled would not all be given back."""


@dataclass(frozen=True)
class Annotated:
    store: Store
    """Its batches are `TaggedWords`."""
    settings: TextSettings
    jobs: int
    omitted: Counter[str] = field(default_factory=Counter)
    """The words of boilerplate, by its kind."""

    def prepared(self, give_terms: Callable[[TaggedWords], Tokens]) -> Prepared:
        """The corpus of the tokens that a picklable function makes of each batch."""
        return index_batches(self.store.derive(give_terms, "Finding terms"), self.jobs)


def annotate(corpus: Corpus, settings: TextSettings, run: RunOptions) -> Annotated:
    """Find the main languages, then cut and tag, here or on the cluster that `run` names."""
    settings = survey(corpus, settings)
    store: Store
    if run.scheduler:
        store = ClusterStore.read(corpus, settings, run)
    else:
        work = partial(annotate_batch, settings=settings)
        # Each core gets a few. Large ones take more memory, but repeat less work in tagging.
        wanted = (4 if settings.tagged else 8) * core_count(run.jobs)
        size = min(run.batch_size, max(_SMALL_BATCH, corpus.size // wanted))
        batches = in_parallel(work, group(corpus.parts, size), run.jobs, only_reads=True)
        expected = corpus.size // size + 1
        read = progress(_counted(batches, len(corpus)), "Reading", run.quiet, expected)
        store = LocalStore(read, run, fits=settings.in_lists or corpus.size < _NEVER_FITS)
    omitted = Counter[str]()
    if settings.drops_boilerplate:
        store, omitted = _without_repeats(store, len(corpus))
    if settings.may_find_words:
        evidence = store.reduce(gather_evidence, merge_evidence, "Finding words")
        if found := find_words(evidence, settings.cuts.chinese_words):
            store = store.derive(partial(join_found, found=found), "Finding words")
            settings = replace(settings, found_words=found)
    return Annotated(store, settings, run.jobs, omitted)


def _counted(batches: Iterable[TaggedWords], documents: int) -> Iterator[TaggedWords]:
    report("Reading documents", done := 0, documents)
    for words in batches:
        done += len(words.documents) - words.documents.continues
        yield words
        report("Reading documents", done, documents)


def _without_repeats(store: Store, documents: int) -> tuple[Store, Counter[str]]:
    """Also gives the words that are left out, of every kind."""
    label = "Finding repeated passages"
    sizes = list(store.map(_sizes, label))
    words, least = sum(size for size, _ in sizes), repeats.documents_needed(documents)
    if words and documents >= least:
        sample = partial(repeats.sampled_runs, share=repeats.MOST_WORDS / words)
        find = partial(repeats.find_repeats, least=least)
        found = store.reduce(sample, repeats.merge_runs, label, last=find)
        if len(found.runs):
            store = store.derive(partial(repeats.without_repeats, repeats=found), label)
            sizes = list(store.map(_sizes, label))
    return store, sum((omitted for _, omitted in sizes), Counter())


def _sizes(words: TaggedWords) -> tuple[int, Counter[str]]:
    return len(words), words.omitted
