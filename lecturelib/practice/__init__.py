"""Exercises that say what went wrong, questions on the reasons, and drills that never run out."""

from lecturelib._names import import_topics

from .checking import check, exercises, hint, solution
from .drilling import drill, drills, problem, review
from .quizzing import quiz
from .verdict import Verdict

import_topics(f"{__name__}.topics")

__all__ = ["Verdict", "check", "drill", "drills", "exercises", "hint", "problem", "quiz", "review", "solution"]
