"""A lab: one long piece of coursework, in which each student works on their own sample of real data.

A lesson declares one in its `lab.py`. The commands `worksheet` and `homework` hand it out under its name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lecturelib.names import Registry, look_up

from .judge.function_exercises import FunctionExercise


@dataclass(frozen=True)
class Lab:
    """Each function here takes a student's number and the lecturer's seed."""

    title: str
    summary: str  # in a list of topics
    tasks: Sequence[str]  # the names of the functions that the student writes
    template: str  # the notebook, with the words TITLE, NUMBER and ROWS to be filled in
    rows: Callable[[str, int], str]  # the student's data
    answers: Callable[[str, int], dict[str, str]]  # what their report should print
    judge: Callable[[str, str, int], FunctionExercise]  # of the task that is named first
    solution: str  # code that does the tasks
    discussion: Sequence[str]  # answers to the questions in words


LABS: Registry[Lab] = Registry("lab")


def lab_with(task: str) -> Lab:
    """The lab that has a task of this name."""
    return look_up("task of a lab", task, {name: lab for lab in LABS.values() for name in lab.tasks})
