"""Brings the many ways of typing words and mathematics to one spelling."""

import re
import unicodedata

_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PART_WORDS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
COUNTS = {word: n for n, word in enumerate(_SMALL_WORDS.split())}
COUNTS |= {word: 10 * n for n, word in enumerate(_TENS_WORDS.split(), 2)}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
PARTS = {word: n for n, word in enumerate(_PART_WORDS.split(), 3)}
PARTS |= {"half": 2, "halve": 2, "quarter": 4, "sixteenth": 16, "hundredth": 100, "thousandth": 1000}

_COUNT = "|".join(sorted(COUNTS, key=len, reverse=True))
_SCALE = "|".join(SCALES)
_UNDER_100 = rf"(?:(?:{_TENS_WORDS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL_WORDS.split()[1:10])})\b|(?:{_COUNT})\b)"
NUMBER_WORDS = re.compile(
    rf"\b(?:(?:{_UNDER_100}|a|\d{{1,9}}(?:\.\d{{1,9}})?) (?:{_SCALE})\b"
    rf"(?:(?: and)? {_UNDER_100}| (?:{_SCALE})\b){{0,8}}|{_UNDER_100})"
)
FRACTION_WORDS = re.compile(rf"\b(\d+|an?(?= (?:half|third|quarter|fifth|eighth|tenth)))[ -]({'|'.join(PARTS)})s?\b")
SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
SYMBOLS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "−": "-", "–": "-", "—": " ; ", "≤": "<=", "≥": ">="}
    | {"≠": " is not ", "≈": "=", "√": " sqrt", "π": " pi ", "’": "'", "‘": "'", "`": "'", "°": " degrees "}
    | {"$": "", "€": "", "£": "", "[": "(", "]": ")", "{": "(", "}": ")"}
)
_OPERAND = r"(\d|\)|\b[b-hj-z])"
_NEXT = r"(?=-?(?:\d|\(|[b-hj-z]\b))"
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "multiplied by": "*", "divided by": "/", "over": "/"}
_OPERATORS |= {"out of": "/", "equals": "=", "is equal to": "=", "to the power of": "^"}
_OPERATORS |= {"is greater than": ">", "is less than": "<"}
SPOKEN_OPERATOR = re.compile(rf"{_OPERAND} ({'|'.join(_OPERATORS)}) {_NEXT}")
CONTRACTIONS = re.compile(
    r"(?<=[a-z])n[^\w\s]t\b|\b(?:can ?not|(?:ca|wo|ai|is|are|was|were|do|does|did|has|have|had|[wc]ould|should)nt)\b"
)
REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\w)])\((-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)\)", r"x = \1, y = \2"),
        (r"\b(\d+) point (\d+)\b", r"\1.\2"),
        (r"\b(\d+) and (?=\d+/\d+\b)", r"\1 "),
        (r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?(?![\d]|,\d)", r"\1\2\3\4"),
        (r"(?<![\d.,(])(\d+),(\d+)(?![\d)]|,\d| and \d)", r"\1.\2"),
        (r"(?<![\d./^])(\d+) (\d+/\d+)\b", r"(\1+\2)"),
        (r"(?<![\d)]) ?\b(?:negative|minus) (?=\.?\d)", " -"),
        (r"(?<=\d) ?(?:%|per ?cent\b)", "%"),
        (r"(?<=\d) ?x ?(?=\d)", "*"),
        (r"\b(?:the )?square root of ", "sqrt "),
        (r"(\d|\)|\b\d*[a-z]) squared\b", r"\1^2"),
        (r"(\d|\)|\b\d*[a-z]) cubed\b", r"\1^3"),
        (r"(?<=\d)(?:st|nd|rd|th)\b", ""),
        (r"\b([xyz]) is (?=-?\.?\d)", r"\1 = "),
    )
]


def normalise(text: str) -> str:
    """Lower case, with digits for number words, signs for spoken operators and "not" for contractions."""
    if not text.isascii():
        text = SUPERSCRIPTS.sub(lambda found: f"^({found[0]})", text)
        text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    if "\\" in text:
        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"\\(?:times|cdot)", "*", text).replace("\\", " ")
    text = re.sub(r"\s*\n\s*", " ; ", re.sub(r"[^\S\n]+", " ", text.casefold().translate(SYMBOLS)).strip())
    text = CONTRACTIONS.sub(" not", text.replace("**", "^").replace("!=", " is not "))
    text = NUMBER_WORDS.sub(_digits, text.replace("the two ", "the both "))
    text = FRACTION_WORDS.sub(lambda found: f"{found[1] if found[1].isdigit() else 1}/{PARTS[found[2]]}", text)
    text = re.sub(r"\bhalf\b(?![ -]li[fv]e)", "1/2", text)
    if any(map(str.isdigit, text)):
        for pattern, replacement in REWRITES:
            text = pattern.sub(replacement, text)
    return SPOKEN_OPERATOR.sub(lambda found: f"{found[1]} {_OPERATORS[found[2]]} ", text)


def _digits(found: re.Match[str]) -> str:
    if found[0] == "one" and _is_pronoun(found.string[max(0, found.start() - 12) : found.start()], found):
        return "one"
    total = group = 0.0
    for word in re.split("[ -]", found[0]):
        if word == "hundred":
            group *= 100
        elif word in SCALES:
            total, group = total + group * SCALES[word], 0
        elif word != "and":
            group += 1 if word == "a" else COUNTS[word] if word in COUNTS else float(word)
    return f"{total + group:.15g}"


def _is_pronoun(before: str, found: re.Match[str]) -> bool:
    after = found.string[found.end() : found.end() + 9]
    return bool(
        re.search(r"\b(?:the|other|this|that|which|each|no|any|every|\w+est) $", before)
        or re.match(r" (?:of|another|could|can|would|that|is|has)\b", after)
    )
