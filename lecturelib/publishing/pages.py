"""Filling the templates of HTML pages."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from .markup import PLAIN, punctuated

LIBRARY = Path(__file__).parents[1]
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(LIBRARY), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.filters["typeset"] = lambda text: Markup(punctuated(PLAIN.renderInline(text)))
_templates.filters["typeset_blocks"] = lambda text: Markup(PLAIN.render(text))
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False, "allow_nan": False}


def render(template: str, **values: Any) -> str:
    """Fill a template, named as in "site/page". Values stay text unless it passes them through `typeset`."""
    return _templates.get_template(f"{template}.html.jinja").render(**values)
