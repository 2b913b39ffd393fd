"""What was handed in: a folder, or a zip as Canvas or Moodle makes it. Nothing is ever unpacked to disk."""

import json
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .key import CODE

MOST_FILES, MOST_BYTES, MOST_EACH = 10_000, 2_000_000_000, 50_000_000
CANVAS = re.compile(r"(?:^|/)(?P<name>[^_/]*)_(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<file>\d+)_[^/]+$")
MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_")
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.DS_Store$|Thumbs\.db$|\._)")


class Code(NamedTuple):
    """What a notebook says that it is."""

    homework: str
    number: str


@dataclass
class Handed:
    file: str
    order: tuple[float, float] = (0, 0)  # Of one student's files, the last by this is marked.
    cells: list[str] = field(default_factory=list)
    fault: str = ""  # why it cannot be read
    code: Code | None = None
    platform: str = ""
    id: str = ""
    name: str = ""
    late: bool = False
    fate: str = ""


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


def _read(handed: Handed, content: bytes) -> None:
    if handed.file.endswith(".py"):  # as Colab also offers it
        handed.cells = texts = [content.decode("utf-8-sig")]
    else:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(content)["cells"]]
        handed.cells, texts = [text for kind, text in cells if kind == "code"], [text for _, text in cells]
    handed.code = next((Code(*found.groups()) for text in texts if (found := CODE.search(text))), None)


def collect(source: Path) -> list[Handed]:
    members = [member for member in _members(source) if not CLUTTER.search(member.name)]
    if not members or len(members) > MOST_FILES or sum(member.size for member in members) > MOST_BYTES:
        raise ValueError(
            f"{source} must hold 1 to {MOST_FILES:,} files, of {MOST_BYTES // 10**9} GB at most, unpacked."
        )
    found = []
    for name, size, when, read in members:
        found.append(handed := Handed(unicodedata.normalize("NFC", name), (0, when)))
        if about := MOODLE.search(handed.file):
            handed.platform, handed.id, handed.name = "moodle", about["id"], about["name"]
        elif about := CANVAS.search(handed.file):
            handed.platform, handed.id, handed.name = "canvas", about["id"], about["name"]
            handed.late, handed.order = bool(about["late"]), (int(about["file"]), when)
        if size > MOST_EACH:
            handed.fault = f"it is larger than {MOST_EACH // 10**6} MB"
            continue
        try:
            _read(handed, read())
        except (ValueError, LookupError, TypeError, OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
            handed.fault = "it cannot be read as a notebook"
    return found
