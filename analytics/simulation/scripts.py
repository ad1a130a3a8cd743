"""What the simulated tutor asks, and what simulated students may reply."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

EVASIONS = (
    "I don't know",
    "not sure, can I have a hint",
    "well there are a lot of ways that you could look at this and I remember that we went over it in class last week "
    "and it seemed to make sense at the time so I would say it depends on the situation",
)


@dataclass(frozen=True)
class Script:
    name: str
    question: str
    expected: tuple[str, ...]
    hint: str
    prompt: str
    right: tuple[str, ...]
    partly: tuple[str, ...]
    wrong: tuple[str, ...]


SCRIPTS = {
    "Equivalent fractions": Script(
        "Why 2/3 equals 8/12",
        "Why is 2/3 the same as 8/12?",
        ("The numerator and the denominator are both multiplied by 4, so the value of the fraction does not change.",),
        "What happens to the top, and what happens to the bottom?",
        "Both are multiplied by which number?",
        (
            "you multiply the numerator and denominator by 4 so the fraction doesn't change",
            "both the numerator and the denominator got multiplied by four",
            "top and bottom are both multiplied by 4, which does not change the fraction",
        ),
        ("you multiply them", "the denominator is 4 times as big"),
        ("the numerator and the denominator are both multiplied by 6", "you add 6 to the top and 9 to the bottom"),
    ),
    "Adding fractions": Script(
        "Before adding thirds to quarters",
        "What must you do before you can add 1/3 and 1/4, and why?",
        ("Find a common denominator, because the pieces must be the same size.",),
        "Are thirds and quarters equally big?",
        "Both fractions need the same what?",
        (
            "find a common denominator so that the pieces are the same size",
            "get a common denominator because the parts have to be equal in size",
            "they need a common denominator or the pieces would be different sizes",
        ),
        ("change the denominators", "make the pieces match"),
        ("you do not need to find a common denominator", "add the tops and then add the bottoms"),
    ),
    "Angles in a triangle": Script(
        "Two right angles",
        "Why can a triangle not have two right angles?",
        ("The angles of a triangle add up to 180 degrees, so nothing would be left for the third angle.",),
        "Think about the total of all the angles.",
        "Together they come to how many degrees?",
        (
            "the angles add up to 180 degrees so there is nothing left for the third one",
            "they have to add up to 180 degrees and the third angle would have none left",
            "all the angles sum to one hundred and eighty degrees",
        ),
        ("the third angle would not fit", "it would be too many degrees"),
        ("the angles of a triangle add up to 360 degrees", "because then it would be a square"),
    ),
    "Negative numbers": Script(
        "Which is less",
        "How do you know that -7 is less than -2?",
        ("It lies further to the left on the number line.", "It is further below zero."),
        "Picture both of them on a line.",
        "On the number line, smaller numbers lie in which direction?",
        (
            "it is further left on the number line",
            "because it's further below zero",
            "it lies more to the left on the line",
        ),
        ("because of the number line", "it is more negative"),
        ("it lies further to the right on the number line", "it isn't, seven is bigger"),
    ),
    "Area of triangles": Script(
        "Why halve it",
        "Why do we halve the base times the height to get a triangle's area?",
        ("Two copies of the triangle fit together to make a rectangle or parallelogram.",),
        "What could you build from more than one of them?",
        "Two copies make which shape?",
        ("two copies fit together into a rectangle", "if you put 2 copies together they make a parallelogram"),
        ("something to do with a rectangle", "you can fit them together"),
        ("three copies of the triangle make a rectangle", "because that is the formula"),
    ),
    "Mean and median": Script(
        "Typical pay",
        "Why is the median often better than the mean for describing pay?",
        ("A few very high salaries pull the mean up, but they do not affect the median.",),
        "Imagine that a billionaire joins the firm.",
        "Extreme values move which of them?",
        (
            "a few really high salaries pull the mean up but don't affect the median",
            "very high salaries pull up the mean and the median is not affected",
        ),
        ("some people have very high salaries", "the median is the middle"),
        ("a few very high salaries do not pull the mean up", "the median is easier to work out"),
    ),
}

# A question, and its answer from two small numbers.
DRILLS: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "Equivalent fractions": ("Write {a}/{b} with {b}0 as its denominator. What is the numerator?", lambda a, b: 10 * a),
    "Adding fractions": ("How many twentieths is {a}/10 plus {b}/20?", lambda a, b: 2 * a + b),
    "Angles in a triangle": (
        "A triangle has angles of {a}0 and {b}5 degrees. How big is the other?",
        lambda a, b: 175 - 10 * (a + b),
    ),
    "Negative numbers": ("What is {a} - 1{b}?", lambda a, b: a - 10 - b),
    "Area of triangles": (
        "A triangle has a base of {a}0 and a height of {b}. What is its area?",
        lambda a, b: 5 * a * b,
    ),
    "Mean and median": ("What is the mean of {a}0 and {b}0?", lambda a, b: 5 * (a + b)),
}


def drill(skill: str, rng: np.random.Generator) -> Script:
    """A question with a number for its answer."""
    a, b = int(rng.integers(3, 5)), int(rng.integers(6, 8))
    question, solve = DRILLS.get(skill, ("What is {a} times {b}?", lambda a, b: a * b))
    answer = solve(a, b)
    return Script(
        f"Practice with {a} and {b}",
        question.format(a=a, b=b),
        (f"The answer is {answer}.",),
        "Take it one step at a time.",
        "Check your last step. What do you get?",
        (str(answer), f"I worked it out and got {answer}", f"it comes to {2 * answer}/2"),
        (f"maybe {answer + 1}",),
        (f"it is {answer + 10}", f"{answer - 2}"),
    )
