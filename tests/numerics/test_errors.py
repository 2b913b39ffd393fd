import numpy as np
import pytest

from lecturelib import numerics as n

X, y, labels = n.add_intercept([1, 2, 3, 4]), np.array([1.0, 4, 5, 2]), np.array([0, 1, 0, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: n.mse(y, y[:, None]), r"y_hat .*\(4, 1\).*ravel"),
        (lambda: n.mse(y, y[:3]), r"y has shape \(4,\) but y_hat has shape \(3,\)"),
        (lambda: n.mse([], []), "y is empty"),
        (lambda: n.mse(["a"], [1]), "y must hold real numbers"),
        (lambda: n.mse(np.array([1j]), [1]), "y must hold real numbers"),
        (lambda: n.least_squares(X.T, y), "Transpose X"),
        (lambda: n.least_squares(y, y), "X must be N × d.*add_intercept"),
        (lambda: n.least_squares(X, [1, np.nan, 2, 3]), r"y has a NaN.*\[1\]"),
        (lambda: n.mse_gradient([1, 2, 3], X, y), "theta has shape.*2 columns"),
        (lambda: n.ridge(X, y, -1), "lam must be.*0 or more"),
        (lambda: n.ridge(X, y, np.nan), "lam must be"),
        (lambda: n.ridge(X[:, ::-1], y, 1, free_intercept=True), "column 0 of X to be constant"),
        (lambda: n.polynomial_features(y, 2.5), "degree must be a whole number"),
        (lambda: n.polynomial_features([1e200], 2), "Scale X"),
        (lambda: n.fit_logistic(X, [1, 1, 1, 1]), "single class"),
        (lambda: n.fit_logistic(X, 2 * labels - 1), "labels 0 and 1, but holds -1"),
        (lambda: n.fit_softmax(X, labels + 1), "labels 0 to 1.*return_inverse"),
        (lambda: n.fit_softmax(X, 0 * labels), "single class"),
        (lambda: n.sigmoid([np.nan]), "z has a NaN"),
        (lambda: n.logit(1.5), "p must hold probabilities"),
        (lambda: n.entropy([0.5, 0.2]), "p must sum to 1"),
        (lambda: n.kl_divergence([1], [0.5, 0.5]), "pair up"),
        (lambda: n.descend(n.mse_gradient, [0, 0], X, y, eta=0, steps=1), "eta must be.*above 0"),
        (lambda: n.descend(lambda *_: 1.0, [0, 0], X, y, eta=1, steps=1), "gradient's result has shape"),
        (lambda: n.split(3, test=0.01), "one side empty"),
        (lambda: n.folds(3, 5), "Lower k"),
    ],
)
def test_bad_input_names_the_argument_and_the_mend(call, message):
    with pytest.raises(ValueError, match=message):
        call()
