"""What may be written by mistake for one piece of a right formula, and how to say so.

These are slips in the exercise's own solution. A learner's results are compared with theirs: see `slip_search.py`.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

LONGEST_QUOTE = 16  # characters. More of the solution would give it away.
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


class Change(NamedTuple):
    text: str  # the code that stands in the piece's place
    words: str  # the slip, to follow "…what the right formula gives if"


@dataclass(frozen=True)
class Teller:
    """`names` are those that the learner knows. `private` ones are the solution's own, and are never quoted."""

    names: Sequence[str]
    private: Collection[str]

    def _quoted(self, node: ast.expr, otherwise: str = UNNAMED) -> str:
        text = ast.unparse(node)
        secret = any(isinstance(part, ast.Name) and part.id in self.private for part in ast.walk(node))
        return otherwise if secret or len(text) > LONGEST_QUOTE else f"`{text}`"

    def likely(self, node: ast.expr) -> Iterator[Change]:
        """The slips that go with this kind of piece."""
        match node:
            case ast.BinOp(op=op) if type(op) in SIGNS:
                yield from self._lost_parentheses(node)
                yield from self._lost_operand(node)
                yield from self._wrong_operation(node)
                yield from _late_parenthesis(node)
            case ast.Call(func=ast.Name(id="len")):
                yield from (Change(count.format(ast.unparse(node)), words) for count, words in COUNTS.items())
            case ast.Call():
                yield from self._wrong_function(node)
                yield from _wrong_arguments(node)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                yield Change(ast.unparse(operand), f"the minus sign before {self._quoted(operand)} is lost")
            case ast.Subscript(value=value, slice=ast.Constant(value=0 | 1 as index)):
                yield Change(f"{ast.unparse(value)}[{1 - index}]", "the indices 0 and 1 are confused")
            case ast.Name(id=name) if name in self.names:
                for other in self.names:
                    if other != name:
                        yield Change(other, f"`{other}` stands in one place where `{name}` belongs")

    def unlikely(self, node: ast.expr) -> Iterator[Change]:
        """What may be done to any piece at all."""
        is_variable = isinstance(node, ast.Name) and (node.id in self.names or node.id in self.private)
        if not is_variable and not isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.UnaryOp):
            return
        text, part = ast.unparse(node), self._quoted(node, f"{UNNAMED} of the formula")
        for form, said in EXTRAS.items():
            yield Change(form.format(text), f"{part} {said}")
        for name in self.names:
            if name != text and UNNAMED not in part:
                yield Change(name, f"`{name}` stands where {part} belongs")
        for name in [name for name in ("x", "y") if name in self.names] or self.names[:1]:
            for sign, said in (("/", "divided"), ("*", "multiplied")):
                words = f"{part} is {said} by the length of `{name}`, and should not be"
                yield Change(f"({text}) {sign} len({name})", words)

    def _lost_parentheses(self, node: ast.BinOp) -> Iterator[Change]:
        a, sign, b = _sides(node)
        for side, bare in ((node.left, f"{a} {sign} ({b})"), (node.right, f"({a}) {sign} {b}")):
            if isinstance(side, ast.BinOp | ast.UnaryOp):
                what = self._quoted(side, "a sum or difference" if isinstance(side.op, ast.Add | ast.Sub) else UNNAMED)
                yield Change(
                    bare, f"the parentheses around {what} are left out, so that `{sign}` takes only part of it"
                )

    def _lost_operand(self, node: ast.BinOp) -> Iterator[Change]:
        a, sign, b = _sides(node)
        if sign == "**":
            base = self._quoted(node.left, "a quantity")
            yield Change(a, f"{base} is not {'squared' if b == '2' else 'raised to its power'}")
            yield Change(f"abs({a})", f"{base} has its absolute value taken, and not its power")
            return
        noun = "a term" if sign in "+-" else "a factor"
        left, right = self._quoted(node.left, noun), self._quoted(node.right, noun)
        yield Change(a, f"the division by {right} is left out" if sign == "/" else f"{right} is left out")
        yield Change({"-": f"-({b})", "/": f"1 / ({b})"}.get(sign, b), f"{left} is left out")

    def _wrong_operation(self, node: ast.BinOp) -> Iterator[Change]:
        a, sign, b = _sides(node)
        if sign not in ("+", "*"):
            turned = {"-": "a difference has the opposite sign", "/": "a ratio is upside down"}
            yield Change(f"({b}) {sign} ({a})", turned.get(sign, f"the two sides of a `{sign}` change places"))
        for other in CONFUSED[sign]:
            yield Change(f"({a}) {other} ({b})", f"the `{sign}` before {self._quoted(node.right)} is a `{other}`")

    def _wrong_function(self, node: ast.Call) -> Iterator[Change]:
        """These take `np.sum(a)` and `a.sum()` alike."""
        owner, _, name = ast.unparse(node.func).rpartition(".")
        inner = ast.unparse(node.args[0]) if node.args else owner
        others = [ast.unparse(part) for part in (*node.args[1:], *node.keywords)]
        yield Change(inner, f"the `{name}` of {self._quoted(node.args[0] if node.args else node)} is left out")
        for other in LOOKALIKES.get(name, []):
            yield Change(f"np.{other}({', '.join([inner, *others])})", f"`{other}` stands where `{name}` belongs")
        if name == "mean" and not node.keywords:
            yield Change(f"np.sum({inner}) / (np.size({inner}) - 1)", "a mean divides by N − 1, as with `ddof=1`")
        if name in ("sum", "mean", "max") and not node.keywords:
            for at, which in ((0, "first"), (-1, "last")):
                yield Change(
                    f"({inner})[{at}]", f"only the {which} entry is taken, where the `{name}` of all is wanted"
                )


def _sides(node: ast.BinOp) -> tuple[str, str, str]:
    return ast.unparse(node.left), SIGNS[type(node.op)], ast.unparse(node.right)


def _late_parenthesis(node: ast.BinOp) -> Iterator[Change]:
    """f(a / b) for f(a) / b."""
    if isinstance(call := node.left, ast.Call) and len(call.args) == 1 and not call.keywords:
        function, (_, sign, b) = ast.unparse(call.func), _sides(node)
        words = f"the parenthesis of `{function.rpartition('.')[2]}` closes too late, after the `{sign}`"
        yield Change(f"{function}(({ast.unparse(call.args[0])}) {sign} ({b}))", words)


def _wrong_arguments(node: ast.Call) -> Iterator[Change]:
    text, function = ast.unparse(node), ast.unparse(node.func)
    name = function.rpartition(".")[2]
    arguments, keywords = [*map(ast.unparse, node.args)], [*map(ast.unparse, node.keywords)]
    match node.args:
        case [ast.BinOp(op=op) as only] if type(op) in SIGNS and not keywords:
            a, sign, b = _sides(only)
            yield Change(
                f"{function}({a}) {sign} ({b})", f"the parenthesis of `{name}` closes too soon, before the `{sign}`"
            )
            yield Change(
                f"{function}({a}) {sign} {function}({b})", f"`{name}` is taken of each side of a `{sign}` separately"
            )
        case [_, _]:
            swapped = ", ".join([*reversed(arguments), *keywords])
            yield Change(f"{function}({swapped})", f"the arguments of `{name}` change places")
    if any(keyword.arg == "axis" for keyword in node.keywords):
        yield Change(f"{function}({', '.join(arguments)})", f"`{name}` has no `axis`, and runs over every entry")
        other_axis = text.replace("axis=0", "axis=1") if "axis=0" in text else text.replace("axis=1", "axis=0")
        yield Change(other_axis, f"`{name}` runs along the other axis")
