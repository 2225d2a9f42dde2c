"""The readers' errors and notes follow the language and the front end."""

import pytest

from semnet.errors import SemnetError
from semnet.messages import as_argument, in_language, naming_options, reworded


def test_a_cause_inside_an_error_names_pythons_argument(write, corpus):
    with pytest.raises(SemnetError, match="--split found no chapter") as raised:
        corpus(write("a.txt", "Otters swim."), split="chapters")
    with naming_options(as_argument):
        assert "split= found no chapter" in reworded(raised.value)
        assert "--" not in reworded(raised.value)


def test_the_cause_in_the_table_of_excluded_records_stays_english(write, corpus):
    path = write("a.csv", "id,text\n1,Otters swim\n2,Beavers build\n3,Herons,wade\n")
    with in_language("zh"):
        (excluded,) = corpus(path).excluded
    assert excluded.detail == "it has 3 cells, and the header has 2"
