"""Reads a text into clauses of terms, and notes which terms a negation reaches."""

import re
from dataclasses import dataclass

from analytics.methods.dialogs import lexicon, quantities
from analytics.methods.dialogs.notation import normalise
from analytics.methods.dialogs.quantities import Quantity

MAX_CHARACTERS = 4000  # What follows is not read: a reply of some 700 words has said what it has to say.
# Chinese and Japanese are written without spaces, so each character counts as a word.
_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\s{_UNSPACED}]*[^\W_{_UNSPACED}][^\s{_UNSPACED}]*")
TOKEN = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])+|[.,;:!?()]")
NOT_A_DENIAL = re.compile(r"\bnot (?:only|just|sure)\b|\b(?:whether )?or not\b|\bno (?:matter|doubt)\b|\bnothing but\b")
DENIAL = re.compile(
    r"\bno longer\b|\b(?:false|untrue|wrong|incorrect) (?:that|to say)\b"
    r"|\b(?:stop|prevent|keep)s?(?= (?:\w+ ){1,3}from \w+ing\b)"
)
CONTRAST = re.compile(r"\b(?:rather than|instead of|as opposed to|unlike|without)\b")
RETRACTION = re.compile(r"(?:\b(?:is|'s) +(?:false|untrue|wrong|incorrect|not (?:true|right|correct))|[.,;] not)\W*$")
DIGIT = re.compile(r"\d")
LETTER_NAME = re.compile(r"(?<=\w )A\b(?! ?[-+*/^=<>])|\bA(?=,| and | or | is |\.?$)")


@dataclass(frozen=True, slots=True)
class Term:
    word: str
    key: str  # The stem of a word, or the spelling of a quantity.
    clause: int
    sign: int  # 1 asserted, -1 denied, 0 for the subject of a denial: "the bulb" in "the bulb is not lit".
    quantity: Quantity | None = None
    exact: bool = False  # Nothing comes near a quantity, or a formula such as H2O: it is there or it is not.


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    terms: tuple[Term, ...]
    verdict: bool | None  # An opening "yes" or "no".
    keys: frozenset[str]

    @property
    def amounts(self) -> list[Quantity]:
        return [term.quantity for term in self.terms if term.quantity]


def count_words(text: str) -> int:
    return sum(1 if word.isascii() and word.isalnum() else len(WORD.findall(word[:200])) for word in text.split())


def spell(text: str) -> str:
    """The normalised text. The A of "bulb A" is a name and no article, so it is kept apart as ä."""
    return normalise(LETTER_NAME.sub("Ä", text[:MAX_CHARACTERS]))


def read(text: str, without: tuple[str, ...] = ()) -> Statement:
    """`without` holds normalised sentences that earn nothing when they are copied, such as the question's."""
    text = spell(text)
    for sentence in without:
        text = text.replace(sentence, " ; ")
    opening = re.match(r"(\w+)(?:$| ?[.,;:!-]| (?=because|it|they|the|since|you|she|he|there)\w+\b)", text)
    verdict = lexicon.VERDICTS.get(opening[1]) if opening else None
    body = text[len(opening[1]) :] if opening and verdict is not None else text
    body, retracted = RETRACTION.subn("", body)
    body = CONTRAST.sub(", not", DENIAL.sub("not", NOT_A_DENIAL.sub("", body)))
    clauses = _clauses(body)
    # A text of small words alone, such as "a" or "they were", has nothing else to be matched on.
    keep_all = verdict is None and all(token in lexicon.EMPTY for clause in clauses for token in clause)
    terms = [term for n, clause in enumerate(clauses) for term in _terms(clause, n, bool(retracted), keep_all)]
    if verdict is not None:
        terms.insert(0, Term("yes" if verdict else "no", "yes" if verdict else "no", -1, 0))
    terms = terms or [Term(word, word, 0, 1) for word in TOKEN.findall(text) if word.isalpha()]
    return Statement(text, tuple(terms), verdict, frozenset(term.key for term in terms))


def sentences(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<=[.!?;])\s+|\n+", text) if part.strip()]


def _clauses(text: str) -> list[list[str | Quantity]]:
    clauses: list[list[str | Quantity]] = [[]]
    for piece in quantities.split(text):
        for token in [piece] if isinstance(piece, Quantity) else TOKEN.findall(piece):
            if isinstance(token, str) and (token in lexicon.CLAUSE_STARTS or token in ".,;:!?()"):
                clauses.append([])
            else:
                clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _terms(clause: list[str | Quantity], number: int, retracted: bool, keep_all: bool) -> list[Term]:
    kept = [token for token in clause if keep_all or token not in lexicon.EMPTY]
    denials = [place for place, token in enumerate(kept) if token in lexicon.NEGATIONS]
    if len(denials) == 2 and not {"neither", "nor"} & set(kept) and denials[1] - denials[0] <= 2:
        denials = []  # "not without", "never fails to"
    # With nothing after it, as in "the bulb will not", a negation denies what came before.
    start = denials[0] if denials and denials[0] < len(kept) - 1 else -1
    terms = []
    for place, token in enumerate(kept):
        sign = (1 if not denials else -1 if place > start else 0) * (-1 if retracted else 1)
        if isinstance(token, Quantity):
            terms.append(Term(token.spelling, token.spelling, number, sign, token, exact=True))
        elif token not in lexicon.NEGATIONS:
            terms.append(Term(token, lexicon.stem(token), number, sign, exact=bool(DIGIT.search(token))))
    return terms
