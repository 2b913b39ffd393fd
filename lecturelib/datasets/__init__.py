"""The course's tables, and its simulated data."""

from .bundled import bishop_points, load, noisy_sine

__all__ = ["bishop_points", "load", "noisy_sine"]
