"""--layout mds, against scikit-learn and against points whose places are known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.isotonic import IsotonicRegression
from sklearn.manifold import smacof

import semnet
from semnet.layout import scaling
from semnet.layout.sizes import label_boxes, node_centres

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"


def stress_of(points, dissimilarity):
    distances = pdist(points)
    fitted = IsotonicRegression().fit_transform(squareform(dissimilarity), distances)
    return np.sqrt(((distances - fitted) ** 2).sum() / (distances**2).sum())


@pytest.fixture(scope="module")
def network():
    return semnet.build(RECORDS, layout="mds", nodes=30, resamples=0, quiet=True)


def dissimilarity_of(network):
    labels = network.nodes["label"]
    return network.matrices["dissimilarity"].loc[labels, labels].to_numpy()


def test_points_are_found_again_from_the_order_of_their_distances():
    points = np.random.default_rng(1).normal(size=(40, 2))
    unlike = squareform(pdist(points) ** 3)
    found = scaling.scaled(unlike, 0)
    assert scaling.stress(found, unlike) < 0.005
    assert np.corrcoef(pdist(np.c_[found.real, found.imag]), pdist(points))[0, 1] > 0.999


def test_the_fit_is_as_good_as_scikit_learns(network):
    unlike = dissimilarity_of(network)
    theirs = smacof(unlike, metric=False, n_init=4, random_state=0, normalized_stress=True)[0]
    assert scaling.stress(scaling.scaled(unlike, 0), unlike) < stress_of(theirs, unlike) + 0.01


def test_the_stress_is_that_of_the_picture_as_drawn(network):
    expected = stress_of(network.nodes[["x", "y"]].to_numpy(), dissimilarity_of(network))
    assert network.graph.stress == pytest.approx(expected, abs=1e-4)
    assert f"the stress is {expected:.2f}" in network.summary()
    assert f"stress-1 was {network.graph.stress:.3f}" in network.file("methods.txt").decode()


def test_labels_stay_apart_and_themes_have_no_outlines(network):
    centres, half = node_centres(network.nodes), label_boxes(network.nodes)
    apart, room = centres[:, None] - centres, half[:, None] + half
    assert ((abs(apart.real) < room.real) & (abs(apart.imag) < room.imag)).sum() == len(centres)
    assert not any(network.view_data()["themes"]["rim"])


def test_drawing_fewer_links_moves_nothing(network):
    places = ["id", "x", "y"]
    assert network.update(links_per_node=1).nodes[places].equals(network.nodes[places])


def test_a_users_own_matrix_is_scaled_by_all_its_weights():
    points = np.random.default_rng(2).uniform(size=(12, 2))
    names, closeness = list("abcdefghijkl"), squareform(2 - pdist(points))
    own = pd.DataFrame(closeness, names, names)
    assert semnet.build(own, layout="mds", links_per_node=2, quiet=True).graph.stress < 0.05


def test_too_many_nodes_are_refused(network, monkeypatch):
    monkeypatch.setattr(scaling, "MOST_NODES", 20)
    with pytest.raises(semnet.SemnetError, match="places at most 20 nodes"):
        network.update(seed=5)
