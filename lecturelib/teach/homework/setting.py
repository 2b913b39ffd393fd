"""A notebook for each student, and the key."""

import hashlib
import json
import os
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib import course
from lecturelib.names import look_up
from lecturelib.practice.checking import EXERCISES
from lecturelib.practice.deriving import Derivation
from lecturelib.practice.drilling import DRILLS, FRESH, problem
from lecturelib.practice.functions import FunctionExercise
from lecturelib.practice.handwork import HandExercise
from lecturelib.practice.samples import drawn
from lecturelib.wording import counted, some

from .. import colab, files, logistic_lab, pages
from ..merging import unlinked
from ..storage import METADATA, read, setup_cell
from .roster import Student

VERSION, KEY = 1, "key.json"
CODE = re.compile(r"Homework code ([0-9a-f]{6})-(\d+)")
OPENING = """# {title}

{name}Homework code {code}. Leave that code as it is: it says which numbers are yours.

Replace each `...`, and hand in this notebook (on Colab: File ▸ Download ▸ Download .ipynb). You may add cells. Each
function is marked on inputs that you have not seen, so keep its name and its arguments. Write it yourself: a result
that comes straight from a library function that does the same job earns nothing."""


def _tasks(topics: Sequence[str]) -> list[dict[str, str]]:
    """Each task's kind, its name, and the `variable` that holds the answer."""
    known = {name: [("exercise", name)] for name in EXERCISES} | {name: [("drill", name)] for name in DRILLS}
    known["lab"] = [("lab", name) for name in logistic_lab.TASKS]
    for number, lesson in course.numbered().items():  # An exercise by hand has the same numbers for everyone.
        written = [name for name in lesson.exercises if not isinstance(EXERCISES.get(name), HandExercise | None)]
        known[number] = [("exercise", name) for name in written] + [("drill", name) for name in lesson.drills]
    chosen = dict.fromkeys(task for topic in topics for task in look_up("topic", topic, known))
    if not chosen:
        raise ValueError("Name at least one exercise, drill or lesson that has them, or 'lab'.")
    tasks = []
    for place, (kind, name) in enumerate(sorted(chosen, key=lambda task: task[0] == "lab"), 1):
        by_hand = kind == "drill" or (kind == "exercise" and isinstance(EXERCISES[name], HandExercise))
        tasks.append({"kind": kind, "name": name, "variable": f"answer_{place}" if by_hand else name})
    for twice in {name for kind, name in chosen if kind == "lab" and ("exercise", name) in chosen}:
        raise ValueError(f"The lab and an exercise both ask for a function named {twice}. Set them apart.")
    return tasks


def _statement(name: str) -> str:
    """What its lesson asks, just above the cell that checks it."""
    for lesson in course.numbered().values():
        if name in lesson.exercises:
            cells = read(lesson.path).cells
            at = next(i for i, cell in enumerate(cells) if re.search(rf"""check\(\s*["']{name}["']""", cell.source))
            above = next((cell.source for cell in reversed(cells[:at]) if cell.cell_type == "markdown"), "")
            if len(asked := re.split(r"\*\*Exercise[^*]*\*\*", above)) > 1:
                place = f"*From lesson {lesson.number}, {lesson.exercises[name] or lesson.title}.*"
                return "\n\n".join([unlinked(asked[-1].strip().partition("\n\n")[0]), place])
    if said := getattr(getattr(EXERCISES[name], "reference", None), "__doc__", None):
        return " ".join(said.split())
    raise ValueError(
        f"What should {name} ask? Put a paragraph that opens with **Exercise.** above the cell that checks it."
    )


def _literal(value: Any) -> str:
    plain = np.round(value, 4).tolist()
    return f"np.array({plain})" if np.ndim(value) else repr(plain)


def _stub(task: dict[str, str], seed: int) -> str:
    exercise = EXERCISES.get(task["name"]) if task["kind"] == "exercise" else None
    if isinstance(exercise, Derivation):
        return exercise.stub
    if not isinstance(exercise, FunctionExercise):
        return f'{task["variable"]} = ...  # a number, a list of numbers, or a fraction in quotes such as "2/3"'
    args = [np.round(arg, 4) if np.ndim(arg) else round(arg, 4) for arg in exercise.inputs(drawn(5, 2, 3, seed))]
    given = "".join(f"    {_literal(arg)},\n" for arg in args)
    stub = f"def {task['name']}({', '.join(exercise.names)}):\n    return ...\n\n\n"
    return (
        f"{stub}# A test: this should give about "
        f"{np.round(exercise.right(tuple(args)), 3).tolist()}\n{task['name']}(\n{given})"
    )


def _seeds(tasks: list[dict[str, str]], rng: random.Random, asked: set[str]) -> list[int]:
    """A seed for each task. No problem is set twice while its kind has others."""
    seeds = []
    for task in tasks:
        for _ in range(30):
            seed = rng.choice(FRESH)
            if task["kind"] != "drill" or (question := problem(task["name"], seed).question) not in asked:
                break
        asked.update([question] if task["kind"] == "drill" else [])
        seeds.append(seed)
    return seeds


def file_stem(number: str, name: str) -> str:
    return "_".join([number, *re.findall(r"[^\s\x00-\x2f:-@\[-`{-\x7f]+", name)])[:60]


def read_key(folder: Path) -> dict[str, Any]:
    try:
        key = dict(json.loads((folder / KEY).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise ValueError(f"{folder} has no readable {KEY}. Name the folder that `lecturelib homework` wrote.") from None
    if key.get("version") != VERSION:
        raise ValueError(f"{folder / KEY} was written by another version of lecturelib.")
    return key


def refuse_changed(key: Mapping[str, Any]) -> None:
    """Students answer what was asked when the work was set."""
    for name, then in key.get("digests", {}).items():
        if len(now := look_up("exercise", name, EXERCISES).digest()) != len(then) or not np.allclose(now, then):
            raise ValueError(
                f"The solution of {name} has changed since this homework was set. Restore it, or pass --force "
                "to go by the new one."
            )


def listed(entry: Mapping[str, Any]) -> Student:
    return Student(**{part.name: entry[part.name] for part in fields(Student) if part.name in entry})


def _joining(
    old: Mapping[str, Any], tasks: list[dict[str, str]], title: str, seed: int | None, students: Sequence[Student]
) -> list[Student]:
    """Those who are new, if this is the same homework for the same class."""
    if not old or (old["tasks"], old["title"]) != (tasks, title) or seed not in (None, old["seed"]):
        return []
    known, new = Counter(entry["id"] or entry["name"] for entry in old["students"]), []
    for student in students:
        known[student.id or student.name] -= 1
        new += [student] * (known[student.id or student.name] < 0)
    return new if len(new) < len(students) else []


def write(
    topics: Sequence[str], students: Sequence[Student], seed: int | None, title: str, folder: Path, *, force: bool
) -> None:
    tasks, old = _tasks(topics), read_key(folder) if (folder / KEY).exists() else {}
    if joining := [] if force else _joining(old, tasks, title, seed, students):
        refuse_changed(old)
        seed, code, digits = old["seed"], old["code"], len(old["students"][0]["number"])
        students = [*map(listed, old["students"]), *joining]
    else:
        seed, digits = random.SystemRandom().randrange(10**12) if seed is None else seed, len(str(len(students)))
        code = hashlib.sha256(repr([seed, tasks, len(students)]).encode()).hexdigest()[:6]
    rng, asked = random.Random(f"homework {seed}"), set[str]()
    statements = {task["name"]: _statement(task["name"]) for task in tasks if task["kind"] == "exercise"}
    setup = colab.SETUP.format(payload=colab.payload(colab.numerics_alone()))
    made, entries, sheets = {}, [], {}
    for at, student in enumerate(students, 1):
        number, seeds = f"{at:0{max(2, digits)}}", _seeds(tasks, rng, asked)
        name = f"For {logistic_lab.as_text(student.name)}. " * bool(student.name)
        opening = OPENING.format(title=logistic_lab.as_text(title), name=name, code=f"{code}-{number}")
        cells = [
            new_markdown_cell(opening),
            setup_cell(setup),
            new_code_cell("import numpy as np\n\nfrom lecturelib import numerics"),
        ]
        drills = {i: problem(task["name"], seeds[i]) for i, task in enumerate(tasks) if task["kind"] == "drill"}
        for i, task in enumerate(tasks):
            if task["kind"] != "lab":
                text = drills[i].question if i in drills else statements[task["name"]]
                cells += [new_markdown_cell(f"## Task {i + 1}\n\n{text}"), new_code_cell(_stub(task, seeds[i]))]
        if tasks[-1]["kind"] == "lab":
            cells += logistic_lab.notebook(number, seed, "The lab").cells
        for i, cell in enumerate(cells):
            cell.id = f"cell-{i}"
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
        made[f"students/{file_stem(number, student.name)}.ipynb"] = nbformat.writes(notebook).encode()
        answers = {tasks[i]["variable"]: str(each.numbers) for i, each in drills.items()}
        entries.append(asdict(student) | {"number": number, "seeds": seeds, "answers": answers})
        sheets[number] = [(f"Task {i + 1}", each) for i, each in drills.items()]
    key = {"version": VERSION, "code": code, "title": title, "seed": seed, "course": os.environ.get(course.SETTING)}
    key["digests"] = {name: EXERCISES[name].digest() for name in statements}
    made[KEY] = json.dumps(key | {"tasks": tasks, "students": entries}, ensure_ascii=False, indent=1).encode()
    if any(sheets.values()):
        made["key.html"] = pages.render("key", title=title, seed=seed, sheets=sheets).encode()
    if old and not joining and (folder / KEY).read_bytes() != made[KEY]:
        files.refuse_existing([folder / KEY], force)  # Work that was handed out can be marked only with its own key.
        files.write(kept := folder / "superseded" / old["code"] / KEY, (folder / KEY).read_bytes())
        print(f"To mark notebooks that were handed out before, name the folder {kept.parent}.")
    files.replace_own(folder, made, force)
    if joining:
        print(
            f"Added {counted(len(joining), 'notebook')} at the end of {folder / 'students'}. "
            "The others are as they were."
        )
    else:
        print(f"Hand out the {len(students)} notebooks in {folder / 'students'}. Keep the rest: marking needs {KEY}.")
    if public := [
        name for lesson in course.lessons(course.published()) for name in lesson.exercises if name in statements
    ]:
        print(f"Anyone can read the solutions of {some(public)} with practice.solution: they are public.")
