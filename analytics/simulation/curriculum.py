"""A school mathematics curriculum of any size: skills, their units and what each builds on."""

import math

import pandas as pd

STRANDS = ("Number first", "Geometry first")

# Units alternate between the two strands. Beside each skill is the place, in its unit, of the skill that it needs.
UNITS: dict[str, list[tuple[str, int | None]]] = {
    "Fractions": [
        ("Equivalent fractions", None),
        ("Adding fractions", 0),
        ("Multiplying fractions", None),
        ("Dividing fractions", 2),
        ("Comparing fractions", 0),
        ("Mixed numbers", 1),
        ("Fractions as decimals", None),
        ("Fraction of an amount", 2),
        ("Recurring decimals", 6),
        ("Rounding decimals", None),
    ],
    "Angles and shapes": [
        ("Angles on a line", None),
        ("Angles in a triangle", 0),
        ("Angles in polygons", 1),
        ("Parallel lines", 0),
        ("Line symmetry", None),
        ("Reflections", 4),
        ("Rotations", None),
        ("Bearings", 3),
        ("Congruent triangles", 1),
        ("Tessellations", None),
    ],
    "Equations": [
        ("Negative numbers", None),
        ("One-step equations", None),
        ("Two-step equations", 1),
        ("Linear inequalities", 2),
        ("Collecting like terms", 0),
        ("Expanding brackets", 4),
        ("Order of operations", None),
        ("Substitution", 6),
        ("Simultaneous equations", 2),
        ("Number sequences", None),
    ],
    "Measurement": [
        ("Area of rectangles", None),
        ("Area of triangles", 0),
        ("Volume of prisms", 1),
        ("Converting units", None),
        ("Perimeter", None),
        ("Circumference", 4),
        ("Area of circles", 0),
        ("Surface area", 1),
        ("Scale drawings", 3),
        ("Pythagorean theorem", None),
    ],
    "Ratio and percent": [
        ("Simplifying ratios", None),
        ("Sharing in a ratio", 0),
        ("Percent of an amount", None),
        ("Percent change", 2),
        ("Unit rates", None),
        ("Direct proportion", 4),
        ("Simple interest", 2),
        ("Speed and distance", 4),
        ("Reverse percentages", 3),
        ("Inverse proportion", 5),
    ],
    "Data and chance": [
        ("Mean and median", None),
        ("Box plots", 0),
        ("Simple probability", None),
        ("Tree diagrams", 2),
        ("Bar charts", None),
        ("Histograms", 4),
        ("Scatter plots", None),
        ("Lines of best fit", 6),
        ("Venn diagrams", 2),
        ("Sampling", None),
    ],
}
SKILLS_PER_UNIT = 10


def curriculum(size: int) -> pd.DataFrame:
    """`skill, unit, strand, needs`, in teaching order. `needs` is the row of the prerequisite, or -1.

    Past sixty skills the units come round again as "Fractions, level 2" and so on.
    """
    unit_count = max(min(math.ceil(size / 4), len(UNITS)), min(size, 2), math.ceil(size / SKILLS_PER_UNIT))
    rows: list[tuple[str, str, int, int]] = []
    for number in range(unit_count):
        lap, place = divmod(number, len(UNITS))
        unit, skills = list(UNITS.items())[place]
        suffix = f", level {lap + 1}" if lap else ""
        first = len(rows)
        rows += [
            (skill + suffix, unit + suffix, number % len(STRANDS), -1 if needs is None else first + needs)
            for skill, needs in skills[: len(range(number, size, unit_count))]
        ]
    return pd.DataFrame(rows, columns=["skill", "unit", "strand", "needs"])
