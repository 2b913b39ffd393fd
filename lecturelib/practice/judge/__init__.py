"""Judging an answer, and saying what is wrong with it. `checking.py` is the way in."""
