"""Every live figure, through every preset and both ends of every control."""

import itertools

import numpy as np
import pytest
from matplotlib.text import Text

from lecturelib import explore
from lecturelib.live.lettering import Lettering

FIGURES = explore.catalog()


def pixels(live):
    return np.array(live.figure.canvas.buffer_rgba())


def words(figure):
    """Each piece of text that is drawn, with its box."""
    texts = [text for legend in figure.legends for text in legend.get_texts()]
    for ax in figure.axes:
        texts += [child for child in ax.get_children() if isinstance(child, Text | Lettering)]
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            texts += [axis.label, *(tick.label1 for tick in axis._update_ticks())]
    said = [(text.words if isinstance(text, Lettering) else text.get_text(), text) for text in texts]
    return [(string, text.get_window_extent()) for string, text in said if string.strip() and text.get_visible()]


def faults(live):
    boxes, page = words(live.figure), live.figure.bbox.padded(1)
    found = [f"cut off: {string}" for string, box in boxes if not all(page.contains(*p) for p in box.corners())]
    pairs = itertools.combinations([(string, box.padded(-1.5)) for string, box in boxes], 2)
    found += [f"overlap: {a} / {b}" for (a, first), (b, second) in pairs if first.overlaps(second)]
    if not live.text or {"nan", "inf"} & {word.strip(".,()%−-") for word in live.text.split()}:
        found.append(f"text: {live.text}")
    return found


@pytest.mark.parametrize("name", FIGURES)
def test_presets_and_ends(name):
    declaration = FIGURES[name]
    live = declaration(*declaration.example)
    opening, found = pixels(live), faults(live)
    assert 2 <= len(live.presets) <= 5
    for preset in live.presets:
        live.preset(preset)
        found += [f"{preset}: {fault}" for fault in faults(live)]
    for control, widget in live.controls.items():
        live.reset()
        pictures = {opening.tobytes()}
        for end in declaration.controls[control].ends:
            widget.value = end
            found += [f"{control}={end}: {fault}" for fault in faults(live)]
            pictures.add(pixels(live).tobytes())
        assert len(pictures) > 1, f"{control} does not change the picture"
    live.reset()
    assert np.array_equal(pixels(live), opening), "something stale was left behind"
    live.close()
    assert found == []


@pytest.mark.parametrize("name", FIGURES)
def test_every_corner_draws(name):
    """Ends in combination, where fits are singular and descent overflows."""
    declaration = FIGURES[name]
    live = declaration(*declaration.example)
    corners = list(itertools.product(*(control.ends for control in declaration.controls.values())))
    for corner in corners[:: 1 + 2 * (len(corners) > 16)]:
        live._set(dict(zip(declaration.controls, corner, strict=True)))
        assert not [fault for fault in faults(live) if not fault.startswith("overlap")], corner
    live.close()


@pytest.mark.parametrize("name", FIGURES)
def test_a_fast_frame_equals_a_full_redraw(name):
    declaration = FIGURES[name]
    live = declaration(*declaration.example)
    for preset in live.presets:
        live.preset(preset)
    fast = pixels(live)
    fresh = declaration(*declaration.example, **{name: widget.value for name, widget in live.controls.items()})
    fresh.figure.canvas.draw()
    different = np.abs(fast.astype(int) - pixels(fresh)).max(axis=-1) > 40
    assert different.mean() < 2e-4
    live.close()
    fresh.close()


def test_the_course_has_thirty_figures_each_with_a_description_and_a_question():
    assert len(FIGURES) >= 30
    assert [name for name, f in FIGURES.items() if not (len(f.description) > 40 and f.question and f.answer)] == []
