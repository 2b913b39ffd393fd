"""Finding whose each file is, and which of a student's files to mark."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from lecturelib.wording import some

from .collecting import Handed
from .key import Entry, Key
from .papers import Paper
from .submission import Code


def words(name: str) -> list[str]:
    """A name's words and numbers, in an order that "Lee, Ann" and "ann_lee" share."""
    return sorted(re.findall(r"[^\W\d_]+|\d+", name.casefold()))


def _only(entries: Sequence[Entry]) -> Entry | None:
    return entries[0] if len(entries) == 1 else None


def _by_code(handed: Handed, entries: Sequence[Entry], key: Key) -> Entry | None:
    return _only([entry for entry in entries if handed.code == (key.code, entry.number)])


def _named_in(part: str, key: Key) -> list[Entry]:
    """The students whose whole name stands in a file's or a folder's name, or whose number begins it as we wrote it."""
    found = set(words(part))
    named = [entry for entry in key.entries if entry.student.name and found >= set(words(entry.student.name))]
    if len(named) > 1:  # namesakes, or an Ann Lee beside an Ann Lee Jones
        named = [entry for entry in named if entry.number in found] or named
    unnamed = [entry for entry in key.entries if not entry.student.name]
    return named or [entry for entry in unnamed if re.fullmatch(rf"{entry.number}( ?\(\d+\))?", part)]


def _by_path(handed: Handed, key: Key) -> Entry | None:
    """A folder's name comes first, since a copy of a friend's notebook keeps the friend's name."""
    path = PurePosixPath(handed.file)
    for part in [*reversed(path.parent.parts), path.stem]:
        if named := _named_in(part, key):
            return _only(named) or _by_code(handed, named, key)
    return None


def _on_moodle(handed: Handed, key: Key) -> Entry | None:
    """Moodle numbers its participants afresh for each assignment, so a name is surer than an id."""
    namesakes = [entry for entry in key.entries if words(entry.student.name) == words(handed.name)]
    if namesakes:
        same_id = [entry for entry in namesakes if entry.student.id == handed.id]
        return _only(namesakes) or _by_code(handed, namesakes, key) or _only(same_id)
    others = [entry for entry in key.entries if entry.student.platform != "moodle" or entry.student.id == handed.id]
    return _by_code(handed, others, key)


def _on_canvas(handed: Handed, key: Key) -> Entry | None:
    enrolled = [entry for entry in key.entries if (entry.student.platform, entry.student.id) == ("canvas", handed.id)]
    return _only(enrolled) or _by_code(handed, [each for each in key.entries if each.student.platform != "canvas"], key)


def _owner(handed: Handed, key: Key) -> Entry | None:
    """The platform knows best who handed a file in. Failing that its name may say, and then the notebook's code."""
    if handed.platform == "canvas":
        return _on_canvas(handed, key)
    if handed.platform == "moodle":
        return _on_moodle(handed, key)
    if handed.code and handed.code.homework != key.code:
        return None
    return _by_path(handed, key) or _by_code(handed, key.entries, key)


def _unmatched(handed: Handed, key: Key) -> str:
    if handed.fault:
        return f"corrupt: {handed.fault}"
    if handed.code and handed.code.homework != key.code:
        return "unmatched: it is for other homework"
    return "unmatched: it is nobody's on the list"


def _candidates(entry: Entry, pile: Sequence[Handed], key: Key) -> list[Handed]:
    """Those of a student's files that may be the one to mark, the newest first.

    A blank file never beats a worked one. A platform vouches for each file, so there the newest counts. In a plain
    folder a file may be a friend's copy, so one that bears the student's name goes before one that does not.
    """

    def merit(handed: Handed) -> tuple[bool, ...]:
        this_homework = handed.code is None or handed.code.homework == key.code
        named = bool(handed.platform) or _by_path(handed, key) is entry
        return not handed.fault, this_homework, handed.answered > 0, named

    best = max(map(merit, pile))
    equals = sorted((each for each in pile if merit(each) == best), key=lambda each: each.order, reverse=True)
    newest = equals[0]
    return [newest] if newest.platform or newest.fault else equals


def _paper(entry: Entry, pile: Sequence[Handed], key: Key) -> Paper:
    candidates = _candidates(entry, pile, key)
    first, student = candidates[0], entry.student
    if first.platform:
        student = replace(student, name=student.name or first.name, platform=first.platform, id=first.id)
    return Paper(entry, student, candidates, handed=first, others=[each for each in pile if each not in candidates])


def match(files: Sequence[Handed], key: Key) -> list[Paper]:
    """A paper for each student. A file that is nobody's is given its `fate`."""
    # By number, and then by who handed them in: with no roster, two people may hand in the same numbered notebook.
    piles: dict[str, dict[str, list[Handed]]] = {entry.number: {} for entry in key.entries}
    for handed in files:
        owner = _owner(handed, key)
        if owner is None:
            handed.fate = _unmatched(handed, key)
        else:
            piles[owner.number].setdefault("" if owner.student.id else handed.id, []).append(handed)
    papers = []
    for entry in key.entries:
        own = [_paper(entry, pile, key) for pile in piles[entry.number].values()]
        if len(own) > 1:
            for paper in own:
                paper.notes.append("notebook shared with another")
        papers += own or [Paper(entry, entry.student, notes=["missing"])]
    return papers


def _origin(code: Code, key: Key) -> str:
    if code.homework != key.code:
        return "for other homework"
    named = [each.student.called for each in key.entries if each.number == code.number and each.student.name]
    return ", ".join([f"for number {code.number}", *named])


def settle(paper: Paper, key: Key) -> None:
    """Once it is known which file counts, give each of a paper's files its `fate`, and the paper its notes."""
    chosen = paper.handed
    if chosen is None:
        return
    passed_over = [each for each in (*paper.candidates, *paper.others) if each is not chosen]
    chosen.fate = "marked, late" if chosen.late else "marked"
    for handed in passed_over:
        handed.fate = f"duplicate: {chosen.file} was marked"
    for handed in (chosen, *passed_over):
        if handed.fault:
            handed.fate = f"corrupt: {handed.fault}"
            paper.doubts.append(f"{handed.file} was not marked: {handed.fault}.")
    borrowed = chosen.code not in (None, (key.code, paper.entry.number))
    facts = {
        "corrupt": chosen.fault,
        "late": chosen.late,
        "duplicate": any(not handed.fault for handed in passed_over),
        "not their own notebook": borrowed,
    }
    paper.notes[:0] = [note for note, true in facts.items() if true]
    if borrowed and chosen.code:
        origin = _origin(chosen.code, key)
        paper.doubts.append(f"{chosen.file} was set {origin}. It was marked on this student's numbers.")
    # On a platform a newer file is meant to replace an older one, but hardly if it has fewer answers.
    least = chosen.answered + 1 if chosen.platform else 1
    if rivals := [handed.file for handed in passed_over if handed.answered >= least]:
        paper.doubts.append(f"{chosen.file} was marked, and not {some(rivals)}, which also has answers.")
