"""Writing files without losing anybody's work."""

from collections.abc import Iterable
from pathlib import Path


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    """Called before anything is written, so that a refusal leaves the folder as it was."""
    taken = [path for path in paths if path.exists()]
    if taken and not force:
        others = f" and {len(taken) - 1} more already exist" if len(taken) > 1 else " already exists"
        raise ValueError(f"{taken[0]}{others}. Choose another folder, or pass --force to overwrite.")


def write(path: Path, content: bytes | str) -> None:
    """Write a whole file or none, so that an interrupted write never passes for a finished one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
