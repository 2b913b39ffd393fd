"""The list of lessons, read from the notebooks themselves."""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

OPENING = re.compile(r"# (\d\d) · (.+)\n+\*About (\d+) minutes\. (.+)\*")


@dataclass(frozen=True)
class Lesson:
    path: Path
    number: str
    title: str
    minutes: int
    summary: str
    code: str

    @property
    def figures(self) -> list[str]:
        """The names of the live figures that the lesson shows, in order."""
        return list(dict.fromkeys(re.findall(r"\bexplore\.(\w+)\(", self.code)))


def folder() -> Path:
    return Path(str(files("lecturelib.notebooks")))


def lessons(where: Path | None = None) -> list[Lesson]:
    return [_read(path) for path in sorted((where or folder()).glob("[0-9][0-9]_*.ipynb")) if "-Copy" not in path.stem]


def _read(path: Path) -> Lesson:
    cells = json.loads(path.read_bytes())["cells"]
    opening = OPENING.match("".join(cells[0]["source"])) if cells else None
    if not opening:
        raise ValueError(f"{path.name} must open with '# NN · Title', then '*About NN minutes. What it covers.*'")
    number, title, minutes, summary = opening.groups()
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return Lesson(path, number, title, int(minutes), summary, code)
