"""A list of theme names is read, and reported on, as the other word lists are."""

from pathlib import Path

import semnet

CITIES = Path(__file__).parents[1] / "inputs" / "cities.csv"


def test_encoding_third_column_and_unmatched_term(tmp_path):
    names = tmp_path / "names.txt"
    names.write_bytes("Paris,Región norte,ask Ann\nLile,Región norte\n".encode("cp850"))
    network = semnet.build(CITIES, dissimilarities=True, theme_names=names, encoding="cp850")
    assert "Región norte" in list(network.communities["label"])
    notes = "\n".join(network.notes)
    assert "--theme-names is read as CP850." in notes and "column 3 is not used" in notes
    assert "matched nothing: Lile (nearest: Lille)." in notes
