"""Finds the numbers, expressions and equations in a text, and compares them as mathematics."""

import math
import re
from dataclasses import dataclass, replace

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
_MEASURES: dict[str, dict[str, float]] = {
    "length": {"mm millimeter millimetre": 1e-3, "cm centimeter centimetre": 0.01, "m meter metre": 1}
    | {"km kilometer kilometre": 1e3, "inch inche": 0.0254, "ft foot feet": 0.3048, "mile": 1609.344},
    "mass": {"mg milligram": 1e-3, "g gram": 1, "kg kilogram": 1e3},
    "volume": {"ml milliliter millilitre": 1e-3, "l liter litre": 1},
    "time": {"s sec second": 1, "min minute": 60, "h hr hour": 3600, "day": 86_400, "week": 604_800},
    "energy": {"j joule": 1, "kj kilojoule": 1e3},
    "power": {"w watt": 1, "kw kilowatt": 1e3},
    "force": {"n newton": 1},
    "voltage": {"v volt": 1},
}
MEASURES = {
    name + plural: (kind, size)
    for kind, units in _MEASURES.items()
    for names, size in units.items()
    for name in names.split()
    for plural in ("", "s")[: 1 + (len(name) > 2)]
}
MEASURE = re.compile(r" _?([a-z]+)\b(?![/^]| (?:per|an?|each|squared|cubed)\b)")
MIRROR = str.maketrans("<>", "><")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A value, or with a `relation`, the difference between the two sides of an equation or inequality."""

    spelling: str
    value: Value
    label: str = ""  # The x of "x = 4".
    relation: str = ""
    unit: tuple[str, float] | None = None  # What it measures, and the size of the unit.

    @property
    def constant(self) -> bool:
        return not self.relation and self.value[0] == self.value[1] == self.value[2]

    def equals(self, other: Quantity) -> bool:
        if self.relation or other.relation:
            return _same_relation(self._as_relation(), other._as_relation()) and not (
                (self.label and self.constant) or (other.label and other.constant)  # Solved against unsolved.
            )
        if self.unit and other.unit and self.unit != other.unit:
            mine, theirs = self.value[0] * self.unit[1], other.value[0] * other.unit[1]
            return self.unit[0] == other.unit[0] and math.isclose(mine, theirs, rel_tol=1e-3)
        if arithmetic.equal(self.value, other.value):
            return True
        return self.constant and other.constant and (self._stands_for(other) or other._stands_for(self))

    def _stands_for(self, other: Quantity) -> bool:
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
    text = UNITS.sub(lambda found: f" _{found[1]}{'^' if '^' in found[0] else ''}", text)
    pieces: list[str | Quantity] = []
    position = 0
    for found in SPAN.finditer(text):
        span = _balanced(found[0])
        if re.search(r"[\d=+*^<>]|pi", span) and (quantity := _read(span)):
            if measure := MEASURE.match(text, found.end()):
                quantity = replace(quantity, unit=MEASURES.get(measure[1]))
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
