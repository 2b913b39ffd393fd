"""Right digits on NIST's certified least-squares problems: python benchmarks/nist.py FOLDER

FOLDER holds the StRD .dat files. Debian's gretl-data package has all eleven, in /usr/share/gretl/data/nist.
"""

import re
import sys
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from lecturelib import numerics


def read(path: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    text = path.read_text(encoding="ascii")
    certified = {int(j): float(value) for j, value in re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", text, re.MULTILINE)}
    table = np.loadtxt(text.rsplit("Data:", 1)[1].splitlines()[1:])
    y, inputs = table[:, 0], table[:, 1:]
    X = numerics.add_intercept(inputs) if inputs.shape[1] > 1 else inputs ** np.array(list(certified))
    return X, y, np.array(list(certified.values()))


def scikit_learn(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    if not (X[:, 0] == 1).all():
        return LinearRegression(fit_intercept=False).fit(X, y).coef_
    model = LinearRegression().fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


SOLVERS = [
    numerics.least_squares,
    lambda X, y: np.linalg.lstsq(X, y)[0],
    scikit_learn,
    lambda X, y: sm.OLS(y, X).fit().params,
]

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")  # The peers warn about Filip's rank.
    print("| Problem | `least_squares` | numpy | scikit-learn | statsmodels |\n|---|---|---|---|---|")
    for path in sorted(Path(sys.argv[1]).glob("*.dat")):
        X, y, certified = read(path)
        errors = [np.abs(solve(X, y) / certified - 1).max() for solve in SOLVERS]
        print(f"| {path.stem} |", " | ".join(f"{abs(np.log10(np.clip(e, 1e-15, 1))):.1f}" for e in errors), "|")
