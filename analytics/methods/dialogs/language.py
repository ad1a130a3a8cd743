"""Tells text that the English matcher cannot judge, so that it is left unscored and not scored as wrong."""

import re

lazy import py3langid

from analytics.methods.dialogs import lexicon

# Small words that other languages spell alike are left out.
_SHARED = "a an am as do i in is me on so to was we will also her he s t d m re um of ca wo"
ENGLISH = (lexicon.EMPTY | {"not"}) - set(_SHARED.split())
MARGIN = 11.0  # Log odds against English. Short technical phrases reach about 10.


def is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text[:500].casefold())
    letters = "".join(words)
    if len(letters) > 1 and sum(letter > "\u0370" for letter in letters) > len(letters) / 2:
        return not all(len(word) == 1 and word < "\u0400" for word in words)  # Lone Greek letters are symbols.
    if sum(len(word) > 1 for word in words) < 2 or 6 * sum(word in ENGLISH for word in words) >= len(words):
        return False
    ranking = py3langid.rank(" ".join(words))
    language, best = ranking[0]
    return language not in ("zxx", "la") and best - dict(ranking)["en"] > MARGIN
