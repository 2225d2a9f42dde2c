"""A real Dask cluster of two worker processes, on loopback."""

import os
from pathlib import Path

import pytest
from brute_force import PLAIN, as_texts, random_corpus
from distributed import LocalCluster
from studies import study_of

import semnet
from semnet.batches import cluster
from semnet.counting import terms

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    settings = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    folder = tmp_path_factory.mktemp("workers")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, local_directory=folder, **settings
    ) as local:
        yield local.scheduler_address
        cluster.connect(local.scheduler_address).close()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for number, text in enumerate(as_texts(random_corpus(3, documents=40))):
        (folder / f"{number}.txt").write_text(text)
    return folder


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("pairs", {"distances": True}),
        ("ngrams", {"n": "1-4"}),
        ("concordance", {"word": "wc"}),
        ("keywords", {}),
    ],
)
def test_tables_equal_the_local_ones(address, folder, command, options):
    run = getattr(semnet, command)
    wanted = run(folder, **PLAIN, **options)
    assert len(wanted) > 3
    assert run(folder, **PLAIN, **options, scheduler=address, batch_size=100).equals(wanted)


@pytest.mark.parametrize("name", ["libraries_en", "records.csv"])
def test_a_study_equals_the_local_one(address, tmp_path, name):
    options = {"resamples": 5, "formats": "csv,html", "quiet": True}
    here = semnet.build(DATA / name, output=tmp_path / "here", **options)
    semnet.build(
        DATA / name, output=tmp_path / "there", scheduler=address, batch_size=800, **options
    )
    for path in here.files:
        if path.name != "run.json":
            assert path.read_bytes() == (tmp_path / "there" / path.name).read_bytes(), path.name
    assert "127.0.0.1" not in (tmp_path / "there" / "run.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("items", ["authors", "references"])
def test_the_tables_of_an_export_equal_the_local_ones(address, shared, items):
    export = shared / "data" / "exports" / "wos_plain" / "genai.txt"
    options = {"items": items, "resamples": 5, "quiet": True}
    here = semnet.build(export, **options).tables
    there = semnet.build(export, **options, scheduler=address, batch_size=200_000).tables
    assert {"by_country", "communities"} <= here.keys() == there.keys()
    assert [name for name in here if not here[name].equals(there[name])] == []


def test_the_tables_survive_a_worker_that_dies_midway(address, folder, tmp_path):
    options = {**PLAIN, "batch_size": 100}
    prepared = study_of("pairs", folder, {**options, "scheduler": address}).terms
    marker, middle = tmp_path / "died", len(prepared.places) // 2

    def count_or_die(batch):
        if batch.place.index == middle and not marker.exists():
            marker.touch()
            os._exit(1)
        return len(batch.tokens)

    assert prepared.reduce(count_or_die, sum) == prepared.tokens
    assert marker.exists()
    wanted = terms.frequencies(study_of("pairs", folder, options).terms)
    assert terms.frequencies(prepared).tolist() == wanted.tolist()


def test_an_address_that_is_none_is_a_clear_mistake(folder):
    with pytest.raises(semnet.SemnetError, match="--scheduler"):
        semnet.pairs(folder, scheduler="nonsense://127.0.0.1:1")
