"""Writing files without losing anybody's work."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

LISTING, HEADING = ".written-by-lecturelib", "lecturelib listing 1: the start of each file's SHA-256, and its path"


def refuse_existing(paths: Iterable[Path], force: bool, flag: str = "--force") -> None:
    """Called before anything is written, so that a refusal leaves the folder as it was."""
    taken = [path for path in paths if path.exists()]
    if taken and not force:
        others = f" and {len(taken) - 1} more already exist" if len(taken) > 1 else " already exists"
        raise ValueError(f"{taken[0]}{others}. Choose another folder, or pass {flag} to overwrite.")


def write(path: Path, content: bytes | str, modified: float | None = None) -> None:
    """Write a whole file or none, so that an interrupted write never passes for a finished one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        if modified is not None:
            os.utime(partial, (modified, modified))
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:16]} {name}"


def _listed(folder: Path) -> set[str]:
    return set((folder / LISTING).read_text("utf-8").split("\n")[1:]) if (folder / LISTING).exists() else set()


def _own(folder: Path, entries: set[str]) -> set[str]:
    """The listed files that are still as they were written."""
    names = {entry.partition(" ")[2] for entry in entries}
    present = {name for name in names if (folder / name).is_file() and ".." not in Path(name).parts}
    return {name for name in present if _entry(name, (folder / name).read_bytes()) in entries}


def refuse_foreign(folder: Path, names: Iterable[str], force: bool, flag: str) -> None:
    """Refuse before long work, if `replace_own` would after it."""
    refuse_existing((folder / name for name in set(names) - _own(folder, _listed(folder))), force, flag)


def replace_own(folder: Path, made: Mapping[str, bytes], force: bool) -> None:
    """Write files in place of those that an earlier call wrote. Any that someone else wrote or changed are theirs."""
    old, new = _listed(folder), {_entry(*each) for each in made.items()}
    own = _own(folder, old | new)
    refuse_existing((folder / name for name in made if name not in own), force)
    write(folder / LISTING, "\n".join([HEADING, *sorted(old | new)]))  # If this is interrupted, the next knows both.
    for name, content in made.items():
        write(folder / name, content)
    for name in own - made.keys():
        (folder / name).unlink()
        with contextlib.suppress(OSError):
            os.removedirs((folder / name).parent)
    write(folder / LISTING, "\n".join([HEADING, *sorted(new)]))
