"""A learner runs cells twice and goes back to earlier ones. No later cell may spoil what an earlier one uses."""

import pytest
from stored import LESSONS, cells, run_cell


def spoiled(sources):
    """The cells that print or show something else when run again, from the bottom up and then twice each."""
    names = {}
    first = {source: run_cell(source, names) for source in sources}
    again = [*reversed(sources), *(source for source in sources for _ in range(2))]
    return list(dict.fromkeys(source for source in again if run_cell(source, names) != first[source]))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_after_run_all_any_cell_shows_the_same_again(lesson):
    assert spoiled(["".join(cell["source"]) for cell in cells(lesson.path, "code")]) == []


def test_a_spoiled_cell_is_noticed():
    assert spoiled(["x = 1", "print(x)", "x = 2"]) == ["print(x)"]
    assert spoiled(["x = [1]", "x.append(2)\nlen(x)"]) == ["x.append(2)\nlen(x)"]
    with pytest.raises(TypeError):
        spoiled(["f = abs", "f(1)", "f = 3"])
    with pytest.raises(NameError):
        spoiled(["never_defined"])
