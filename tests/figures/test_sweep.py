"""Every live figure, through every preset and both ends of every control. tests/browser looks at the lettering."""

import itertools
import json
import re

import pytest
from matplotlib.text import Text
from sweeping import formulas, settings

from lecturelib import explore

FIGURES = explore.catalog()
each_figure = pytest.mark.parametrize("declaration", FIGURES.values(), ids=FIGURES)


def kinds(value):
    parts = [*value, *value.values()] if type(value) is dict else value if type(value) is list else []
    return {type(value)}.union(*map(kinds, parts))


def checked_scene(live):
    scene = live.scene()
    json.dumps(scene, allow_nan=False)
    assert not re.search(r"\b(nan|inf)\b|\+ [−-]", " ".join(formulas(scene)))
    assert scene["text"] == live.text and not re.search(r"\b(nan|inf)\b|^$|\b1 (hour|step|point)s", live.text)
    return scene


@each_figure
def test_presets_and_ends(declaration):
    live = declaration(*declaration.example)
    opening = checked_scene(live)
    assert kinds(opening) <= {dict, list, str, int, float, bool}
    assert 2 <= len(live.presets) <= 5
    for preset in live.presets:
        live.preset(preset)
        assert checked_scene(live) == declaration(*declaration.example, **declaration.presets[preset]).scene()
    for name, control in live.controls.items():
        live.reset()
        pictures = [opening["panels"]]
        for end in declaration.controls[name].ends:
            control.value = end
            pictures.append(checked_scene(live)["panels"])
        assert any(picture != pictures[0] for picture in pictures), f"{name} does not change the picture"
    live.reset()
    assert live.scene() == opening, "something stale was left behind"
    live.close()


@each_figure
def test_every_corner_draws_in_a_small_frame(declaration):
    """Ends in combination, where fits are singular and descent overflows."""
    state = declaration(*declaration.example)._state
    for corner in itertools.product(*(control.ends for control in declaration.controls.values())):
        state.set(dict(zip(declaration.controls, corner, strict=True)))
        assert len(json.dumps(state.frame(), allow_nan=False, separators=(",", ":"))) < 100_000
        assert not re.search(r"\b(nan|inf)\b", state.frame()["text"])


NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
TERM = rf"\(*−?{NUMBER}²?\)*²?"
# Arithmetic that stands alone, at the start of a line or after a sign or a word that introduces it, and its result.
CLAIM = re.compile(rf"(?:^|[=≈:] | is )({TERM}(?: ?[+−×/] ?{TERM})+)(?= = (−?{NUMBER})(?:$|[.,;:] |\.$| [=≈]| and ))")


def claims(line):
    """Each piece of arithmetic in a line: its text, its value, the printed result, and that result's decimals."""
    for left, right in CLAIM.findall(line):
        if left.count("(") == left.count(")"):
            python = f"{left}, {right}".replace(", ", ";").replace(",", "").replace(";", ",")
            value, printed = eval(python.translate(str.maketrans({"×": "*", "−": "-", "²": "**2"})))
            yield left, value, printed, len(right.partition(".")[2])


def test_a_false_sum_is_noticed():
    assert list(claims("J = 1,000.5 − 2 × (−3) = 1,007.5")) == [("1,000.5 − 2 × (−3)", 1006.5, 1007.5, 1)]
    assert list(claims("ln 2 + 3 = 3.69, and 1 + 2 = 3 + 0")) == []


def test_printed_arithmetic_is_true_as_printed():
    """A sum is exact, and a product or a quotient is rounded to the printed digits."""
    checked, false = set(), []
    for name, declaration in FIGURES.items():
        for values in settings(declaration).values():
            scene = declaration(*declaration.example, **values).scene()
            for line in [scene["text"].replace("+ variance", "+"), *formulas(scene)]:
                for left, value, printed, decimals in claims(line):
                    checked.add(name)
                    room = 0.5 * 10**-decimals if re.search("[×/²]", left) else 0
                    if abs(value - printed) > room + 1e-9:
                        false.append((name, line))
    assert false == []
    assert len(checked) >= 40


def lettering(figure):
    """Each piece of text that matplotlib draws, with its box."""
    texts = [text for legend in figure.legends for text in legend.get_texts()]
    for ax in figure.axes:
        texts += [child for child in ax.get_children() if isinstance(child, Text)]
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            texts += [axis.label, *axis.get_ticklabels()]
    return [(text.get_text(), text.get_window_extent()) for text in texts if text.get_text().strip()]


@each_figure
def test_no_text_in_the_stored_picture_is_cut_off_or_overlaps(declaration):
    figure = declaration(*declaration.example).figure
    boxes, page = lettering(figure), figure.bbox.padded(1)
    assert [words for words, box in boxes if not all(page.contains(*corner) for corner in box.corners())] == []
    pairs = itertools.combinations([(words, box.padded(-1.5)) for words, box in boxes], 2)
    assert [(a, b) for (a, first), (b, second) in pairs if first.overlaps(second)] == []


def test_every_figure_has_a_description_and_a_question():
    assert len(FIGURES) >= 45
    assert [name for name, f in FIGURES.items() if not (len(f.description) > 40 and f.question and f.answer)] == []
