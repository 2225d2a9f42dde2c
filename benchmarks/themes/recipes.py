"""Classical ways to find themes, each from a matrix of documents by semnet's terms.

A recipe gives each document a group. `classes` is their true number, which only some are told.
"""

import random

import igraph
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, triu
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import TfidfTransformer

Groups = NDArray[np.integer]


def by_terms(counts: csr_array, terms: Groups, group: Groups) -> Groups:
    """For groups of terms, each document's nearest by cosine, or -1 if it has none of the terms."""
    present = csr_array(counts[:, terms] > 0, dtype=float)
    holders = present.sum(axis=0)
    rarity = np.log(counts.shape[0] / holders)
    centres = (group[:, None] == np.unique(group)) * (rarity * np.sqrt(holders))[:, None]
    lengths = np.maximum(np.linalg.norm(centres, axis=0), 1e-12)
    scores = present @ diags_array(rarity) @ (centres / lengths)
    return np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), -1)


def _associations(counts: csr_array, most: int) -> tuple[Groups, igraph.Graph]:
    """The commonest terms, linked by association strength within documents."""
    present = csr_array(counts > 0, dtype=float)
    holders = present.sum(axis=0)
    terms = np.argsort(-holders, kind="stable")[: min(most, (holders > 1).sum())]
    pairs = triu(present[:, terms].T @ present[:, terms], 1, format="coo")
    strength = pairs.data / holders[terms][pairs.row] / holders[terms][pairs.col]
    igraph.set_random_number_generator(random.Random(0))
    edges = np.column_stack((pairs.row, pairs.col)).tolist()
    return terms, igraph.Graph(len(terms), edges, edge_attrs={"weight": strength.tolist()})


def walktrap(counts: csr_array, classes: int) -> Groups:
    terms, graph = _associations(counts, 250)
    found = graph.community_walktrap("weight").as_clustering()
    return by_terms(counts, terms, np.array(found.membership))


def modularity(counts: csr_array, classes: int) -> Groups:
    terms, graph = _associations(counts, 1000)
    found = graph.community_leiden("modularity", "weight", n_iterations=3)
    return by_terms(counts, terms, np.array(found.membership))


def _recurring(counts: csr_array) -> csr_array:
    counts = counts[:, np.flatnonzero((counts > 0).sum(axis=0) > 1)].astype(float)
    indices, starts = counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
    return csr_array((counts.data, indices, starts), counts.shape)


def _weighted(counts: csr_array) -> csr_array:
    return TfidfTransformer(sublinear_tf=True).fit_transform(_recurring(counts))


def lda(counts: csr_array, classes: int) -> Groups:
    model = LatentDirichletAllocation(classes, random_state=0)
    return model.fit_transform(_recurring(counts)).argmax(axis=1)


def nmf(counts: csr_array, classes: int) -> Groups:
    model = NMF(classes, init="nndsvd", max_iter=500, random_state=0)
    return model.fit_transform(_weighted(counts)).argmax(axis=1)


def k_means(counts: csr_array, classes: int) -> Groups:
    return KMeans(classes, n_init=10, random_state=0).fit_predict(_weighted(counts))


def bertopic(texts: list[str]) -> Groups:
    """With its defaults, its multilingual model beyond English, and its outliers given a topic."""
    from bertopic import BERTopic

    is_english = np.mean([text[:20].isascii() for text in texts]) > 0.9
    model = BERTopic(language="english" if is_english else "multilingual")
    model.umap_model.set_params(random_state=0)
    topics, _ = model.fit_transform(texts)
    if -1 in topics:
        topics = model.reduce_outliers(texts, topics, strategy="embeddings")
    return np.array(topics)


RECIPES = {
    "Walktrap on 250 terms, as in bibliometrix": walktrap,
    "Modularity on 1,000 terms, close to VOSviewer": modularity,
    "LDA, told the number of classes": lda,
    "k-means, told the number of classes": k_means,
    "NMF, told the number of classes": nmf,
}
