"""What a release offered keeps working. Its `interface.json` lists its names, flags, controls and addresses."""

import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest
from stored import ROOT, prose

from lecturelib import cli, course, datasets, explore, practice, project

RELEASES = {path.parent.name: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*/interface.json")}
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


def listed(part):
    """Every entry of one part of the interface, from the releases that list that part."""
    return [entry for release in RELEASES.values() for entry in release.get(part, {}).items()]


@pytest.mark.parametrize(("owner", "names"), listed("names"), ids=[owner for owner, _ in listed("names")])
def test_its_functions_take_the_same_arguments_in_the_same_order(owner, names):
    for name, arguments in names.items():
        thing = pkgutil.resolve_name(f"lecturelib.{owner}.{name}")
        now = inspect.signature(thing).parameters.values() if arguments else ()
        kept = [each.name for each in now if each.name in arguments or each.kind != each.VAR_POSITIONAL]
        assert [name for name in kept if name != "self"][: len(arguments)] == arguments, name


@pytest.mark.parametrize(("expression", "members"), listed("members"), ids=[code for code, _ in listed("members")])
def test_its_results_have_the_same_members(expression, members):
    table = datasets.load("houses").head(200)
    result = eval(expression, {"explore": explore, "practice": practice, "project": project, "table": table})
    assert [member for member in members if not hasattr(result, member)] == []


@each_release
def test_its_exercises_quizzes_and_drills_keep_their_names(release):
    assert set(release["exercises"]) <= set(practice.exercises())
    assert set(release["drills"]) <= set(practice.drills())
    assert all(practice.quiz(name).questions for name in release["quizzes"])


@each_release
def test_its_controls_take_the_same_values(release):
    for name, controls in release["figures"].items():
        figure = getattr(explore, name)
        live = figure(*figure.example)
        for control, ends in controls.items():
            for end in ends:
                live.controls[control].value = end
                assert live.controls[control].value == end
                assert live.text and figure(*figure.example, **{control: end}).text
        live.close()


@pytest.mark.parametrize(("command", "flags"), listed("flags"), ids=[command for command, _ in listed("flags")])
def test_its_commands_take_the_same_flags(command, flags, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    assert set(flags) <= set(re.findall(r"[\w-]+", usage))


def test_its_addresses_still_lead_to_a_section_or_a_figure():
    """The website makes these anchors from the notebooks. tests/browser opens the addresses themselves."""
    lessons = {lesson.path.stem: lesson for lesson in course.lessons()}
    for page, anchors in listed("pages"):
        name = page.removesuffix(".html")
        if name in lessons:
            headings = re.findall(r"^##+ (.+)", prose(ROOT / "notebooks" / f"{name}.ipynb"), re.MULTILINE)
            assert set(anchors) <= {*map(course.anchor, headings), *lessons[name].figures}, page
        else:
            assert name in ("index", "notation", "credits", "revision")
