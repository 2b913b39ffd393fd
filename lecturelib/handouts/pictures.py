"""Figures as picture files."""

import io
import re
from pathlib import Path

from lecturelib import course, explore
from lecturelib.live.declaration import Declaration, figures_of
from lecturelib.names import look_up
from lecturelib.publishing import files


def _chosen(only: list[str]) -> list[Declaration]:
    """The figures that these names and lessons' numbers stand for, or with none, those of every lesson."""
    catalog = explore.catalog()
    by_lesson = {lesson.number: figures_of(lesson) for lesson in course.lessons()}
    groups = {name: [name] for name in catalog} | by_lesson
    names = [name for word in only or by_lesson for name in look_up("figure or lesson", word, groups)]
    if not names:
        raise ValueError("Those lessons show no live figure, so there is nothing to export.")
    return [catalog[name] for name in dict.fromkeys(names)]


def _slug(preset: str) -> str:
    return "-".join(re.findall(r"\w+", preset.lower()))


def _states(figures: list[Declaration], preset: str | None) -> list[tuple[Declaration, str | None]]:
    """Each figure with each preset asked for. None is the opening state."""
    if preset in (None, "all"):
        return [(figure, name) for figure in figures for name in [None, *(figure.presets if preset else [])]]
    offered: dict[str, list[tuple[Declaration, str | None]]] = {}
    for figure in figures:
        for name in figure.presets:
            offered.setdefault(_slug(name), []).append((figure, name))
    return look_up("preset", _slug(str(preset)), offered)


def export(folder: Path, only: list[str], preset: str | None, format: str, *, force: bool = False) -> None:
    jobs = {
        folder / f"{figure.__name__}{f'--{_slug(name)}' if name else ''}.{format}": (figure, name)
        for figure, name in _states(_chosen(only), preset)
    }
    files.refuse_existing(jobs, force)
    for count, (path, (figure, name)) in enumerate(jobs.items(), start=1):
        live, stream = figure(*figure.example, **(figure.presets[name] if name else {})), io.BytesIO()
        live.figure.savefig(stream, format=format)
        live.close()
        files.write(path, stream.getvalue())
        print(f"[{count}/{len(jobs)}] {path}", flush=True)
