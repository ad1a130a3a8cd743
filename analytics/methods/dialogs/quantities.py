"""Finds the numbers, expressions and equations in a text, and compares them as mathematics."""

import math
import re
from dataclasses import dataclass

from analytics.methods.dialogs import arithmetic
from analytics.methods.dialogs.arithmetic import NUMBER, Value

_UNIT = r"(?:[kcm]?m|[km]?g|m?l|m?s|min|hr?|k?j|k?w|k?hz|k?pa|mol|mph|ft|lbs?|oz|[nvkcf])"
# "5 m/s" is a number and its unit, but "5m + 2" is algebra.
UNITS = re.compile(rf"(?<=\d) ?({_UNIT}(?:/{_UNIT})?)(?:\^\(?-?\d\)?)?(?![\w/^(]| ?[-+=*)])")
_NAME = rf"(?:{'|'.join(arithmetic.FUNCTIONS)})"
_ATOM = (
    rf"(?:{NUMBER}%?(?:(?: ?pi| ?{_NAME} ?[\da-z]?| [xyz]|[a-z]{{1,2}})(?![a-z]))?"
    rf"|{_NAME} ?(?:{NUMBER}|[a-z]\b|(?=\())|pi(?: r)?\b|(?:[xyz]{{2,3}}|ab|mc|ma|mx|[a-z])(?![\w']))"
)
_TERM = rf"(?:-?\( ?){{0,8}}-?{_ATOM}(?: ?\)){{0,8}}"
SPAN = re.compile(rf"(?<![\w']){_TERM}(?:(?: ?(?:[<>]=?|[-+*/^=]) ?|(?=\()|(?<=\))){_TERM}){{0,60}}")
RELATION = re.compile(r"([<>]=?|=)")
MIRROR = str.maketrans("<>", "><")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A value, or with a `relation`, the difference between the two sides of an equation or inequality."""

    spelling: str
    value: Value
    label: str = ""  # The x of "x = 4".
    relation: str = ""

    @property
    def constant(self) -> bool:
        return not self.relation and self.value[0] == self.value[1] == self.value[2]

    def equals(self, other: "Quantity") -> bool:
        if self.relation or other.relation:
            return _same_relation(self._as_relation(), other._as_relation()) and not (
                (self.label and self.constant) or (other.label and other.constant)  # Solved against unsolved.
            )
        if arithmetic.equal(self.value, other.value):
            return True
        return self.constant and other.constant and (self._stands_for(other) or other._stands_for(self))

    def _stands_for(self, other: "Quantity") -> bool:
        """0.33 stands for 1/3, and a bare 25 for 25%."""
        mine, exact = self.value[0], other.value[0]
        if other.spelling.endswith("%"):
            if not self.spelling.endswith("%") and math.isclose(mine, exact * 100):
                return True
            mine, exact = (mine * 100, exact * 100) if self.spelling.endswith("%") else (mine, exact)
        elif self.spelling.endswith("%"):
            mine, exact = mine * 100, exact * 100
        written = re.fullmatch(r"-?(\d*)\.(\d+)%?", self.spelling)
        if not written or len((written[1] + written[2]).lstrip("0")) < 2:
            return False
        return abs(mine - exact) <= min(0.5000001 * 10.0 ** -len(written[2]), 0.015 * abs(exact))

    def _as_relation(self) -> tuple[str, Value]:
        if self.relation or not self.label:
            return self.relation, self.value
        return "=", _difference(arithmetic.evaluate(self.label) or self.value, self.value)


def split(text: str) -> list[str | Quantity]:
    """A normalised text as its stretches of words and the quantities between them."""
    if not re.search(r"[\d=+*^<>]|\bpi\b", text):
        return [text]
    text = UNITS.sub(r" _\1", text)
    pieces: list[str | Quantity] = []
    position = 0
    for found in SPAN.finditer(text):
        span = _balanced(found[0])
        if re.search(r"[\d=+*^<>]|pi", span) and (quantity := _read(span)):
            pieces += [text[position : found.start()], quantity]
            position = found.end()
    return [*pieces, text[position:]]


def _balanced(span: str) -> str:
    """Without the brackets that belong to the sentence around it."""
    while span.count("(") > span.count(")") and span.startswith("("):
        span = span[1:]
    while span.count(")") > span.count("(") and span.endswith(")"):
        span = span[:-1]
    return span.replace(" ", "")


def _read(span: str) -> Quantity | None:
    parts = RELATION.split(span)
    sides, relations = parts[::2], parts[1::2]
    values = [value for side in sides if (value := arithmetic.evaluate(side))]
    if len(values) < len(sides):
        return None
    if set(relations) - {"="}:
        return Quantity(span, _difference(values[0], values[-1]), relation=relations[0])
    last = Quantity(sides[-1], values[-1])
    if not relations:
        return last
    for name, stated in ((0, -1), (-1, 0)):
        if len(sides[name]) == 1 and sides[name].isalpha() and sides[name] not in re.findall("[a-z]", sides[stated]):
            return Quantity(sides[stated], values[stated], label=sides[name])
    if Quantity(sides[0], values[0]).constant or arithmetic.equal(values[0], values[-1]):
        return last  # Working, such as 12 + 3 = 15, states its last side.
    return Quantity(span, _difference(values[0], values[-1]), relation="=")


def _difference(first: Value, second: Value) -> Value:
    return tuple(a - b for a, b in zip(first, second, strict=True))


def _same_relation(first: tuple[str, Value], second: tuple[str, Value]) -> bool:
    factor = arithmetic.ratio(first[1], second[1])
    return factor is not None and first[0] == (second[0] if factor > 0 else second[0].translate(MIRROR))
