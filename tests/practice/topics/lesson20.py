import numpy as np
from sklearn import metrics


def area(g):
    return metrics.roc_auc_score([1] * len(g.positives) + [0] * len(g.negatives), [*g.positives, *g.negatives])


WRONG = [
    ("roc_point", [0.67, 0.4], "other order"),
    ("roc_point", [0.5, 0.67], "all the negatives"),
    ("brier_of_four", 0.6, "the sum"),
    ("brier_of_four", 0.3, "Square each"),
    ("undo_weighting", 0.08, "the odds that"),
    ("undo_weighting", 0.33, "true odds"),
    ("auc", lambda y, s: np.mean([a > b for a in s[y == 1] for b in s[y == 0]]), "for nothing"),
    ("auc", lambda y, s: metrics.roc_auc_score(y, -s), "negative scores higher"),
    ("f1_score", lambda y, h: (metrics.precision_score(y, h) + metrics.recall_score(y, h)) / 2, "plain mean"),
    ("f1_score", lambda y, h: metrics.f1_score(y, h) / 2, "factor 2"),
    ("macro_recall", [0.86, 0.58], "other order"),
    ("macro_recall", [0.86, 0.86], "one vote"),
]
DRILLS = {"auc_by_hand": (area, "0.5625")}
PRINTED = ["by hours: 0.895"]
