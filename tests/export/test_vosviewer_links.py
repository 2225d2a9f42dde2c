import json
import re
from collections import Counter
from itertools import combinations

from command_line import read_csv

import semnet


def test_every_link_among_the_nodes_is_there(shared, tmp_path):
    export = shared / "data" / "exports" / "wos_plain" / "genai.txt"
    # A run.json of format 1 holds the method still, whatever the defaults become.
    options = {"nodes": 80, "links_per_node": 3, "min_count": 2, "measure": "cosine"}
    options |= {"resamples": 0, "formats": ["csv", "vosviewer"]}
    run = {"format": 1, "command": "build", "sources": [str(export)], "options": options}
    run |= {"versions": {}, "inputs": [], "word_lists": {}, "outputs": {}}
    (tmp_path / "run.json").write_text(json.dumps(run))
    folder = tmp_path / "study"
    semnet.rerun(tmp_path / "run.json", folder, quiet=True)
    nodes = [node["id"] for node in read_csv(folder / "nodes.csv")]
    terms = {row["spelling"].lower(): row["term"] for row in read_csv(folder / "merges.csv")}

    wanted = Counter()
    for field in re.findall(r"^DE (.*(?:\n   .*)*)", export.read_text("utf-8-sig"), re.M):
        spellings = (" ".join(keyword.lower().split()) for keyword in field.split(";"))
        listed = {terms.get(spelling, spelling) for spelling in spellings}
        wanted.update(combinations([n for n, term in enumerate(nodes, 1) if term in listed], 2))

    links = json.loads((folder / "vosviewer.json").read_bytes())["network"]["links"]
    assert {(link["source_id"], link["target_id"]): link["strength"] for link in links} == wanted
    assert len(nodes) == 80 and len(read_csv(folder / "links.csv")) < len(links) / 2
