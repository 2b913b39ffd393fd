from sklearn import metrics


def counts(y, flagged):
    return sum(flagged * y) / sum(flagged), sum(flagged * y) / sum(y)


WRONG = [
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
TWO_WAYS = [r"ours: +(.+)\nscikit-learn: (.+)"]
REACHING = {"unequal_costs": {"h": 0.7}, "threshold": {"h": 0.86}}
