"""The manual agrees with the product."""

import inspect
import re

import pytest
from stored import LESSONS, ROOT, prose

from lecturelib import datasets, explore, numerics, practice, project

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def headings(text):
    return re.findall(r"^#+ (.+)", text, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = headings(target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_slides_page_names_real_sections():
    sections = re.findall(r"\[(\d\d)\]\([^)]+\) \*([^*]+)\*", read("slides.md"))
    assert {number for number, _ in sections} >= {f"{number:02}" for number in range(17)}
    assert [(n, title) for n, title in sections if title not in headings(prose(LESSONS[n].path))] == []


def test_the_lecture_plans_name_real_figures_and_presets():
    rows = re.findall(r"^\| \d+ \|[^|]+\| (\d\d) \| ([^|]+) \|.*\| ([^|]+) \|$", read("teaching.md"), re.MULTILINE)
    figures = [(number, explore.catalog()[name]) for number in LESSONS for name in LESSONS[number].figures]
    real = {(number, figure.title, preset) for number, figure in figures for preset in figure.presets}
    assert len(rows) > 20 and [row for row in rows if row not in real] == []


@pytest.mark.parametrize("module", [numerics, datasets, practice, project], ids=lambda module: module.__name__)
def test_the_reference_has_every_public_name_with_its_arguments(module):
    section = read("reference.md").partition(f"## {module.__name__.partition('.')[2]}\n")[2].partition("\n## ")[0]
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isclass(thing) and f"`{name}`" in section:
            continue  # A result or an error, which the user does not construct.
        listed = re.search(rf"`{name}\(([^`]*)\)`", section)
        assert listed and re.findall(r"\w+", listed[1]) == list(inspect.signature(thing).parameters), name


@pytest.mark.parametrize(("name", "said"), [("own-data.md", "Wrong labels"), ("reference.md", "above the limit")])
def test_the_examples_run(name, said, capsys):
    exec("\n".join(re.findall(r"```python\n(.*?)```", read(name), re.DOTALL)), {})
    assert said in capsys.readouterr().out
