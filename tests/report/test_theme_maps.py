"""A theme opens into its own map in the report."""

import random

import pandas as pd
from browser import visit

import semnet


def test_a_theme_opens_into_its_subthemes_and_closes_again(browser, tmp_path):
    draw, lists = random.Random(1), []
    for at in range(600):
        field = ("radio", "river", "opera", "steel", "bread")[at % 5]
        part = ("mesh", "antenna")[at % 2] if field == "radio" else field
        words = [f"{field} {letter}x" for letter in draw.sample("abcdefghijkl", 5)]
        lists.append("; ".join(words + [f"{part} {one}x" for one in draw.sample("mnopqrst", 2)]))
    options = {"meaning": "none", "resamples": 5, "formats": "html", "quiet": True}
    network = semnet.build(pd.DataFrame({"keywords": lists}), output=tmp_path, **options)
    number = network.nodes.set_index("id")["community"]["radio ax"]
    parts = network.subthemes[network.subthemes["community"] == number]
    assert {label.split()[0] for label in parts["label"]} == {"antenna", "mesh"}

    with visit(browser, tmp_path / "report.html") as page:
        panel = page.locator("#panel")
        whole = panel.inner_text()
        panel.get_by_text(network.communities["label"].iloc[number - 1]).click()
        panel.get_by_text("Open its subthemes").click()
        assert all(label in panel.inner_text() for label in parts["label"])
        assert "river" not in panel.inner_text()
        panel.get_by_text(parts["label"].iloc[0]).click()
        assert parts["subtheme"].iloc[0] in panel.inner_text()
        assert all(term in panel.inner_text() for term in parts["terms"].iloc[0].split("; "))
        panel.locator(".back").click()
        panel.get_by_text("All themes").click()
        assert "river" in whole and panel.inner_text() == whole
