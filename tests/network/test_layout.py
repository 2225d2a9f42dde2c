import itertools
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from drawn_graphs import planted_graph
from scipy.spatial import Delaunay

from semnet.layout.forces import ALGORITHMS
from semnet.layout.placement import Sheet, place_nodes
from semnet.layout.routes import link_numbers
from semnet.layout.sizes import as_points
from semnet.layout.spacing import separate
from semnet.layout.territories import divide_page, page_samples, spread
from semnet.layout.untangling import untangle

PAGE = (1000.0, 800.0)


def placed(sizes, layout="forceatlas2", seed=1, labelled=None, **shape):
    graph = planted_graph(sizes, seed=seed, **shape)
    links, communities = link_numbers(graph), graph.nodes["community"].to_numpy() - 1
    count = len(communities)
    marked = np.arange(count) < (labelled or count)
    boxes = np.random.default_rng(seed).uniform((40, 25), (110, 45), (count, 2))
    boxes[~marked] = 4
    half = (boxes[:, 0] + 1j * boxes[:, 1]) / 2
    sheet = Sheet(links, np.full(len(links), 1.4), communities, half, marked, complex(*PAGE), 40)
    positions = as_points(place_nodes(sheet, layout, seed))
    return positions, boxes, communities, links


def overlaps(positions, boxes):
    close = (np.abs(positions[:, None] - positions) < (boxes[:, None] + boxes) / 2).all(axis=2)
    return int(np.triu(close, 1).sum())


def crossings(positions, links):
    def left(a, b, c):
        return ((positions[b] - positions[a]).conjugate() * (positions[c] - positions[a])).imag > 0

    return sum(
        left(a, b, c) != left(a, b, d) and left(c, d, a) != left(c, d, b)
        for (a, b), (c, d) in itertools.combinations(links, 2)
        if len({a, b, c, d}) == 4
    )


def lattice_layout(name, side):
    lattice = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    links, rng = np.array(lattice.edges), np.random.default_rng(0)
    start = rng.normal(size=side**2) + 1j * rng.normal(size=side**2)
    return lattice, links, ALGORITHMS[name](start, links, np.ones(len(links)), rng)


def relative_link_length(positions, links):
    distances = np.abs(positions[:, None] - positions)
    return distances[tuple(links.T)].mean() / distances.mean()


@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_algorithm_recovers_the_shape_of_a_lattice(name):
    lattice, _, positions = lattice_layout(name, 6)
    steps = nx.floyd_warshall_numpy(lattice)
    assert np.corrcoef(steps.ravel(), np.abs(positions[:, None] - positions).ravel())[0, 1] > 0.7


@pytest.mark.parametrize("name", ALGORITHMS)
def test_links_stay_short_where_nodes_meet_only_a_sample(name):
    _, links, positions = lattice_layout(name, 30)
    assert relative_link_length(positions, links) < 0.15


def test_forceatlas2_balances_its_forces_as_networkx_does():
    lattice, links, ours = lattice_layout("forceatlas2", 10)
    theirs = nx.forceatlas2_layout(
        lattice, seed=1, max_iter=200, strong_gravity=True, gravity=0.1, scaling_ratio=1
    )
    theirs = np.array([complex(*theirs[node]) for node in lattice])
    assert np.std(ours) == pytest.approx(np.std(theirs), rel=0.1)
    expected = relative_link_length(theirs, links)
    assert relative_link_length(ours, links) == pytest.approx(expected, rel=0.2)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_strong_link_is_shorter(name):
    start = np.array([-1, 0.2j, 1])
    links, weights = np.array([[0, 1], [1, 2]]), np.array([8.0, 1.0])
    a, b, c = ALGORITHMS[name](start, links, weights, np.random.default_rng(0))
    assert abs(a - b) < 0.8 * abs(b - c)


@pytest.mark.parametrize("layout", ALGORITHMS)
def test_communities_lie_apart_on_a_well_filled_page(layout):
    positions, boxes, communities, _ = placed([20, 15, 12, 10, 8, 7, 5, 3], layout)
    assert overlaps(positions, boxes) == 0
    for community in range(7):
        hull = Delaunay(positions[communities == community])
        assert (hull.find_simplex(positions[communities != community]) < 0).all()
    filled = np.ptp(positions, axis=0) / PAGE
    assert (filled > 0.75).all() and (filled < 1.05).all()


def test_linked_nodes_are_nearer_than_others_of_their_community():
    positions, _, communities, links = placed([30, 25, 20], bridges=0)
    distances = np.linalg.norm(positions[:, None] - positions, axis=2)
    alike = np.triu(communities[:, None] == communities, 1)
    assert distances[tuple(links.T)].mean() < 0.75 * distances[alike].mean()


@pytest.mark.parametrize("sizes", [[1], [2], [3], [2, 2], [2] * 30, [40, 2, 2, 1], [2] * 70])
def test_any_mix_of_components_is_packed_without_overlap(sizes):
    positions, boxes, *_ = placed(sizes, bridges=0)
    assert overlaps(positions, boxes) == 0
    assert (np.ptp(positions, axis=0) < 1.5 * np.array(PAGE)).all()


def test_in_a_crowd_minor_nodes_keep_off_the_labels():
    positions, boxes, *_ = placed([400, 300, 200, 100], labelled=60)
    assert overlaps(positions[:60], boxes[:60]) == 0
    covered = (np.abs(positions[60:, None] - positions[:60]) < boxes[:60] / 2).all(axis=2)
    assert not covered.any()
    assert len(np.unique(positions, axis=0)) > 990


def test_boxes_on_one_spot_come_apart():
    positions = separate(np.zeros(40, complex), np.full(40, 40 + 10j), np.zeros(40, int), 0)
    assert overlaps(np.c_[positions.real, positions.imag], np.full((40, 2), (80, 20))) == 0


def test_each_territory_has_its_share_of_the_page():
    shares = np.array([0.4, 0.25, 0.15, 0.1, 0.06, 0.04])
    walls, _ = divide_page(np.exp(1j * np.arange(6)), shares, np.zeros((6, 6)), 1000 + 800j, 0)
    areas = np.array([area for _, area in walls.grounds(1000 + 800j, 1000)])
    assert areas / areas.sum() == pytest.approx(shares, abs=0.02)


def test_spreading_evens_out_a_clump():
    rng = np.random.default_rng(0)
    clump = rng.standard_cauchy(200) + 1j * rng.standard_cauchy(200)
    result = spread(clump, np.ones(200), page_samples(100 + 100j, 4000))
    assert np.sort(np.abs(result[:, None] - result), axis=1)[:, 1].min() > 3


def test_a_shuffled_ring_is_untangled():
    places = 100 * np.exp(2j * np.pi * np.random.default_rng(0).permutation(9) / 9)
    links = np.c_[np.arange(9), (np.arange(9) + 1) % 9]
    result = untangle(places, np.full(9, 5 + 5j), np.zeros(9, int), links, np.ones(9))
    assert crossings(places, links) > 3
    assert crossings(result, links) == 0
    assert set(result) == set(places)


def test_the_layout_loads_no_plotting_library():
    code = "import sys, semnet.layout.placement; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_hub_of_a_star_stands_in_its_middle(seed):
    links = np.c_[np.zeros(40, int), np.arange(1, 41)]
    half = np.full(41, 40 + 15j)
    star = Sheet(links, np.full(40, 1.4), np.zeros(41, int), half, half != 0, complex(*PAGE), 40)
    positions = as_points(place_nodes(star, "forceatlas2", seed))
    assert np.linalg.norm(positions[0] - positions.mean(axis=0)) < 30
