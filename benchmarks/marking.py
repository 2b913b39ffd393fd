"""Marking 120 submissions, beside merely running them on as many cores.

python benchmarks/marking.py
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lecturelib.practice.judge.checking import EXERCISES

TOPICS = [
    "mse",
    "normal_equation",
    "mse_gradient",
    "ridge",
    "logistic_gradient",
    "derive_ridge",
    "odds",
    "descent_step",
]


def timed(action, items):
    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(action, items))
    return time.perf_counter() - start


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


with tempfile.TemporaryDirectory() as scratch:
    folder, rng = Path(scratch), random.Random(0)
    python("-m", "lecturelib", "homework", *TOPICS, "--variants", 120, "--seed", 1, "--out", folder)
    paths, key = sorted(folder.glob("students/*")), json.loads((folder / "key.json").read_bytes())
    for path, student in zip(paths, key["students"], strict=True):
        notebook = nbformat.read(path, 4)
        # A third of the functions have a mistake, which then has to be diagnosed.
        code = [
            EXERCISES[name].code.replace("return ", rng.choice(["return ", "return ", "return 1 + 2 * "]))
            for name in TOPICS[:6]
        ]
        code += [f"{name} = {answer!r}" for name, answer in student["answers"].items()]
        notebook.cells += map(nbformat.v4.new_code_cell, code)
        nbformat.write(notebook, path)
        (folder / f"{path.stem}.py").write_text("\n".join(c.source for c in notebook.cells if c.cell_type == "code"))
    marking = timed(
        lambda _: python("-m", "lecturelib", "mark", folder, folder / "students", "--out", folder / "out"), [0]
    )
    os.environ["OMP_NUM_THREADS"] = "1"
    scripts = timed(python, sorted(folder.glob("*.py")))
    notebooks = timed(lambda path: NotebookClient(nbformat.read(path, 4)).execute(), paths)
    print(f"Marking: {marking:.1f} s")
    print(f"Running them as notebooks: {notebooks:.1f} s, so marking takes {marking / notebooks:.2f} times that")
    print(f"Running them as plain scripts: {scripts:.1f} s, so marking takes {marking / scripts:.2f} times that")
