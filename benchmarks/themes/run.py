"""How well semnet's themes match known classes, beside other methods, and what a verdict is worth.

    python benchmarks/themes/run.py DATA [--sets themes_by_language] [--meaning NAME] [--bertopic]

DATA holds themes/, with CSV files of `id`, a text or keyword column and `class`. A score is the
adjusted mutual information of class and theme. A theme's purity is the share of its documents that
are of its commonest class. `--bertopic` needs that package.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from recipes import RECIPES, bertopic, by_terms
from sklearn.metrics import adjusted_mutual_info_score

import semnet


def scores(
    records: pd.DataFrame, arguments: argparse.Namespace
) -> tuple[dict[str, float], pd.DataFrame]:
    """Each method's score, and the verdict and purity of each of semnet's themes."""
    corpus = semnet.read(records.drop(columns="class"), quiet=True)
    network = semnet.build(corpus, meaning=arguments.meaning, quiet=True)
    matrix = semnet.matrix(
        corpus, kind="document-term", phrases=network.options.phrases, quiet=True
    )
    classes = records.set_index("id")["class"].reindex(matrix.rows)

    def by_drawn_terms(nodes: pd.DataFrame) -> np.ndarray:
        nodes = nodes[nodes["community"] > 0]
        terms = pd.Index(matrix.columns).get_indexer(nodes["id"])
        assert (terms >= 0).all()
        return by_terms(matrix.values, terms, nodes["community"].to_numpy())

    found = {}
    if not arguments.no_peers:
        found = {name: way(matrix.values, classes.nunique()) for name, way in RECIPES.items()}
        links = network.update(themes="links", resamples=0)
        found["semnet --themes links, by its drawn terms"] = by_drawn_terms(links.nodes)
    if arguments.bertopic:
        found["BERTopic"] = bertopic(records.set_index("id").iloc[:, 0][matrix.rows].tolist())
    found["semnet, by its drawn terms"] = by_drawn_terms(network.nodes)
    themes = network.documents.set_index("document")["theme"].reindex(matrix.rows)
    found["semnet, the documents' themes"] = themes.fillna(0).to_numpy(int)
    crossed = pd.crosstab(themes.to_numpy(float), classes.to_numpy())
    verdicts = network.communities.set_index("community")[["verdict", "stability", "chance"]]
    return (
        {name: adjusted_mutual_info_score(classes, groups) for name, groups in found.items()},
        verdicts.assign(purity=crossed.max(axis=1) / crossed.sum(axis=1)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", default="themes")
    parser.add_argument("--meaning", default="builtin")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--bertopic", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    columns, themes = {}, {}
    for path in sorted((arguments.data / arguments.sets).glob("*.csv*")):
        name = path.name.split(".")[0]
        columns[name], themes[name] = scores(pd.read_csv(path, dtype=str).dropna(), arguments)
    table, verdicts = pd.DataFrame(columns), pd.concat(themes)
    print(table.assign(mean=table.mean(axis=1)).round(3).to_string())
    print(verdicts.groupby("verdict")["purity"].agg(["size", "mean", "min"]).round(2).to_string())


if __name__ == "__main__":
    main()
