"""English words with a special part in matching: those that carry no idea, deny one, or oppose each other."""

from functools import lru_cache

import snowballstemmer

_STEMMER = snowballstemmer.stemmer("english")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


EMPTY = _words(
    """a an the is are was were be been being am do does did doing done has have had having will would shall should
    can could may might must ca wo it its itself they them their theirs he she him her his we us our you your i me my
    this that these those there here of in on at to for from by with as into onto about than then also too very
    just really quite actually still some any such what which who whom whose why how where when and or but so
    because since if while whereas therefore thus hence although though however s t d ll ve re m one ones answer
    think guess believe know well ok okay um uh thing things get gets got make makes made means mean equals
    explain describe tell say said please solution result value like"""
)
NEGATIONS = _words(
    """not no never none neither nor nothing nobody nowhere without hardly lack lacks lacking lacked fail fails failed
    unable impossible"""
)
VERDICTS = {"yes": True, "yeah": True, "yep": True, "true": True, "no": False, "nope": False, "false": False}
CLAUSE_STARTS = _words(
    "because since but so while whereas therefore thus hence although though however if when which where unless and"
)

# Each line is one scale: the words at one end, then the words at the other.
_SCALES = """
increase rise grow gain raise more greater higher larger bigger high large big most highest largest biggest greatest
  maximum | decrease fall drop shrink lose reduce decline less fewer lower smaller low small least lowest smallest
  minimum
up upward above top | down downward below bottom
faster fast quicker quick quickly fastest | slower slow slowly slowest
longer long longest taller | shorter short shortest
heavier heavy heaviest | lighter lightest
darker dark darkest | lighter lightest brighter
brighter bright | dimmer dim
hotter hot warmer warm hottest | colder cold cooler cool coldest
harder hard hardest | softer soft softest
louder loud | quieter quiet softer
stronger strong strengthen | weaker weak weaken
thicker thick wider wide | thinner thin narrower narrow
tighter tight | looser loose
closer nearer near | farther further far
closed complete | open incomplete broken
connected attached joined linked touching | separated disconnected gap
same equal identical equivalent alike similar | different differ unequal
positive | negative
attract | repel
absorb | reflect release emit
push | pull
expand | contract
melt | freeze
evaporate | condense
float | sink
inside internal inner | outside external outer
before earlier | after later
first | last
left | right
north | south
east | west
clockwise | counterclockwise anticlockwise
add addition | subtract subtraction
multiply multiplication | divide division
numerator | denominator
even | odd
acute | obtuse
parallel | perpendicular series
horizontal | vertical
acid acidic | alkaline basic
conductor conduct | insulator insulate
oxidation oxidize oxidise | reduction
dominant | recessive
input | output
import | export
accept | reject
allow enable | prevent
present | absent
alive living | dead
wet | dry
rough | smooth
concave | convex
kinetic | potential
mitosis | meiosis
artery | vein
proton | electron
supply | demand
surplus | shortage deficit
"""
_DENYING_PREFIXES = ("un", "non", "in", "im", "ir", "dis", "de", "a")
_PAIRED_PREFIXES = (("hyper", "hypo"), ("endo", "exo"), ("intra", "inter"), ("micro", "macro"), ("homo", "hetero"))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return _STEMMER.stemWord(word) if len(word) < 40 else word


def _ends() -> dict[str, set[int]]:
    """For each stem, the scales that it is on: n for one end of scale n, and -n for the other."""
    ends: dict[str, set[int]] = {}
    for number, line in enumerate(_SCALES.replace("\n  ", " ").strip().splitlines(), 1):
        for end, words in zip((number, -number), line.split("|"), strict=True):
            for word in words.split():
                ends.setdefault(stem(word), set()).add(end)
    return ends


ENDS = _ends()


@lru_cache(maxsize=200_000)
def relation(first: str, second: str) -> int:
    """1 for stems that are the same or at the same end of a scale, -1 for opposites, and otherwise 0."""
    if first == second:
        return 1
    for end in ENDS.get(first, ()):
        if end in (others := ENDS.get(second, ())) or -end in others:
            return 1 if end in others else -1
    short, long = sorted((first, second), key=len)
    if len(short) >= 5 and long.endswith(short) and long[: -len(short)] in _DENYING_PREFIXES:
        return -1
    for one, other in _PAIRED_PREFIXES:
        if short.replace(one, other, 1) == long or long.replace(one, other, 1) == short:
            return -1
    return 0
