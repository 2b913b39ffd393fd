"""The learner's record as a file to carry from one place to another."""

import sys
from pathlib import Path

from lecturelib import course, record
from lecturelib.wording import Refusal, counted

from .verdict import Note


def download_record() -> Note:
    """On Colab, hand over the record as a file. Elsewhere, say where it is."""
    file = record.path()
    if sys.platform == "emscripten":
        return Note(f"Use the buttons at the top of {course.link('Revision', course.REVISION)}.")
    if not file or not file.exists():
        return Note("Nothing has been recorded here yet.")
    if "google.colab" in sys.modules:
        sys.modules["google.colab"].files.download(str(file))
    return Note(f"Your record is the file `{file.name}`. To add it to another, use `practice.load_record()` there.")


def load_record(path: str | Path | None = None) -> Note:
    """Add another record, such as one from the website, to this one. On Colab, with no path, it asks for files."""
    if not record.path():
        raise Refusal("No record is kept here. Run this in a notebook.")
    if path is None and "google.colab" not in sys.modules:
        raise Refusal('Put the file beside this notebook, and name it: practice.load_record("record (1).jsonl")')
    try:
        if path is None:
            contents = list(sys.modules["google.colab"].files.upload().values())
        else:
            with Path(path).open("rb") as stream:
                contents = [stream.read(record.MOST + 1)]
        return Note(f"Added {counted(sum(map(record.merge, contents)), 'new line')} to your record.")
    except (OSError, ValueError) as error:
        raise Refusal(str(error)) from None
