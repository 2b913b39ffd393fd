"""The library behind the regression lessons.

from lecturelib import datasets, explore, numerics, practice
"""
