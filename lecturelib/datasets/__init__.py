"""The course's tables, its simulated data, and a reader for your own table."""

from .bundled import bishop_points, load, noisy_sine
from .reading import read_table

__all__ = ["bishop_points", "load", "noisy_sine", "read_table"]
