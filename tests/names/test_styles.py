from semnet.names.styles import Reference, parsed
from semnet.names.table import strings

REFERENCES = {
    "wZahavi D, 2004, INQUIRY, V47, P42, DOI 10.1080/AB": Reference(
        "Zahavi D", "2004", "INQUIRY", "47", "42", "10.1080/ab"
    ),
    "oW123": Reference(id="W123"),
    "w*OECD,  2010, HEALTH, WORK": Reference("OECD", "2010", "HEALTH, WORK"),
    "w[Anonymous], 2016, THESIS": Reference("", "2016", "THESIS"),
    "oKant I, 1781, KRITIK, P12": Reference("Kant I", "1781", "KRITIK", "", "12"),
    "w1999, NATURE, V3": Reference("", "1999", "NATURE", "3"),
    "c王明.数字图书馆.图书馆学报.2013.32(3)": Reference(
        "王明", "2013", "图书馆学报", "(3)", "", "", "数字图书馆"
    ),
    "wNu\u0301n\u0303ez R, 2001": Reference("Núñez R", "2001"),
    "wP53": Reference(source="P53"),
    "w": Reference(),
}


def test_references_that_lack_parts_or_differ_in_style_keep_their_places():
    columns = [column.to_pylist() for column in parsed(strings(REFERENCES))]
    assert list(zip(*columns, strict=True)) == list(REFERENCES.values())
