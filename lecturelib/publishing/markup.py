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
ACCENTS = {"^": "ˆ", "¯": "ˉ"}
BRACES = {"⏟": "bottom", "⏞": "top"}
RELATIONS = tuple("=≈≤≥<>⟹⟺")
SHORTEST_INLINE, SHORTEST_DISPLAYED = 4, 12  # symbols in a piece of a formula, before a line may break
THIN = "0.17em"
TIGHT = {"lspace": "0", "rspace": "0"}


def _respell(token: Element, *, small: bool) -> None:
    """Tell letters from operators, and space an operator, as TeX does. A `small` one is in a script."""
    text = unescape(token.text or "")
    if token.tag == "mi" and text in OPERATORS:
        token.tag = "mo"
    elif text in LETTERS:
        token.tag = "mi"
    token.text = "∼" if text == "~" else text
    if token.tag == "mi" and "Α" <= text <= "Ω":
        token.set("mathvariant", "normal")
    elif token.tag == "mo" and text.isalpha():
        token.attrib |= {"lspace": "0", "rspace": THIN}
    elif token.tag == "mo" and (small or "minsize" in token.attrib):
        token.attrib |= TIGHT
    elif token.tag == "mo" and text in tuple("‖|/.∇∂") and "fence" not in token.attrib:
        token.attrib |= TIGHT | {"stretchy": "false"}


def _set_accent(node: Element) -> None:
    """Mend a hat, a bar, a prime or a brace, which is the second child of a node that has one."""
    _, accent = node
    if accent.text in ACCENTS:
        node.set("accent", "true")
        accent.text, accent.attrib = ACCENTS[accent.text], {"stretchy": "false"}
    elif accent.text in ("′", "″"):  # A prime is raised already.
        node.tag, node.attrib = "mrow", {}
    elif accent.text in BRACES:  # Chromium draws a long brace too short, so a border stands in for it.
        side = BRACES[accent.text]
        node.remove(accent)
        node.tag = "mrow"
        node.attrib = {"style": f"border-{side}:1px solid;border-radius:.3em;padding-{side}:.25em"}


def _is_function(node: Element) -> bool:
    """Whether this is a name such as ln."""
    return node.tag == "mo" and (node.text or "").isalpha()


def _is_wide_space(node: Element) -> bool:
    return node.get("width") in ("1em", "2em")


def _space(left: Element, right: Element) -> None:
    after_operator = left.tag == "mo" and left.text not in tuple(")]}|‖!")
    if right.text in ("−", "+") and (after_operator or _is_wide_space(left)):
        right.attrib |= TIGHT  # a sign, and no subtraction
    elif _is_function(right) and (not after_operator or left.text in ("−", "∂")):
        right.set("lspace", THIN)
    elif _is_function(left) and right.text in ("(", "["):
        left.set("rspace", "0")


def _set_like_tex(node: Element, *, small: bool = False) -> None:
    """A browser spaces and stretches an operator by its place in a row alone, where TeX looks at its neighbors."""
    has_scripts = node.tag.startswith(("msub", "msup", "munder", "mover"))
    for i, child in enumerate(node):
        _set_like_tex(child, small=small or (has_scripts and i > 0))
        _respell(child, small=small)
    if node.tag in ("mover", "munder", "msup"):
        _set_accent(node)
    if node.tag in ("mrow", "mtd"):
        for left, right in pairwise(node):
            _space(left, right)


def _joints(row: Element) -> set[Element]:
    """The relations, and the signs of sums, that stand outside all brackets. A line may break at these."""
    joints, depth = set(), 0
    for node in row:
        base = node[0] if node.tag == "msup" else node  # as in (…)²
        if node.text in tuple("([{"):
            depth += 1
        elif base.text in tuple(")]}"):
            depth -= 1
        elif depth == 0 and node.text in (*RELATIONS, "+", "−") and "lspace" not in node.attrib:
            joints.add(node)
    return joints


def _math(nodes: list[Element], opening: str) -> str:
    inner = "".join(tostring(node, encoding="unicode", method="html") for node in nodes)
    return f"{opening}<mrow>{inner}</mrow></math>"


def _inline(row: Element) -> str:
    """A formula in pieces, since a browser breaks no line within one. A piece ends after a joint."""
    joints = _joints(row)
    pieces: list[list[Element]] = [[]]
    for node in row:
        pieces[-1].append(node)
        if node in joints and len(pieces[-1]) > 1:
            node.set("form", "infix")
            if len(pieces[-1]) > SHORTEST_INLINE:
                pieces.append([])
    return "<wbr>".join(_math(piece, "<math>") for piece in pieces)


def _equation(nodes: list[Element], joints: set[Element]) -> str:
    """One displayed equation in pieces. A piece begins with a relation after the first, or in a long sum."""
    pieces: list[list[Element]] = [[]]
    related = False
    for node in nodes:
        if node in joints and pieces[-1]:
            node.set("form", "infix")
            second_relation = node.text in RELATIONS and related
            long_sum = node.text not in RELATIONS and len(pieces[-1]) >= SHORTEST_DISPLAYED
            if second_relation or long_sum:
                pieces.append([])
            related = related or node.text in RELATIONS
        pieces[-1].append(node)
    return EQUATION + "<wbr>".join(_math(piece, '<math displaystyle="true">') for piece in pieces) + "</span>"


def _displayed(row: Element) -> str:
    """Equations that stand side by side part first, and only then is one broken."""
    equations: list[list[Element]] = [[]]
    for node in row:
        equations[-1].append(node)
        if _is_wide_space(node):
            equations.append([])
    return "<wbr>".join(_equation(nodes, _joints(row)) for nodes in equations)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    source = latex
    for pattern, replacement in RESPELLED.items():
        source = re.sub(pattern, replacement, source)
    try:
        math = convert_to_element(source, display="block" if options["display_mode"] else "inline")[0]
    except Exception:  # latex2mathml's errors have no common base.
        return f"<code>{escape(latex)}</code>"
    _set_like_tex(math)
    return _displayed(math) if options["display_mode"] else _inline(math)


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
