import gc
import io
import threading
import weakref

import numpy as np
import pytest
from matplotlib import rc_context
from PIL import Image

from lecturelib import explore
from lecturelib.live import Declaration, Slider, display, style


def scene(sheet):
    """A dot that cannot be drawn at 3."""
    panel = sheet.panel("A dot", ("x", 0, 5), ("y", 0, 5))

    def frame(x):
        panel.plot(x, 1 / (3 - x), style.HERE)
        return f"<b>x</b> is {x}"

    return frame


def dot():
    return Declaration(scene, "A dot", {"x": Slider("x", 1, 0, 5, 1)}, {"Two": {"x": 2}}, "?", ".", ())()


def shown(live):
    _, _, image, readout = live.widget.children
    return bytes(image.value), readout.value


def test_a_move_sends_the_new_picture_and_text():
    live = dot()
    before, _ = shown(live)
    live.controls["x"].value = 2
    picture, text = shown(live)
    assert picture != before
    assert "&lt;b&gt;x&lt;/b&gt; is 2" in text
    sent = np.array(Image.open(io.BytesIO(picture)), dtype=float)
    assert np.abs(sent - np.array(live.figure.canvas.buffer_rgba())[..., :3]).mean() < 1


def test_a_preset_between_two_steps_survives_the_browsers_rounding():
    live = explore.learning_rate(eta=0.19)
    slider = live.controls["eta"]
    slider.set_state({"value": 10**-0.72})  # What the browser sends back.
    assert live.text.startswith("η = 0.19 ")
    slider.set_state({"value": 10**-0.71})
    assert live.text.startswith("η = 0.195 ")
    live.reset()
    slider.value = 10**-0.72  # A program means what it says.
    assert live.text.startswith("η = 0.191 ")


def test_an_error_in_a_callback_is_shown_and_raised_and_reset_recovers():
    live = dot()
    opening = shown(live)
    with pytest.raises(ZeroDivisionError):
        live.controls["x"].value = 3
    assert "could not be drawn.</b> ZeroDivisionError" in shown(live)[1]
    live.reset()
    assert shown(live) == opening


def test_the_last_position_wins_across_threads():
    live = explore.parabola_steps()
    shown(live)

    def drag(values):
        for value in values:
            live.controls["eta"].value = value

    threads = [threading.Thread(target=drag, args=(np.linspace(0.1, end, 15),)) for end in (0.4, 0.8, 1.1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert shown(live) == shown(explore.parabola_steps(eta=live.controls["eta"].value))


def test_figures_share_no_state_and_ignore_the_learners_plot_style():
    first = explore.parabola_steps()
    opening = shown(first)
    with rc_context({"font.size": 30, "lines.linewidth": 9, "axes.facecolor": "black"}):
        second = explore.parabola_steps()
        assert shown(second) == opening
    second.preset("Diverge")
    assert shown(first) == opening


def test_running_a_cell_again_frees_its_last_figure(monkeypatch):
    shell = type("Shell", (), {"parent_header": {"metadata": {"cellId": "a"}}, "execution_count": 1})
    bundles = []
    monkeypatch.setattr(display, "get_ipython", lambda: shell)
    monkeypatch.setattr(display, "display", lambda bundle, **_: bundles.append(bundle))
    live = dot()
    live._ipython_display_()
    figure, slider = weakref.ref(live.figure), weakref.ref(live.controls["x"])
    shell.execution_count = 2
    live = dot()
    live._ipython_display_()
    gc.collect()
    assert (figure(), slider()) == (None, None)
    assert set(bundles[0]) == {"image/png", "text/plain", display.WIDGET_VIEW}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: explore.learning_rate(eta=-1), "eta must be a number from"),
        (lambda: explore.learning_rate(step=1.5), "whole number"),
        (lambda: explore.learning_rate(etta=0.1), "Did you mean 'eta'"),
        (lambda: explore.learning_rate().preset("Divergee"), "Diverge"),
        (lambda: explore.learning_rates, "Did you mean 'learning_rate'"),
    ],
)
def test_bad_input_names_its_cause(call, said):
    with pytest.raises((ValueError, TypeError, AttributeError), match=said):
        call()
