from numpy import dot

WRONG = [
    ("sgd_step", lambda t, x, y, eta: t - eta * 2 * (y - dot(t, x)) * x, "uphill"),
    ("sgd_step", lambda t, x, y, eta: t + eta * (y - dot(t, x)) * x, "half as long"),
    ("count_updates", 2930 // 64 * 10, "dropped the last"),
    ("count_updates", 46, "one pass"),
    ("combine_shards", lambda g, n: g.mean(axis=0), "plain average"),
    ("combine_shards", lambda g, n: sum(a * b for a, b in zip(g, n, strict=True)), "sum over all"),
]
