"""Works out a mathematical expression at a few fixed points, so that two spellings of it can be compared.

Nothing here runs the text: it is read token by token, in floating point, to a limited depth.
"""

import math
import re
from collections.abc import Callable

Value = tuple[float, ...]

FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "ln": math.log,
    "log": math.log10,
    "exp": math.exp,
    "abs": abs,
}
NUMBER = r"(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3}(?![\da-z]))?"
TOKEN = re.compile(rf"{NUMBER}|{'|'.join(FUNCTIONS)}|pi|\S")
MAX_TOKENS = 120
POINTS = (0.7548776662, 1.3247179572, 2.2360679775)


def evaluate(text: str) -> Value | None:
    """The value at each point, or None where the text is not a well-formed, finite expression."""
    tokens = TOKEN.findall(text)
    if len(tokens) > MAX_TOKENS:
        return None
    values = []
    for point in POINTS:
        try:
            values.append(_Reader(tokens, point).whole())
        except ArithmeticError, ValueError:
            values.append(math.nan)  # A root or a logarithm may be defined at the other points.
    return tuple(values) if any(map(math.isfinite, values)) else None


def equal(first: Value, second: Value) -> bool:
    return all(
        math.isclose(a, b, rel_tol=1e-9) or (min(abs(a), abs(b)) == 0 and abs(a - b) < 1e-15) or (a != a and b != b)
        for a, b in zip(first, second, strict=True)
    )


def ratio(first: Value, second: Value) -> float | None:
    """The constant that `second` must be multiplied by to give `first`, if there is one."""
    if not all(second):
        return None
    factor = first[0] / second[0]
    return factor if factor and equal(first, tuple(factor * value for value in second)) else None


class _Reader:
    """Recursive descent, with multiplication understood between neighbours: 2x, 3(x + 2)."""

    def __init__(self, tokens: list[str], point: float) -> None:
        self.left = ["", *reversed(tokens)]
        self.point = point

    def whole(self) -> float:
        value = self.sum()
        if self.left != [""]:
            raise ValueError("text after the expression")
        return value

    def take(self, *tokens: str) -> str:
        return self.left.pop() if self.left[-1] in tokens else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> float:
        value = self.signed()
        while self.left[-1] not in ("", "+", "-", ")"):
            value = value / self.signed() if self.take("*", "/") == "/" else value * self.signed()
        return value

    def signed(self) -> float:
        if sign := self.take("+", "-"):
            return self.signed() if sign == "+" else -self.signed()
        value = self.atom()
        if self.take("%"):
            value /= 100
        return math.pow(value, self.signed()) if self.take("^") else value

    def atom(self) -> float:
        if name := self.take(*FUNCTIONS):
            return FUNCTIONS[name](self.atom())
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise ValueError("unclosed bracket")
            return value
        token = self.left.pop()
        if token == "pi":
            return math.pi
        if len(token) == 1 and token.isalpha():
            return self.point * (1 + math.sin(ord(token) * self.point * 37) ** 2)
        return float(token)
