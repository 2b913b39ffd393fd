from sklearn import metrics


def counts(y, flagged):
    return sum(flagged * y) / sum(flagged), sum(flagged * y) / sum(y)


WRONG = [
    ("four_counts", [4, 1, 2, 3], "FP and FN"),
    ("four_counts", [3, 1, 2, 4], "h = 0.5"),
    ("precision_recall", lambda y, p, h: counts(y, p > h)[::-1], "changed places"),
    ("precision_recall", lambda y, p, h: counts(y, p >= h), "exactly h"),
    ("biopsy_threshold", "24/25", "changed places"),
    ("biopsy_threshold", "1/24", "odds"),
    ("rare_fraud", "90%", "recall"),
    ("rare_fraud", "90/999", "divided the true alarms"),
    ("precision_recall", lambda y, p, h: sum(p > h & y == 1), "binds tighter"),
]
DRILLS = {
    "precision_and_recall": (
        lambda g: metrics.precision_recall_fscore_support(g.y, g.p > g.h, average="binary")[:2],
        "0.5, 0.25",
    ),
}
PRINTED = ["TP 3, FP 1, FN 2, TN 4", "Confusion(tp=662, fp=81, fn=244, tn=1313)"]
TWO_WAYS = [r"ours: +(.+)\nscikit-learn: (.+)"]
REACHING = {"unequal_costs": {"h": 0.7}, "threshold": {"h": 0.86}}
