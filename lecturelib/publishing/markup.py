"""Markdown as HTML. Mathematics becomes MathML, which browsers typeset with no script and no network."""

import re
from html import escape, unescape
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# LaTeX that latex2mathml lacks or that a browser draws badly, and what to give it instead.
RESPELLED = {
    r"\\begin\{aligned\}": r"\\begin{array}{rl}\\displaystyle ",
    r"\\end\{aligned\}": r"\\end{array}",
    r"\{bmatrix\}": "{matrix}",  # Brackets stretch only with a math font, so the style sheet draws a matrix's.
    r"\\arg\s*\\(min|max)": r"\\operatorname{arg\1}",
    r"\\math(cal|bb) (\w)": r"\\math\1{\2}",
    r"\\mathbf ?(1|\{1\})": "𝟏",
    r"(?<=\d)\{,\}(?=\d)": r"\\text{,}",
}
# Signs that latex2mathml takes for letters, and the reverse.
OPERATORS, LETTERS = {"ln", "log", "exp", "sin", "cos", "tan", "det", "tanh", ";", "~"}, tuple("…⋯∞")
EQUATION = '<span style="display:inline-block">'
TIGHT = {"lspace": "0", "rspace": "0"}


def _set_like_tex(node: Element, *, small: bool = False) -> None:
    """A browser spaces and stretches an operator by its place in a row alone, where TeX looks at its neighbors."""
    for i, child in enumerate(node):
        text = unescape(child.text or "")
        _set_like_tex(child, small=small or (i > 0 and node.tag.startswith(("msub", "msup", "munder", "mover"))))
        child.tag = "mo" if child.tag == "mi" and text in OPERATORS else "mi" if text in LETTERS else child.tag
        child.text = "∼" if text == "~" else text
        if child.tag == "mi" and "Α" <= text <= "Ω":
            child.set("mathvariant", "normal")
        elif child.tag == "mo" and text.isalpha():
            child.attrib |= {"lspace": "0", "rspace": "0.17em"}
        elif child.tag == "mo" and (small or "minsize" in child.attrib):
            child.attrib |= TIGHT
        elif child.tag == "mo" and text in tuple("‖|/.∇∂") and "fence" not in child.attrib:
            child.attrib |= TIGHT | {"stretchy": "false"}
    mark = node[1].text if node.tag in ("mover", "munder", "msup") else ""
    if mark in ("^", "¯"):
        node.set("accent", "true")
        node[1].text, node[1].attrib = "ˆ" if mark == "^" else "ˉ", {"stretchy": "false"}
    elif mark in ("′", "″", "⏟", "⏞"):  # A prime is raised already, and Chromium draws a long brace too short.
        side = {"⏟": "bottom", "⏞": "top"}.get(mark)
        node.tag, node.attrib = "mrow", {}
        if side:
            node.remove(node[1])
            node.set("style", f"border-{side}:1px solid;border-radius:.3em;padding-{side}:.25em")
    for left, right in pairwise(node if node.tag in ("mrow", "mtd") else ()):
        opens = left.tag == "mo" and left.text not in tuple(")]}|‖!")
        if right.text in ("−", "+") and (opens or left.get("width") in ("1em", "2em")):
            right.attrib |= TIGHT  # a sign, and no subtraction
        elif right.tag == "mo" and (right.text or "").isalpha() and (not opens or left.text in ("−", "∂")):
            right.set("lspace", "0.17em")
        elif left.tag == "mo" and (left.text or "").isalpha() and right.text in ("(", "["):
            left.set("rspace", "0")


def _breakable(row: Element, *, displayed: bool) -> str:
    """A formula in pieces, since a browser breaks no line within one. Equations side by side part first."""
    opening = '<math displaystyle="true"><mrow>' if displayed else "<math><mrow>"
    html, depth, length, relations = opening, 0, 0, 0
    for node in row:
        depth += (node.text in tuple("([{")) - ((node[0] if node.tag == "msup" else node).text in tuple(")]}"))
        joint = depth == 0 and node.text in tuple("=≈≤≥<>⟹⟺+−") and "lspace" not in node.attrib and length > 0
        if joint:
            node.set("form", "infix")
            relations += node.text not in ("+", "−")
        part, length = tostring(node, encoding="unicode", method="html"), length + 1
        if displayed and node.get("width") in ("1em", "2em"):
            html, length, relations = f"{html}{part}</mrow></math></span><wbr>{EQUATION}{opening}", 0, 0
        elif joint and displayed and (relations > 1 if node.text not in ("+", "−") else length > 12):
            html, length = f"{html}</mrow></math><wbr>{opening}{part}", 1
        elif joint and not displayed and length > 4:
            html, length = f"{html}{part}</mrow></math><wbr>{opening}", 0
        else:
            html += part
    return f"{EQUATION}{html}</mrow></math></span>" if displayed else f"{html}</mrow></math>"


def _mathml(latex: str, options: dict[str, Any]) -> str:
    source = latex
    for pattern, replacement in RESPELLED.items():
        source = re.sub(pattern, replacement, source)
    try:
        math = convert_to_element(source, display="block" if options["display_mode"] else "inline")[0]
    except Exception:  # latex2mathml's errors have no common base.
        return f"<code>{escape(latex)}</code>"
    _set_like_tex(math)
    return _breakable(math, displayed=options["display_mode"])


def punctuated(html: str) -> str:
    """Keep a comma or a stop on the line of the formula before it."""
    return re.sub(r"(</mrow></math></span>)([.,;:?)]+)", r"<mtext>\2</mtext>\1", html)


def as_notebook_text(words: str) -> str:
    """Markdown that shows these words as typed. Each mark has its own span, so that no two pair up as mathematics."""
    return re.sub(r"[^\w ,.:]|_", lambda mark: f"<span>&#{ord(mark[0])};</span>", " ".join(words.split()))


def parser(*, trusted: bool) -> MarkdownIt:
    """An author's text is `trusted`, and may hold HTML. In any other, HTML stays text."""
    markdown = MarkdownIt("commonmark", {"html": trusted, "typographer": trusted}).enable(["table", "smartquotes"])
    if not trusted:
        markdown.disable("image")
    return markdown.use(dollarmath_plugin, renderer=_mathml, double_inline=True, allow_labels=False)


PLAIN = parser(trusted=False)
