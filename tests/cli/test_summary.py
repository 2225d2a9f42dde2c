"""What a study says when it is done, and the methods that it writes."""

from pathlib import Path

from command_line import semnet_command

import semnet
from semnet.output.wording.software import software

RECORDS = Path(__file__).parents[2] / "data" / "records.csv"


def test_the_notes_and_the_summary_fit_one_screen(tmp_path):
    outcome = semnet_command("build", RECORDS, "-o", tmp_path / "study", "--formats", "csv,html")
    lines = outcome.out.splitlines()
    assert len(lines) + len(outcome.err.splitlines()) <= 25
    files = len(list((tmp_path / "study").iterdir()))
    assert lines[-1] == f"Wrote {files} files. Open {tmp_path / 'study' / 'report.html'}"


def test_the_methods_are_short_paragraphs_and_name_few_libraries():
    network = semnet.build(RECORDS, resamples=5, quiet=True)
    text = network.file("methods.txt").decode()
    paragraphs = text[: text.index("The random seed")].split("\n\n")
    assert len(paragraphs) >= 4 and max(len(one.split()) for one in paragraphs) < 170
    named = software(network.options, network.facts)
    assert "igraph" in named and not any(one in named for one in ("flask", "tqdm", "jieba"))
