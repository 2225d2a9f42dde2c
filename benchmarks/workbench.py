"""Time the workbench in Chromium: from a click on Drop to the map without that term."""

import csv
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from browser import chromium
from workbench_server import Server

MINOR_TERMS = 5

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    start = time.perf_counter()
    with Server(folder, Path(sys.argv[1]).resolve()) as server:
        nodes = server.opened()["network"]["nodes"]
        opening, drops = time.perf_counter() - start, []
        page = browser.new_page(viewport={"width": 1366, "height": 860})
        page.goto(server.address + "#map")
        for _, label in sorted(zip(nodes["frequency"], nodes["label"], strict=True))[:MINOR_TERMS]:
            server.written()
            term = page.locator(".listing").get_by_role("button", name=label, exact=True)
            term.click()
            drop = page.locator("#panel").get_by_role("button", name="Drop", exact=True)
            drop.wait_for()
            listed = term.element_handle()
            start = time.perf_counter()
            drop.dispatch_event("click")
            page.wait_for_function("term => !term.isConnected", arg=listed, polling="raf")
            drops.append(time.perf_counter() - start)
            assert label not in server.ask("study")["network"]["nodes"]["label"]

csv.writer(sys.stdout).writerows([["opening", "dropping"], [opening, statistics.median(drops)]])
