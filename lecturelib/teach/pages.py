"""Printable HTML. Mathematics becomes MathML, which browsers typeset with no script and no network."""

import re
from typing import Any

import jinja2
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _mathml(latex: str, _: object) -> str:
    latex = re.sub(r"(?<=[(,=]) ?(-[\d.]+|-\\frac\{\d+\}\{\d+\})", r"{\1}", latex)  # or it is spaced as a subtraction
    # A browser stretches brackets only if a math font is installed, so the style sheet draws a matrix's.
    return str(convert(latex.replace("{bmatrix}", "{matrix}")))


_markdown = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_mathml)
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lecturelib.teach"), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.filters["typeset"] = lambda text: Markup(_markdown.renderInline(text))


def render(template: str, **values: Any) -> str:
    """Fill a template. Values stay text unless the template passes them through `typeset`."""
    return _templates.get_template(f"{template}.html.jinja").render(**values)
