"""Marking 120 submissions, beside running them with nbclient on as many cores; and the marker's memory up to 600.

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
import psutil
from nbclient import NotebookClient

from lecturelib.practice.judge.checking import EXERCISES

FUNCTIONS = ["mse", "normal_equation", "mse_gradient", "ridge", "logistic_gradient", "derive_ridge"]
DRILLS = ["odds", "descent_step"]
COMMAND = [sys.executable, "-m", "lecturelib"]


def answered(folder, count):
    """Set homework, and answer it in the tasks' own cells. A third of the functions have a mistake to diagnose."""
    setting = ["homework", *FUNCTIONS, *DRILLS, "--variants", str(count), "--seed", "1", "--out", folder]
    subprocess.run([*COMMAND, *setting], check=True, capture_output=True)
    paths, key = sorted(folder.glob("students/*")), json.loads((folder / "key.json").read_bytes())
    rng = random.Random(0)
    for path, student in zip(paths, key["students"], strict=True):
        notebook = nbformat.read(path, 4)
        endings = ["return ", "return ", "return 1 + 2 * "]
        answers = [EXERCISES[name].code.replace("return ", rng.choice(endings)) for name in FUNCTIONS]
        answers += [f"{name} = {answer!r}" for name, answer in student["answers"].items()]
        for cell, answer in zip(notebook.cells[4::2], answers, strict=True):
            cell.source = answer
        nbformat.write(notebook, path)
    return paths


def marked(folder):
    """The seconds that marking takes, and the most memory that the marker itself holds, in MB."""
    start, most = time.perf_counter(), 0
    marking = [*COMMAND, "mark", folder, folder / "students", "--out", folder / "out"]
    with psutil.Popen(marking, stdout=subprocess.DEVNULL) as marker:
        while marker.poll() is None:
            most = max(most, marker.memory_info().rss)
            time.sleep(0.1)
    assert (folder / "out/marks.csv").exists()
    return time.perf_counter() - start, most / 1e6


def run_by_nbclient(paths):
    os.environ["OMP_NUM_THREADS"] = "1"
    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda path: NotebookClient(nbformat.read(path, 4), allow_errors=True).execute(), paths))
    return time.perf_counter() - start


with tempfile.TemporaryDirectory() as scratch:
    paths = answered(Path(scratch, "120"), 120)
    seconds, memory = marked(Path(scratch, "120"))
    print(f"Marking 120: {seconds:.0f} s, in {memory:.0f} MB", flush=True)
    running = run_by_nbclient(paths)
    print(
        f"Running them with nbclient: {running:.0f} s, so marking takes {seconds / running:.2f} times that", flush=True
    )
    answered(Path(scratch, "600"), 600)
    seconds, memory = marked(Path(scratch, "600"))
    print(f"Marking 600: {seconds:.0f} s, in {memory:.0f} MB")
