import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from drawn_graphs import arranged, planted_graph, with_shared
from scipy.spatial import Delaunay

from semnet.errors import SemnetError
from semnet.layout.palette import NEUTRAL
from semnet.layout.picture import Picture
from semnet.layout.sizes import as_points, node_boxes, node_centres

SIZES = [20, 16, 14, 12, 10, 8]


@pytest.fixture(scope="module")
def first():
    return arranged(with_shared(planted_graph(SIZES, words=2), 2))


def without(graph, ids):
    nodes = graph.nodes[~graph.nodes["id"].isin(ids)].reset_index(drop=True)
    kept = graph.edges[["source", "target"]].isin(list(nodes["id"])).all(axis=1)
    return replace(graph, nodes=nodes, edges=graph.edges[kept])


def with_newcomer(graph, name, partner):
    node = graph.nodes[graph.nodes["id"] == partner].assign(
        id=name, label=name, pagerank=graph.nodes["pagerank"].min(), frequency=50
    )
    link = pd.DataFrame({"source": [name], "target": [partner], "weight": [30.0]})
    nodes = pd.concat([graph.nodes, node], ignore_index=True)
    return replace(graph, nodes=nodes, edges=pd.concat([graph.edges, link], ignore_index=True))


def journeys(before, after):
    """How far each node moved, as a share of the page's width."""
    old, new = (pd.Series(node_centres(g.nodes), g.nodes["id"]) for g in (before, after))
    return (new - old).dropna().abs() / 1000


def assert_clean(graph):
    nodes = graph.nodes[graph.nodes["font_size"] > 0]
    centres, half = node_centres(nodes), node_boxes(nodes)
    apart, room = centres[:, None] - centres, half[:, None] + half
    assert ((abs(apart.real) < room.real) & (abs(apart.imag) < room.imag)).sum() == len(nodes)
    points, themes = as_points(centres), nodes["community"].to_numpy()
    for theme in set(themes) - {0}:
        if (themes == theme).sum() > 3:
            hull = Delaunay(points[themes == theme])
            assert (hull.find_simplex(points[themes != theme]) < 0).all()


def widest_hole(graph):
    """The radius of the largest empty circle inside a theme."""
    spots = np.random.default_rng(0).uniform(-550, 550, (20_000, 2))
    widest = 0
    for _, nodes in graph.nodes[graph.nodes["community"] > 0].groupby("community"):
        points = nodes[["x", "y"]].to_numpy()
        inside = spots[Delaunay(points).find_simplex(spots) >= 0]
        widest = max(widest, np.linalg.norm(inside[:, None] - points, axis=2).min(axis=1).max())
    return widest


def test_no_change_gives_the_very_same_picture_also_through_json(first):
    picture = Picture.from_json(json.loads(json.dumps(Picture.of(first).to_json())))
    assert picture == Picture.of(first) and hash(picture) == hash(Picture.of(first))
    again = arranged(first, picture, seed=2)
    pd.testing.assert_frame_equal(again.nodes, first.nodes, check_exact=True)


def test_twenty_edits_keep_the_picture_steady_clean_and_without_holes(first):
    rng, graph = np.random.default_rng(0), first
    for edit in range(20):
        # Two themes lose terms and the others gain them.
        nodes = graph.nodes
        changed = without(graph, [rng.choice(nodes["id"][nodes["community"].isin([1, 2])])])
        partner = rng.choice(nodes["id"][nodes["community"] > 2])
        after = arranged(with_newcomer(changed, f"term {edit}", partner), Picture.of(graph))
        assert journeys(graph, after).median() < 0.02
        assert_clean(after)
        assert arranged(after, Picture.of(after)).nodes.equals(after.nodes)
        graph = after
    assert widest_hole(graph) < 1.4 * widest_hole(first)
    assert np.ptp(graph.nodes["x"]) < 1000
    assert graph.communities["color"].equals(first.communities["color"])


def test_a_renamed_node_stays_about_where_it_was(first):
    name = first.nodes["id"].iloc[5]
    renamed = replace(
        first,
        nodes=first.nodes.replace({"id": {name: "new"}}),
        edges=first.edges.replace(name, "new"),
    )
    after = arranged(renamed, Picture.of(first))
    assert abs(node_centres(after.nodes)[5] - node_centres(first.nodes)[5]) < 50
    assert journeys(first, after).median() == 0


def test_themes_keep_their_colours_when_they_are_renumbered_split_and_joined(first):
    old = first.nodes["community"]
    themes = old.map({0: 0, 1: 2, 2: 1, 3: 3, 4: 4, 5: 5, 6: 5})
    themes[old[old == 1].index[::3]] = 6
    themes[old[old == 3].index[-1]] = 4
    changed = replace(first, nodes=first.nodes.assign(community=themes))
    matches = Picture.of(first).match_themes(changed)
    assert {new: match.theme.number for new, match in matches.items()} == {
        1: 2, 2: 1, 3: 3, 4: 4, 5: 5,
    }  # fmt: skip
    assert matches[1].overlap == 1 and matches[5].overlap == pytest.approx(10 / 18)
    after = arranged(changed, Picture.of(first))
    assert_clean(after)
    colors, former = after.communities["color"].tolist(), first.communities["color"].tolist()
    assert colors[:5] == [former[1], former[0], *former[2:5]] and colors[5] not in former


def test_a_picture_with_little_in_common_gives_only_its_colours(first):
    others = first.nodes["id"][first.nodes["community"] != 4]
    names = {name: f"other {name}" for name in others}
    graph = replace(
        first, nodes=first.nodes.replace({"id": names}), edges=first.edges.replace(names)
    )
    picture = Picture.of(first)
    after = arranged(graph, picture, seed=3)
    assert after.nodes[["x", "y"]].equals(arranged(graph, seed=3).nodes[["x", "y"]])
    assert after.communities["color"].is_unique
    assert after.communities["color"][3] == first.communities["color"][3]


def test_a_dragged_node_never_moves_and_others_make_way(first):
    name, target = first.nodes["id"].iloc[4], first.nodes.iloc[30]
    graph = arranged(first, Picture.of(first).dragged(name, target["x"], target["y"]))
    graph = arranged(without(graph, first.nodes["id"].tail(25)), Picture.of(graph))
    assert Picture.of(graph).pinned == {name}
    centres = node_centres(graph.nodes)
    assert centres[4] == complex(target["x"], target["y"])
    assert np.sort(abs(centres - centres[4]))[1] > 25
    assert_clean(without(graph, [name]))


def test_a_crowd_stays_put():
    crowd = arranged(planted_graph([300, 200, 100]))
    changed = with_newcomer(without(crowd, ["n7"]), "newcomer", "n400")
    after = arranged(changed, Picture.of(crowd))
    assert journeys(crowd, after).median() < 0.01
    assert_clean(after)


def test_shared_terms_are_grey_and_lie_between_the_themes(first):
    shared = first.nodes["community"] == 0
    assert set(first.nodes["color"][shared]) == {NEUTRAL}
    middles = first.nodes[~shared].groupby("community")[["x", "y"]].mean()
    assert (Delaunay(middles).find_simplex(first.nodes[shared][["x", "y"]]) >= 0).all()
    assert_clean(first)


@pytest.mark.parametrize("sizes", [[1], [2], [30], [1, 1, 1]])
def test_graphs_without_links_are_placed_and_kept(sizes):
    graph = planted_graph(sizes)
    before = arranged(replace(graph, edges=graph.edges[:0]))
    after = arranged(with_newcomer(before, "newcomer", "n0"), Picture.of(before))
    assert_clean(before), assert_clean(after)


@pytest.mark.parametrize(
    "stored",
    [
        {},
        {"nodes": [["a", "far", 0, 1]], "themes": []},
        {"nodes": [["a", float("nan"), 0, 1]], "themes": []},
        {"nodes": [], "themes": [[1, "url(x)", "a"]]},
    ],
)
def test_a_damaged_picture_is_refused(stored):
    with pytest.raises(SemnetError, match="picture can't be read"):
        Picture.from_json(stored)
