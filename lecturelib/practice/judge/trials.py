"""A learner's results beside the right ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib.arrays import Array


def agree(got: Array, want: Array, tolerance: float) -> bool:
    return got.shape == want.shape and np.allclose(got, want, rtol=tolerance, atol=tolerance / 10, equal_nan=True)


@dataclass(frozen=True)
class Trial:
    args: tuple[Any, ...]
    N: int
    got: Array
    want: Array
    tolerance: float

    def gave(self, value: Any) -> bool:
        return agree(self.got, np.asarray(value, dtype=float), self.tolerance)

    @property
    def passed(self) -> bool:
        return self.gave(self.want)


@dataclass(frozen=True)
class Case:
    """A wrong function: its trials, and ways to try it and the right one on more. Either gives None if it fails."""

    trials: Sequence[Trial]
    names: Sequence[str]
    theirs: Callable[[Sequence[Any]], Array | None]
    right: Callable[[Sequence[Any]], Array | None]

    @property
    def constant(self) -> bool:
        return self.always(lambda t: np.ptp(t.got) == 0 and t.got.flat[0] == self.trials[0].got.flat[0])

    def always(self, test: Callable[[Trial], Any]) -> bool:
        """Whether something holds in every trial. A guess that cannot even be computed does not."""
        try:
            return all(test(trial) for trial in self.trials)
        except Exception:
            return False

    def gives(self, formula: Callable[[Trial], Any]) -> bool:
        return self.always(lambda trial: trial.gave(formula(trial)))

    def mended_by(self, change: Callable[[Array], Any]) -> bool:
        return self.always(lambda t: agree(np.asarray(change(t.got), dtype=float), t.want, t.tolerance))
