"""What was handed in: a folder, or a zip as Canvas or Moodle makes it. Nothing is ever unpacked to disk.

A file is read when it is needed and then let go, so a large class takes no more memory than a small one.
"""

import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .key import Key
from .submission import Code, Submission, of_notebook, of_script

MOST_FILES, MOST_BYTES, MOST_EACH = 10_000, 2_000_000_000, 50_000_000
CANVAS = re.compile(r"(?:^|/)(?P<name>[^_/]*)_(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<file>\d+)_[^/]+$")
MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_")
YEAR = re.compile(r"20\d\d")
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.DS_Store$|Thumbs\.db$|\._)")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OSError, RuntimeError, EOFError)


@dataclass(eq=False)
class Handed:
    """One file."""

    file: str
    read: Callable[[], bytes]
    order: tuple[float, float]  # A later file has a larger one.
    fault: str = ""  # why it cannot be read
    code: Code | None = None
    answered: int = 0  # how many tasks it tries
    platform: str = ""
    id: str = ""
    name: str = ""
    late: bool = False
    fate: str = ""

    def submission(self) -> Submission:
        return (of_script if self.file.endswith(".py") else of_notebook)(self.read())


class Member(NamedTuple):
    """A file in the folder or the zip."""

    name: str
    size: int
    time: float
    read: Callable[[], bytes]


def _members(source: Path) -> Iterator[Member]:
    if source.is_dir():
        for path in sorted(source.rglob("*")):
            if path.is_file():
                about = path.stat()
                yield Member(path.relative_to(source).as_posix(), about.st_size, about.st_mtime, path.read_bytes)
        return
    try:
        try:  # A Mac writes names in UTF-8 without saying so.
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(source)
    except (OSError, zipfile.BadZipFile):
        raise ValueError(f"{source} is neither a folder nor a whole zip file.") from None
    for each in archive.infolist():
        if not each.is_dir():  # zipfile reads no more than the size that a member declares.
            when = time.mktime((*each.date_time, 0, 0, -1))
            yield Member(each.filename.replace("\\", "/"), each.file_size, when, partial(archive.read, each))


def _look_inside(handed: Handed, size: int, key: Key) -> None:
    if size > MOST_EACH:
        handed.fault = f"it is larger than {MOST_EACH // 10**6} MB"
        return
    try:
        submission = handed.submission()
    except (*UNREADABLE, zipfile.BadZipFile, zlib.error):
        handed.fault = "it cannot be read as a notebook"
        return
    handed.code = submission.code
    handed.answered = sum(bool(submission.answering(task.variable)) for task in key.tasks)


def _read_canvas_names(files: Sequence[Handed], key: Key) -> None:
    """A student's own `hw_3_2026_final.ipynb` has the form of Canvas's names. So that form alone proves nothing.

    A name is Canvas's if it has no year for a file's id, and its student is on the Canvas roster or most files are so.
    """
    enrolled = {entry.student.id for entry in key.entries if entry.student.platform == "canvas"}
    forms = [CANVAS.search(handed.file) for handed in files]
    likely = [form is not None and not YEAR.fullmatch(form["file"]) for form in forms]
    for handed, form, is_likely in zip(files, forms, likely, strict=True):
        if form and is_likely and not handed.platform and (2 * sum(likely) > len(files) or form["id"] in enrolled):
            handed.platform, handed.id, handed.name = "canvas", form["id"], form["name"]
            handed.late = bool(form["late"])
            handed.order = (int(form["file"]), handed.order[1])


def collect(source: Path, key: Key) -> list[Handed]:
    members = [member for member in _members(source) if not CLUTTER.search(member.name)]
    if not members or len(members) > MOST_FILES or sum(member.size for member in members) > MOST_BYTES:
        raise ValueError(
            f"{source} must hold 1 to {MOST_FILES:,} files, of {MOST_BYTES // 10**9} GB at most, unpacked."
        )
    files = []
    for member in members:
        handed = Handed(unicodedata.normalize("NFC", member.name), member.read, (0, member.time))
        if form := MOODLE.search(handed.file):
            handed.platform, handed.id, handed.name = "moodle", form["id"], form["name"]
        _look_inside(handed, member.size, key)
        files.append(handed)
    _read_canvas_names(files, key)
    return files
