"""Divide the page among communities.

Each community gets a convex cell with the area that it needs. The cells are a centroidal power
diagram (Aurenhammer 1987), found by Lloyd's (1982) iteration on sample points. Places are complex
(x + iy).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semnet.layout.forces import sum_by_node
from semnet.layout.untangling import all_swaps

_STRETCH = 1.25  # labels are wide, so cells are too
_ROUNDNESS = 3.2  # the page is a superellipse: 2 would be an ellipse
_COVER = 0.89  # of the rectangle around it
_SIDES = 24


@dataclass(frozen=True)
class Walls:
    """For each cell, the half-planes that bound it: outward normals (x + iy) and offsets."""

    normals: np.ndarray
    offsets: np.ndarray

    def excess(self, cells: np.ndarray, points: np.ndarray, half: np.ndarray) -> np.ndarray:
        """How far boxes of these half sizes reach past each wall; negative inside."""
        normals, points, half = self.normals[cells], points[:, None], half[:, None]
        reach = np.abs(normals.real) * half.real + np.abs(normals.imag) * half.imag
        along = normals.real * points.real + normals.imag * points.imag
        return np.asarray(along + reach - self.offsets[cells])

    def grounds(self, page: complex, nodes: int) -> list[tuple[np.ndarray, float]]:
        """For each cell, sample points that cover it, enough for its nodes, and its area."""
        samples = page_samples(page, max(2500, min(12 * nodes, 30_000), 3 * nodes))
        each = _COVER * page.real * page.imag / len(samples)
        grounds = []
        for normals, offsets in zip(self.normals, self.offsets, strict=True):
            outside = np.full(len(samples), -np.inf)
            for normal, offset in zip(normals, offsets, strict=True):
                np.maximum(outside, (samples * normal.conjugate()).real - offset, out=outside)
            within = samples[outside <= max(0, np.partition(outside, 8)[8])]
            grounds.append((within, each * len(within)))
        return grounds


class _Trial(NamedTuple):
    cost: float
    sites: np.ndarray
    powers: np.ndarray
    rotation: complex


def page_samples(page: complex, count: int) -> np.ndarray:
    """About `count` points spread evenly over the page, in no visible grid."""
    steps = np.arange(int(count / _COVER))
    across, up = 2 * (steps + 0.5) / len(steps) - 1, 2 * (steps * 0.6180339887498949 % 1) - 1
    inside = np.abs(across) ** _ROUNDNESS + np.abs(up) ** _ROUNDNESS <= 1
    return np.asarray((across * page.real + 1j * up * page.imag)[inside] / 2)


def divide_page(
    centres: np.ndarray,
    shares: np.ndarray,
    link_counts: np.ndarray,
    page: complex,
    gap: float,
    has_centre: bool = False,
) -> tuple[Walls, complex]:
    """Cells for communities at these centres, and the rotation that was applied to them.

    Of several rotations, the one wins that keeps linked communities closest and cells roundest.
    With `has_centre`, the first cell lies in the middle of the page.
    """
    if has_centre:
        # The others go round it in their order, each with a sector as wide as its share.
        ring = 1 + np.argsort(np.angle(centres[1:] - centres[0]), kind="stable")
        sectors = shares[ring] / shares[ring].sum()
        centres = np.zeros_like(centres)
        centres[ring] = np.exp(2j * np.pi * (np.cumsum(sectors) - sectors / 2))
    samples = _narrowed(page_samples(page, max(900, 60 * len(centres))))
    # Only order and direction count, so that a far component does not squeeze the rest.
    order = np.argsort(np.abs(centres), kind="stable")
    radii = np.empty(len(centres))
    radii[order] = np.sqrt(np.cumsum(shares[order]) - shares[order] / 2)
    if has_centre:
        radii = np.where(centres == 0, 0, 0.7)
    on_disc = radii * np.exp(1j * np.angle(centres))

    def trial(sites: np.ndarray, rotation: complex) -> _Trial:
        sites, powers, scatter = _power_diagram(sites, shares, samples, has_centre=has_centre)
        return _Trial(
            float(_link_length(sites, link_counts)) + 3 * scatter, sites, powers, rotation
        )

    thorough = len(centres) <= 30
    trials = []
    for rotation in np.exp(1j * np.pi * np.arange(4 if thorough else 1) / 4):
        rotated = on_disc * rotation
        sites = (rotated.real * page.real / _STRETCH + 1j * rotated.imag * page.imag) / 2
        trials.append(trial(sites, rotation))
        if thorough and link_counts.any():
            trials.append(trial(_swap_sites(trials[-1].sites, link_counts, has_centre), rotation))
    best = min(trials, key=lambda trial: trial.cost)
    return _walls(best.sites, best.powers, page, gap), best.rotation


def redivide_page(
    centres: np.ndarray, shares: np.ndarray, page: complex, gap: float, has_centre: bool
) -> Walls:
    """Cells with these shares that stay near the centres which communities have already."""
    samples = _narrowed(page_samples(page, max(900, 60 * len(centres))))
    apart = 0.01 * np.exp(1j * np.arange(len(centres)))  # no two sites on one spot
    sites, powers, _ = _power_diagram(
        _narrowed(centres) + apart, shares, samples, range(15, 18), has_centre
    )
    return _walls(sites, powers, page, gap)


def _narrowed(points: np.ndarray) -> np.ndarray:
    return np.asarray(points.real / _STRETCH + 1j * points.imag)


def _link_length(sites: np.ndarray, link_counts: np.ndarray) -> np.ndarray:
    """The mean squared length of the links between communities, for each row of sites."""
    squares = np.abs(sites[..., :, None] - sites[..., None, :]) ** 2
    return np.asarray((link_counts * squares).sum(axis=(-1, -2)) / max(link_counts.sum(), 1))


def _swap_sites(sites: np.ndarray, link_counts: np.ndarray, has_centre: bool) -> np.ndarray:
    """Swap the sites of two communities for as long as that shortens the links."""
    swaps = all_swaps(len(sites))
    swaps = swaps[swaps[:, 0] == 0] if has_centre else swaps
    for _ in sites:
        best = _link_length(sites[swaps], link_counts).round(3).argmin()
        if best == 0:
            break
        sites = sites[swaps[best]]
    return sites


def _power_diagram(
    sites: np.ndarray,
    shares: np.ndarray,
    samples: np.ndarray,
    centring: range = range(40),
    has_centre: bool = False,
) -> tuple[np.ndarray, np.ndarray, float]:
    """Sites and powers that give each cell its share, and the mean squared radius of cells.

    Sites move to the middles of their cells only in the steps of `centring`.
    """
    count = len(sites)
    area = np.ptp(samples.real) * np.ptp(samples.imag)
    powers = shares * area / 6
    x, y = samples.real.astype(np.float32), samples.imag.astype(np.float32)
    for step in range(50):
        terms = np.array([np.abs(sites) ** 2 - powers, 2 * sites.real, 2 * sites.imag], np.float32)
        bias, across, up = terms[..., None]
        owner = (bias - x * across - y * up).argmin(axis=0)
        sizes = np.bincount(owner, minlength=count)
        if step in centring:
            means = sum_by_node(owner, samples, count) / np.maximum(sizes, 1)
            sites = np.where(sizes > 0, means, sites)
            if has_centre:
                sites[0] = 0
        powers = powers + 0.3 * area * (shares - sizes / len(samples))
    misfit = np.abs(sizes / len(samples) / shares - 1).max()
    return sites, powers, float((np.abs(samples - sites[owner]) ** 2).mean() * (1 + misfit))


def _walls(sites: np.ndarray, powers: np.ndarray, page: complex, gap: float) -> Walls:
    towards = sites - sites[:, None]
    normals = _narrowed(towards)
    lengths = np.maximum(np.abs(normals), 1e-9)
    bias = np.abs(sites) ** 2 - powers
    offsets = (bias - bias[:, None]) / 2 / lengths
    np.fill_diagonal(offsets, 1e9)

    rim = np.exp(2j * np.pi * np.arange(_SIDES) / _SIDES)
    dual = _ROUNDNESS / (_ROUNDNESS - 1)
    support = np.abs(rim.real * page.real / 2) ** dual + np.abs(rim.imag * page.imag / 2) ** dual
    every_cell = (len(sites), 1)
    return Walls(
        np.hstack([normals / lengths, np.tile(rim, every_cell)]),
        np.hstack([offsets, np.tile(support ** (1 / dual), every_cell)]) - gap / 2,
    )


def spread(
    positions: np.ndarray, box_areas: np.ndarray, samples: np.ndarray, *, on_samples: bool = False
) -> np.ndarray:
    """Spread nodes over the area that the samples cover, keeping their order both ways.

    `on_samples` keeps them out of holes in that area.
    """
    result = np.empty_like(positions)
    pending = [(np.arange(len(positions)), samples)]
    while pending:
        nodes, area = pending.pop()
        if len(nodes) == 1:
            middle = area.sum() / len(area)
            result[nodes] = area[np.abs(area - middle).argmin()] if on_samples else middle
            continue
        wide = np.ptp(area.real) > _STRETCH * np.ptp(area.imag)
        part = np.real if wide else np.imag
        nodes = nodes[np.argsort(part(positions[nodes]), kind="stable")]
        area = area[np.argsort(part(area), kind="stable")]
        split = len(nodes) // 2
        cut = round(len(area) * box_areas[nodes[:split]].sum() / box_areas[nodes].sum())
        pending.append((nodes[:split], area[: max(cut, 1)]))
        pending.append((nodes[split:], area[min(cut, len(area) - 1) :]))
    return result
