"""Terms or concepts by group."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from semnet.comparison.chance import adjusted
from semnet.comparison.crosstab import Crosstab, Overlap
from semnet.counting.matrices import document_terms
from semnet.counting.measures import significant
from semnet.counting.terms import labels, usage
from semnet.errors import SemnetError
from semnet.messages import say
from semnet.network.choice import commonest
from semnet.options.network import NodeOptions
from semnet.study.documents import left_out
from semnet.study.grouping import group_documents, shared_groups
from semnet.study.study import CorpusStudy
from semnet.text.strings import column, strings, take
from semnet.text.tokens import Integers

MOST_ROWS = 5_000_000
MOST_NAMES, NAMES_DRAWN = 250, 15
"""A table has room for every country, and a figure has not."""
_CANDIDATES, _NEARLY_ALL = 3000, 0.8


def cross_tabulate(study: CorpusStudy) -> Crosstab:
    """Terms come by falling number of documents, and the user's own in the user's order."""
    most = NAMES_DRAWN if study.options.plot else MOST_NAMES
    terms, groups = study.terms, shared_groups(study, group_documents(study, most_names=most))
    chosen = _chosen(study)
    if len(chosen) * len(groups.names) > MOST_ROWS:
        raise SemnetError(
            say(
                "{terms:,} terms by {groups:,} groups are over 5 million rows. Use a field with "
                "fewer values, or keep fewer terms with {--nodes} or {--min-frequency}.",
                terms=len(chosen),
                groups=len(groups.names),
            )
        )
    grouped, held = groups.of_document >= 0, document_terms(terms, chosen).sign()
    counts, holders = (groups.members.T @ held).toarray().T, grouped.astype(np.int64) @ held
    names, shown = terms.words(chosen), labels(terms, chosen)
    order = np.argsort(-holders, kind="stable")
    if study.items.is_fixed:
        place = {name: at for at, name in enumerate(names)}
        listed = [name for name in terms.listed if name in place or not _is_limited(study)]
        counts = np.vstack([counts, np.zeros(len(groups.names), np.int64)])
        rows = [place.get(name, -1) for name in listed]
        counts, holders = counts[rows], np.append(holders, [0])[rows]
        names = shown = [terms.labels.get(name, name) for name in listed]
        order = np.arange(len(listed))
    overlap = None
    if groups.overlap is not None:
        shared = (groups.overlap.T @ groups.overlap).toarray()
        overlap = Overlap(int(grouped.sum()), holders[order], shared)
    table = Crosstab(
        [names[at] for at in order],
        [shown[at] for at in order],
        groups.names,
        counts[order],
        groups.sizes,
        overlap,
    )
    everywhere = int((table.documents == table.sizes).all(axis=1).sum())
    if 2 * everywhere > len(table.terms):
        study.note(
            say(
                "{everywhere:,} of {terms:,} terms are in every document, so they can't differ. "
                "`semnet compare` weighs how often they occur.",
                everywhere=everywhere,
                terms=len(table.terms),
            )
        )
    elif doubtful := int((~table.reliable).sum()):
        study.note(
            say(
                "For {doubtful:,} of {terms:,} terms, expected counts are too small to trust p "
                "(see the column `reliable`). Fewer, larger groups help: {--bins}, {--periods} or "
                "{--where}.",
                doubtful=doubtful,
                terms=len(table.terms),
            )
        )
    return table


def _is_limited(study: CorpusStudy) -> bool:
    options, chosen = study.options, study.request.chosen
    return bool(options.top or chosen.get("nodes")) or options.min_frequency != 1


def _chosen(study: CorpusStudy) -> Integers:
    """--top counts terms here, as part of a term's rows would mean nothing."""
    options, chosen = NodeOptions.of(study.options), study.request.chosen
    if study.items.is_fixed and not _is_limited(study):
        return np.flatnonzero(study.terms.frequency)
    if limits := [chosen[name] for name in ("top", "nodes") if name in chosen]:
        options = replace(options, nodes=min(filter(None, limits), default=0))
    elif options.min_frequency == 1:
        return _leading(study, options)
    return commonest(study.frequency(), options)


def _leading(study: CorpusStudy, options: NodeOptions) -> Integers:
    """The commonest terms, unless the documents are so long that each has most of these."""
    frequency, documents = study.frequency(), left_out(study).analysed.sum()
    chosen = commonest(frequency, options)
    if np.median(usage(study.terms, chosen).documents) < documents:
        return chosen
    pool = commonest(frequency, replace(options, nodes=_CANDIDATES))
    varying = pool[usage(study.terms, pool).documents <= _NEARLY_ALL * documents]
    if len(varying) < options.nodes:
        return chosen
    study.note(
        say(
            "The commonest terms are in nearly every document, so the table has the commonest of "
            "those in at most {share:.0%}. With {--top:N} none is passed over.",
            share=_NEARLY_ALL,
        )
    )
    return varying[commonest(frequency[varying], options)]


def long_table(table: Crosstab) -> pa.Table:
    """A row for each term in each group."""
    term, group = np.indices(table.documents.shape).reshape(2, -1)
    numbers = {
        "documents": table.documents.ravel(),
        "percent": significant(table.percent.ravel()),
        "residual": table.residuals.ravel().round(10) + 0.0,
        "chi2": table.chi2.round(10)[term],
        "p": significant(table.p, 8)[term],
        "q": significant(adjusted(table.p), 8)[term],
        "reliable": table.reliable[term],
        "expected": significant(table.expected.ravel()),
        "group_size": table.sizes[group],
    }
    names = [take(strings(table.terms), term), take(strings(table.groups), group)]
    return pa.Table.from_arrays(
        [*names, *map(column, numbers.values())], ["term", "group", *numbers]
    )
