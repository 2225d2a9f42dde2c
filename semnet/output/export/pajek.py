"""A network and its communities for Pajek."""

from pathlib import Path

from semnet.layout.routes import link_numbers
from semnet.network.graph import Graph, distinct_labels
from semnet.output.export.columns import one_line

# A Pajek label has no escapes but character references.
_REFERENCES = str.maketrans({'"': "&#34;", "\\": "&#92;"})


def write_pajek_files(graph: Graph, folder: Path) -> None:
    write_pajek(graph, folder / "network.net")
    write_partition(graph, folder / "network.clu")


def write_pajek(graph: Graph, path: Path) -> None:
    """Write an arranged network, with its labels, positions and weights."""
    # Pajek draws in the unit square, with y downwards.
    places = graph.nodes[["x", "y"]].to_numpy(float) * (1, -1)
    low, high = places.min(axis=0), places.max(axis=0)
    places = 0.5 + 0.9 * (places - (low + high) / 2) / ((high - low).max() or 1)
    lines = [f"*Vertices {len(places)}"]
    for number, (label, (x, y)) in enumerate(
        zip(distinct_labels(graph.nodes), places, strict=True), 1
    ):
        lines.append(f'{number} "{one_line(label).translate(_REFERENCES)}" {x:.4f} {y:.4f} 0.5')
    lines.append("*Arcs" if graph.directed else "*Edges")
    for (source, target), weight in zip(
        link_numbers(graph).tolist(), graph.edges["weight"], strict=True
    ):
        lines.append(f"{source + 1} {target + 1} {weight}")
    _write_lines(lines, path)


def write_partition(graph: Graph, path: Path) -> None:
    """Write each node's community, in the order of `write_pajek`."""
    _write_lines([f"*Vertices {len(graph.nodes)}", *map(str, graph.nodes["community"])], path)


def _write_lines(lines: list[str], path: Path) -> None:
    text = "\n".join(lines) + "\n"
    if not text.isascii():
        # Pajek needs the byte-order mark. On a comment line, other readers pass over it.
        text = "\ufeff% UTF-8\n" + text
    path.write_text(text, encoding="utf-8", newline="\r\n")
