"""What an author writes to make a live figure."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from lecturelib._names import register, unknown

from .board import Frame, named
from .controls import Control
from .view import Live

FIGURES: dict[str, "Declaration"] = {}


@dataclass(eq=False, repr=False)
class Declaration:
    """A live figure's recipe. Call it, with any controls' starting values, to get the figure."""

    scene: Callable[..., Frame]
    title: str
    controls: Mapping[str, Control]
    presets: Mapping[str, Mapping[str, Any]]
    question: str
    answer: str
    example: tuple[Any, ...]

    def __post_init__(self) -> None:
        self.__name__, self.__doc__ = self.scene.__name__, self.scene.__doc__
        self.description = " ".join((self.__doc__ or "").split())
        self.defaults = {name: control.value for name, control in self.controls.items()}
        # The scene's other parameters, such as a learner's function, come first and are no controls.
        parameters = inspect.signature(self.scene).parameters
        inputs = [parameters[name] for name in named(self.scene)[1:] if name not in self.controls]
        keywords = [inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, default=v) for n, v in self.defaults.items()]
        self.__signature__ = inspect.Signature([*inputs, *keywords])

    def __call__(self, *args: Any, **settings: Any) -> Live:
        for name in settings.keys() - self.__signature__.parameters.keys():
            raise TypeError(unknown(f"setting of {self.__name__}", name, self.__signature__.parameters))
        given = self.__signature__.bind(*args, **settings).arguments
        values = {name: self.controls[name].checked(name, given.pop(name, v)) for name, v in self.defaults.items()}
        return Live(self, values, given)

    def __repr__(self) -> str:
        return f"<live figure: call explore.{self.__name__}() to show it>"


def live_figure(
    title: str,
    *,
    controls: Mapping[str, Control],
    presets: Mapping[str, Mapping[str, Any]],
    question: str,
    answer: str,
    example: tuple[Any, ...] = (),
) -> Callable[[Callable[..., Frame]], Declaration]:
    """Declare a scene as a live figure. Its docstring is the picture's description (alt text).

    A preset lists the controls that differ from their defaults. `question` is what a lecturer asks
    the class, in plain text, and `answer` is revealed on request. `example` holds the scene's inputs
    for a lecture or an export, where no learner supplies them.
    """

    def declare(scene: Callable[..., Frame]) -> Declaration:
        declaration = Declaration(scene, title, controls, presets, question, answer, example)
        register(FIGURES, scene.__name__, declaration)
        return declaration

    return declare
