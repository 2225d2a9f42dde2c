"""--color-by and --size-by are checked before any text is cut into words."""

import pandas as pd
import pytest

import semnet
from semnet.errors import SemnetError
from semnet.layout.sizes import NODE_NUMBERS

RECORDS = pd.DataFrame(
    {
        "keywords": ["maps; atlases; globes", "maps; globes", "atlases; globes; charts"] * 6,
        "year": range(2001, 2019),
        "citations": range(18),
    }
)


@pytest.mark.parametrize("option", ["color_by", "size_by"])
@pytest.mark.parametrize("command, more", [("build", {}), ("compare", {"by": "year"})])
def test_a_mistyped_column_is_refused_before_the_work(option, command, more, monkeypatch):
    monkeypatch.setattr(f"semnet.pipeline.{command}.open_study", lambda *_: pytest.fail("too late"))
    with pytest.raises(SemnetError, match=r"-by can't be page_rank.* pagerank, "):
        getattr(semnet, command)(RECORDS, **{option: "page rank"}, **more)


def test_the_columns_allowed_are_those_that_terms_can_have():
    numbers = semnet.build(RECORDS).nodes.select_dtypes("number")
    assert set(numbers) - {"community", "x", "y", "size", "font_size"} == set(NODE_NUMBERS)
