import re
from pathlib import Path

import pandas as pd
import pytest

from lecturelib import datasets

DATA = Path(__file__).parents[2] / "data"


@pytest.mark.parametrize("path", sorted(DATA.glob("*.csv")), ids=lambda path: path.stem)
def test_each_table_is_credited_and_reads_the_same_both_ways(path):
    credit = re.search(rf"\| `{path.stem}` \| (.*?) \|", (DATA / "README.md").read_text("utf-8"))[1]
    table = datasets.load(path.stem)
    assert credit == f"{len(table):,}" or not credit[0].isdigit()
    pd.testing.assert_frame_equal(datasets.read_table(path), table, check_dtype=False)


def test_changing_a_loaded_table_spoils_no_other():
    datasets.load("houses").pop("price")
    assert "price" in datasets.load("houses")
