from numpy import dot

WRONG = [
    ("sgd_step", lambda t, x, y, eta: t - eta * 2 * (y - dot(t, x)) * x, "uphill"),
    ("sgd_step", lambda t, x, y, eta: t + eta * (y - dot(t, x)) * x, "half as long"),
    ("count_updates", 2930 // 64 * 10, "dropped the last"),
    ("count_updates", 46, "one pass"),
    ("combine_shards", lambda g, n: g.mean(axis=0), "plain average"),
    ("combine_shards", lambda g, n: sum(a * b for a, b in zip(g, n, strict=True)), "sum over all"),
    ("batch_for_noise", 12 / 1.5, "square root"),
    ("batch_for_noise", 12**2 / 1.5, "Square the 1.5"),
    ("floor_height", 0.2 * 16 / (4 * 0.8), "single examples"),
    ("floor_height", 0.2**2 * 16 / 2, "one kick"),
]
PRINTED = ["variance with one pick:  4.667", "variance with two picks: 2.333"]
TWO_WAYS = [
    r"their mean: +(.+)\nfull gradient: (.+)",
    r"(?s)full gradient: ([^\n]+).*weighted by size: ([^\n]+)",
    r"in chunks: +(.+)\nall at once: (.+)",
]
