"""The anywidget that carries scenes to `figure.js`, and the learner's requests back."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lecturelib.scene.controls import Slider
from lecturelib.scene.requests import Requests
from lecturelib.scene.state import State, plain

MODULES = ("figure.js", "hands.js", "player.js", "live.js", "keys.js", "widget.js")


@cache
def joined(*names: str) -> str:
    """These files as one text. anywidget takes a single module, so their imports of each other are left out."""
    text = "\n".join(files("lecturelib.live").joinpath(name).read_text("utf-8") for name in names)
    return re.sub(r'^import .* from "\./.*";$', "", text, flags=re.MULTILINE)


def _packed(data: Any) -> str:
    """JSON in a string. ipywidgets would walk every list in search of buffers, and Colab loses buffers."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False, ensure_ascii=False)


class _KeyKeeper(anywidget.AnyWidget):
    _esm = joined("keys.js") + 'export default { render: (view) => keepKeys(view.el, ".keeps-keys", view.signal) };'


def keeping_keys(children: list[Any], **layout: str) -> Any:
    """A column of widgets in which a key goes to the one in focus, and not to the notebook."""
    box = ipywidgets.VBox([*children, _KeyKeeper(layout={"display": "none"})], layout=layout)
    return box.add_class("keeps-keys")


class SceneWidget(anywidget.AnyWidget):
    _esm = joined(*MODULES)
    _css = joined("figure.css", "widget.css")

    still = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)
    controls = traitlets.Dict().tag(sync=True)
    # Colab, which has ipywidgets 7, does not wait for Python before it sends a slider's next value.
    paced = traitlets.Bool(ipywidgets.__version__.startswith("7.")).tag(sync=True)

    def __init__(self, state: State, widgets: dict[str, Any]) -> None:
        self._figure, self._requests, self._turn = state, Requests(state), 0
        self._sent, controls = state.still(), {name: {"id": widget.model_id} for name, widget in widgets.items()}
        for name, control in state.recipe.controls.items():
            if isinstance(control, Slider):
                controls[name] |= {"digits": control.digits, "low": control.low, "high": control.high}
        super().__init__(still=_packed(self._sent), frame=_packed(state.frame()), controls=controls)
        self.on_msg(self._asked)

    def draw(self) -> None:
        still, frame = self._figure.still(), self._figure.frame()
        with self.hold_sync():
            if still is not self._sent:
                self._sent, self.still = still, _packed(still)
            self._post(frame)

    def say(self, words: str) -> None:
        self._post({"text": words, "values": plain(self._figure.values)})

    def _post(self, frame: dict[str, Any]) -> None:
        self._turn += 1  # So that the page hears back even when nothing has changed.
        self.frame = _packed(frame | {"turn": self._turn})

    def _asked(self, _: object, message: dict[str, Any], buffers: object) -> None:
        answer = None
        try:
            answer = self._requests.answer(message["request"])
        finally:
            self.send({"id": message["id"], "answer": _packed(answer)})
