"""The boxes of the figures on arrays, against plain loops."""

import itertools

import numpy as np
import pytest
from sweeping import formulas, marks

from lecturelib import explore


def written(scene, left, right):
    """The rows of numbers in the boxes between two values of x."""
    texts = [mark for mark in marks(scene, 0, {"kind": "text"}) if mark["words"].isdecimal()]
    inside = sorted((-mark["y"], mark["x"], int(mark["words"])) for mark in texts if left <= mark["x"] <= right)
    return [[value for _, _, value in row] for _, row in itertools.groupby(inside, key=lambda box: box[0])]


@pytest.mark.parametrize(
    ("axis", "keepdims", "step", "totals", "line"),
    [
        ("0", False, 6, [[5, 7, 9]], "column 2: 3 + 6 = 9"),
        ("0", True, 3, [[5, 2, 0]], "column 1 so far: 2"),
        ("1", False, 5, [[6, 9]], "row 1: 4 + 5 = 9"),
        ("1", True, 6, [[6], [15]], "row 1: 4 + 5 + 6 = 15"),
        ("1", True, 0, [[0], [0]], "row 0 so far: 0"),
    ],
)
def test_the_totals_hold_the_entries_added_so_far(axis, keepdims, step, totals, line):
    scene = explore.axis_sums(axis=axis, keepdims=keepdims, step=step).scene()
    assert written(scene, 4, 8) == totals
    assert formulas(scene)[1] == line


@pytest.mark.parametrize("a", [(2, 3), (3,), (3, 1)])
@pytest.mark.parametrize("b", [(3,), (2,), (2, 1), (3, 1)])
def test_broadcasting_agrees_with_numpy_and_each_box_is_the_sum_of_two(a, b):
    scene = explore.broadcast_boxes(a=str(a), b=str(b)).scene()
    try:
        shape = np.broadcast_shapes(a, b)
    except ValueError:
        assert formulas(scene)[0].endswith("an error") and written(scene, 8, 10) == []
        return
    assert formulas(scene)[0].endswith(f"gives {shape}")
    assert np.add(written(scene, 0, 2), written(scene, 4, 6)).tolist() == written(scene, 8, 10)
    arrays = {"a": 10 * np.arange(1, np.prod(a) + 1).reshape(a), "b": np.arange(1, np.prod(b) + 1).reshape(b)}
    for step, value in enumerate(np.ravel(written(scene, 8, 10)), 1):
        sides = formulas(explore.broadcast_boxes(a=str(a), b=str(b), step=step).scene())[1].split(" = ")
        assert [eval(side, arrays) for side in sides] == [value, value, value]


def test_the_star_keeps_the_products_and_the_at_sign_adds_each_row():
    star, at = (explore.star_or_at(product=product, step=3).scene() for product in "*@")
    assert written(star, 6, 7) == written(at, 6, 7) == [[2, 10], [6, 5], [8, 15]]
    assert written(star, 9, 9) == []
    assert written(at, 9, 9) == [[12], [11], [23]]
    assert formulas(at) == ["row 2: 4 × 2 + 3 × 5 = 23"]
