"""The wrong formulas that lie one slip away from a right one, made from the exercise's own solution.

A learner's text is never read. Their results are compared with the results of these.
"""

import ast
import itertools
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lecturelib import numerics

from ..mistakes import Variant

UNNAMED = "one part"  # stands for a piece of the solution that would give too much away
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"}
CONFUSED = {"+": "-*", "-": "+/", "*": "/+", "/": "*-", "@": "*", "**": "*"}
LOOKALIKES = {
    "sum": ["mean", "prod"],
    "mean": ["sum", "median"],
    "max": ["min", "sum", "mean"],
    "std": ["var"],
    "log": ["log2", "log10", "exp"],
    "exp": ["log"],
    "sqrt": ["square"],
    "eye": ["ones"],
}
COUNTS = {
    "({0} - 1)": "N − 1 stands in for the number of examples, N",
    "X.shape[1]": "the number of columns, d, stands in for the number of examples, N",
    "X.size": "the number of entries, N × d, stands in for the number of examples, N",
}


# What may be done to any part of a formula by mistake. These are tried last.
EXTRAS = {
    "-({})": "has the wrong sign",
    "({}) ** 2": "is squared, and should not be",
    "np.sqrt({})": "has its square root taken, and should not",
    "np.abs({})": "has its absolute value taken, and should not",
    "np.exp({})": "is exponentiated once too often",
    "numerics.sigmoid({})": "is passed through the sigmoid, and should not be",
    "np.linalg.norm({})": "is replaced by its length",
    "np.sum({})": "is added up, and should not be",
    "np.mean({})": "is replaced by its mean",
    "2 * ({})": "is doubled",
    "({}) / 2": "is halved",
    "1": "is replaced by 1",
}


def _short(node: ast.AST, otherwise: str) -> str:
    """A piece of the solution, if it is too small to give the rest away and the learner knows its names."""
    text = ast.unparse(node)
    return (
        f"`{text}`" if len(text) <= 16 and not any(hasattr(part, "private") for part in ast.walk(node)) else otherwise
    )


def _extras(node: ast.AST, names: Sequence[str], counted: Sequence[str]) -> Iterator[tuple[str, str]]:
    usable = isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.UnaryOp) or getattr(node, "id", "") in names
    if (usable or hasattr(node, "private")) and not isinstance(getattr(node, "ctx", None), ast.Store):
        text, part = ast.unparse(node), _short(node, f"{UNNAMED} of the formula")
        yield from ((form.format(text), f"{part} {said}") for form, said in EXTRAS.items())
        yield from ((name, f"`{name}` stands where {part} belongs") for name in names if name != text and "`" in part)
        for name, (sign, said) in itertools.product(counted, {"/": "divided", "*": "multiplied"}.items()):
            yield f"({text}) {sign} len({name})", f"{part} is {said} by the length of `{name}`, and should not be"


def _binary(node: ast.BinOp) -> Iterator[tuple[str, str]]:
    sign, (a, b) = SIGNS[type(node.op)], (ast.unparse(side) for side in (node.left, node.right))
    for side, bare in ((node.left, f"{a} {sign} ({b})"), (node.right, f"({a}) {sign} {b}")):
        if isinstance(side, ast.BinOp | ast.UnaryOp):
            what = "a sum or difference" if isinstance(side.op, ast.Add | ast.Sub) else UNNAMED
            yield (
                bare,
                f"the parentheses around {_short(side, what)} are left out, so that `{sign}` takes only part of it",
            )
    if sign == "**":
        yield a, f"{_short(node.left, 'a quantity')} is not {'squared' if b == '2' else 'raised to its power'}"
        yield f"abs({a})", f"{_short(node.left, 'a quantity')} has its absolute value taken, and not its power"
    else:
        noun = "a term" if sign in "+-" else "a factor"
        yield (
            a,
            f"{'the division by ' * (sign == '/')}{_short(node.right, noun)} is left out",
        )
        yield {"-": f"-({b})", "/": f"1 / ({b})"}.get(sign, b), f"{_short(node.left, noun)} is left out"
    if sign in ("-", "/", "@", "**"):
        turned = {"-": "a difference has the opposite sign", "/": "a ratio is upside down"}
        yield f"({b}) {sign} ({a})", turned.get(sign, f"the two sides of a `{sign}` change places")
    for other in CONFUSED[sign]:
        yield f"({a}) {other} ({b})", f"the `{sign}` before {_short(node.right, UNNAMED)} is a `{other}`"


def _call(node: ast.Call) -> Iterator[tuple[str, str]]:
    text, function = ast.unparse(node), ast.unparse(node.func)
    owner, _, name = function.rpartition(".")
    parts = [ast.unparse(part) for part in (*node.args, *node.keywords)]
    if name == "len":
        yield from ((count.format(text), why) for count, why in COUNTS.items())
        return
    inner = parts[0] if node.args else owner
    yield inner, f"the `{name}` of {_short(node.args[0] if node.args else node, UNNAMED)} is left out"
    for other in LOOKALIKES.get(name, []):
        yield f"np.{other}({', '.join([inner, *parts[bool(node.args) :]])})", f"`{other}` stands where `{name}` belongs"
    if name == "mean" and not node.keywords:
        yield f"np.sum({inner}) / (np.size({inner}) - 1)", "a mean divides by N − 1, as with `ddof=1`"
    if name in ("sum", "mean", "max") and not node.keywords:
        for at, which in ((0, "first"), (-1, "last")):
            yield f"({inner})[{at}]", f"only the {which} entry is taken, where the `{name}` of all is wanted"
    if node.args and isinstance(arg := node.args[0], ast.BinOp) and type(arg.op) in SIGNS and len(parts) == 1:
        a, b, sign = ast.unparse(arg.left), ast.unparse(arg.right), SIGNS[type(arg.op)]
        yield f"{function}({a}) {sign} ({b})", f"the parenthesis of `{name}` closes too soon, before the `{sign}`"
        yield f"{function}({a}) {sign} {function}({b})", f"`{name}` is taken of each side of a `{sign}` separately"
    if len(node.args) == 2:
        yield f"{function}({', '.join([parts[1], parts[0], *parts[2:]])})", f"the arguments of `{name}` change places"
    if any(keyword.arg == "axis" for keyword in node.keywords):
        yield f"{function}({', '.join(parts[: len(node.args)])})", f"`{name}` has no `axis`, and runs over every entry"
        yield (
            text.replace("axis=0", "axis=1") if "axis=0" in text else text.replace("axis=1", "axis=0"),
            f"`{name}` runs along the other axis",
        )


def _slips(node: ast.AST, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """What may be written for this node by mistake, and the mistake in words."""
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if isinstance(node, ast.BinOp) and type(node.op) in SIGNS:
        yield from _binary(node)
        if isinstance(call := node.left, ast.Call) and len(call.args) == 1 and not call.keywords:
            name, sign = ast.unparse(call.func), SIGNS[type(node.op)]
            late = f"{name}(({ast.unparse(call.args[0])}) {sign} ({ast.unparse(node.right)}))"
            yield late, f"the parenthesis of `{name.rpartition('.')[2]}` closes too late, after the `{sign}`"
    elif isinstance(node, ast.Call):
        yield from _call(node)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield ast.unparse(node.operand), f"the minus sign before {_short(node.operand, UNNAMED)} is lost"
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant) and node.slice.value in (0, 1):
        yield f"{ast.unparse(node.value)}[{1 - (node.slice.value == 1)}]", "the indices 0 and 1 are confused"
    elif isinstance(node, ast.Name) and node.id in names:
        yield from (
            (name, f"`{name}` stands in one place where `{node.id}` belongs") for name in names if name != node.id
        )


def variants(code: str, names: Sequence[str], scope: Mapping[str, Any], *, far: bool) -> Iterator[Variant]:
    """Each single slip in the function that `code` defines: the likely ones, or the `far` ones.

    `names` are those that the learner knows. A function with a long loop has no slips, since one might never end.
    """
    tree: Any = ast.parse(code)
    nodes, lines, made = (
        list(ast.walk(tree)),
        code.encode().splitlines(keepends=True),
        {**scope, "np": np, "numerics": numerics},
    )
    loops = [ast.unparse(node.iter) for node in nodes if isinstance(node, ast.For)]
    if "range" in "".join(loops) or any(isinstance(node, ast.While) for node in nodes):
        return
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)} - {
        *names,
        "N",
        "d",
    }
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in own:
            node.private = True  # type: ignore[attr-defined]
    # In a derivation, the earlier steps have been found right.
    free = list(ast.walk(tree.body[0].body[-1])) if not own and len(names) > len(tree.body[0].args.args) else nodes
    for node in free:
        for text, why in _extras(node, names, [*{"x", "y"} & {*names}] or names[:1]) if far else _slips(node, names):
            where: Any = node
            start = sum(map(len, lines[: where.lineno - 1])) + where.col_offset
            end = sum(map(len, lines[: where.end_lineno - 1])) + where.end_col_offset
            changed = code.encode()[:start] + f"({text})".encode() + code.encode()[end:]
            with warnings.catch_warnings(action="ignore"):  # Python remarks on such code as 1[0].
                exec(changed, made, found := dict[str, Any]())
            yield Variant(why, found[tree.body[0].name])
