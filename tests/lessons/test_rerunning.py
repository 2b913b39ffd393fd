"""A learner runs cells twice and goes back to earlier ones. No later cell may spoil what an earlier one uses."""

import contextlib
import io

import pytest
from stored import LESSONS, cells


def run(source, namespace):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(source, namespace)
        except Exception as error:
            print(repr(error))
    return printed.getvalue()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_after_run_all_any_cell_prints_the_same_again(lesson):
    sources, namespace = ["".join(cell["source"]) for cell in cells(lesson.path, "code")], {}
    first = {source: run(source, namespace) for source in sources}
    again = [*reversed(sources), *(source for source in sources for _ in range(2))]
    assert list(dict.fromkeys(source for source in again if run(source, namespace) != first[source])) == []
