import numpy as np

from lecturelib.lessons.lesson00a_arrays.drills import LINES

WRONG = [
    ("cost_per_kilo", lambda m, c: c.mean(), "plain mean"),
    ("cost_per_kilo", lambda m, c: sum(m * c) / len(m), "number of sacks"),
    ("column_ranges", lambda A: A.max(axis=1) - A.min(axis=1), "for each row"),
    ("column_ranges", lambda A: A.max() - A.min(), "whole table"),
    ("row_shares", lambda A: A / A.sum(axis=1), "must stand as a column"),
    ("row_shares", lambda A: A / A.sum(axis=0, keepdims=True), "columns add up to 1"),
    ("own_bills", lambda b, c: b @ c, "in the same place"),
    ("own_bills", lambda b, c: b @ c.T, "every basket priced in every shop"),
    ("own_bills", lambda b, c: (b * c).sum(axis=0), "total for each good"),
    ("add_to_diagonal", lambda A, v: A + v, "every row"),
    ("add_to_diagonal", lambda A, v: A.diagonal() + v, "only the new diagonal"),
    ("mean_price_between", lambda a, p, low, high: p[low <= a < high].mean(), "join them with `&`"),
    ("mean_price_between", lambda a, p, low, high: p[a >= low & a < high].mean(), "parentheses"),
    ("mean_price_between", lambda a, p, low, high: p[(a >= low) | (a < high)].mean(), "all the houses"),
    ("mean_price_between", lambda a, p, low, high: p[(a > low) & (a < high)].mean(), "exactly `low`"),
]


def shape_by_running_it(g):
    m, n, k = int(g.m), int(g.n), int(g.k)
    return eval(LINES[int(g.line)].code, {"A": np.ones((m, n)), "v": np.ones(n), "w": np.ones(k)}).shape


def sum_by_indices(g):
    return np.einsum(f"ij,{'i' if g.upright else 'j'}->{'i' if g.axis else 'j'}", g.A, g.v)


DRILLS = {"result_shape": (shape_by_running_it, "3, 1"), "product_then_sum": (sum_by_indices, "15, 22, 30")}
PRINTED = ["average: 6.0", "average size: 49 thousand dollars", "[12 11 23]\n[12 11 23]", "sold: [47 34]"]
