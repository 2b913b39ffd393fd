"""The learner's own folder: making it, and bringing it up to date without losing their work."""

import hashlib
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat

from lecturelib import course
from lecturelib.names import look_up
from lecturelib.publishing import files
from lecturelib.publishing.notebook_files import read
from lecturelib.publishing.stamps import fingerprints
from lecturelib.wording import counted

from . import merging

BACKUPS = "backups"
DAMAGED = (ValueError, LookupError, TypeError, AttributeError, nbformat.ValidationError)


def _back_up(path: Path, folder: Path) -> Path | None:
    """The copy's path, or None if the same bytes are backed up already."""
    content = path.read_bytes()
    ending = f"{hashlib.sha256(content).hexdigest()[:8]}{path.suffix}"
    if any((folder / BACKUPS).glob(f"{path.stem}.*.{ending}")):
        return None
    files.write(copy := folder / BACKUPS / f"{path.stem}.{time.strftime('%Y-%m-%d')}.{ending}", content)
    return copy


def _as_published(source: Path) -> Any:
    """The course's notebook, or None if someone has worked in it."""
    try:
        notebook = read(source)
        stamped = "lecturelib" in notebook.metadata
        return notebook if stamped and merging.origin(notebook, source.name) == fingerprints(notebook) else None
    except DAMAGED:
        return None


def _merge(path: Path, new: Any) -> str:
    try:
        mine = read(path)
        result, counts = merging.merged(mine, new, path.name)
    except DAMAGED as error:
        cause = (str(error).splitlines() or [type(error).__name__])[0][:80]
        mend = "Rename it to get a fresh copy."
        return f"it cannot be read as a notebook ({cause}), so it is left as it is. {mend}"
    if result == mine:
        return ""
    _back_up(path, path.parent)
    files.write(path, nbformat.writes(result) + "\n", modified=path.stat().st_mtime)
    changes = [f"{counted(counts[what], 'cell')} {what}" for what in ("updated", "added", "removed") if counts[what]]
    said = ", ".join(changes) or "brought up to date"
    if counts["both"]:
        said += f"; {counts['both']} that you had changed kept, with the new version beside"
    return f"{said}. The old file is in {BACKUPS}."


def _bring_others(source: Path, folder: Path) -> None:
    """Whatever else a learner has kept among the published lessons."""
    ours = {path.name for path in course.notebooks(source)} | {"notation.md"}
    for path in source.iterdir():
        if path.name not in ours and not path.name.startswith((".", "__")) and not (folder / path.name).exists():
            folder.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, folder / path.name)
            print(f"{path.name}: brought over from {source}.")


def _keep_work_in_published(published: Path, path: Path) -> str:
    """Someone has worked in the course's own notebook. See that the learner's folder has that work too."""
    where = "Your folder has that work."
    if not path.exists():
        files.write(path, published.read_bytes(), modified=time.time())
    elif path.read_bytes() != published.read_bytes() and (copy := _back_up(published, path.parent)):
        where = f"A copy of it is {copy}."
    cause = f"the one in {published.parent} has been worked in, so it cannot update yours."
    return f"{cause} {where} See docs/learning.md."


def _start_afresh(published: Path, path: Path) -> str:
    _back_up(path, path.parent)
    files.write(path, published.read_bytes())
    return f"started afresh. The old file is in {BACKUPS}."


def is_a_course(folder: Path) -> bool:
    """Whether a folder holds a lecturer's own course: some lesson that is not ours, and less than half of ours.

    A learner's folder has nearly all of ours, and may have numbered notes of their own.
    """
    ours = {path.name for path in course.paths()}
    present = {path.name for path in course.paths(folder)} if folder.is_dir() else set()
    return bool(present - ours) and 2 * len(present & ours) < len(ours)


def update(folder: Path, afresh: Iterable[str] = ()) -> None:
    """Each notebook is replaced whole or not at all, after its backup, so this may be stopped at any moment."""
    source = course.folder()
    again = [look_up("lesson", number, course.numbered()).path.name for number in afresh]
    if folder.resolve() == source.resolve():
        print(f"{folder} holds the published lessons themselves, so there is nothing to update.")
        return
    if is_a_course(folder):
        raise ValueError(
            f"{folder} holds a course of your own, so our lessons are not copied in. To open it: lecturelib lab "
            f"--course {folder}. For a copy of ours, name a new folder."
        )
    times = [path.stat().st_mtime for path in folder.glob("*.ipynb")]
    if not times:
        _bring_others(source, folder)
    unopened = min(times, default=time.time()) - 1  # A fresh copy must not pass for the last one saved.
    copied = 0
    for published in course.notebooks(source):
        path, new = folder / published.name, _as_published(published)
        if new is None:
            said = _keep_work_in_published(published, path)
        elif not path.exists():
            files.write(path, published.read_bytes(), modified=unopened)
            copied += 1
            continue
        elif path.name in again:
            said = _start_afresh(published, path)
        else:
            said = _merge(path, new)
        if said:
            print(f"{path.name}: {said}", flush=True)
    done = f"Copied {counted(copied, 'notebook')} to {folder}." if copied else f"Checked the lessons in {folder}."
    print(done, flush=True)


def last_saved(folder: Path) -> Path:
    """The lesson that was saved last, or the first if none has been."""
    return max(course.paths(folder), key=lambda path: path.stat().st_mtime)
