"""Turns an event's overlapping bigrams into a short list of phrases. SQL calls it as a UDF."""

import re
from collections.abc import Sequence
from functools import reduce

from et_sql.detection.tuning import TUNING
from et_sql.text_rules import IDEOGRAPHS, UNSPACED_LETTERS

_CUT_INTO_RUNS = re.compile(f"[{IDEOGRAPHS}{UNSPACED_LETTERS}]")
_MOST_PHRASES = 8
_MOST_WORDS = 4


def phrases(keywords: Sequence[str], counts: Sequence[float]) -> list[str]:
    """Take keywords in order, strongest first, so that no word is in two phrases, in any of its forms.

    A bigram that overlaps the end of a phrase, and is at least half as common, lengthens it.
    """
    found: list[tuple[list[str], float]] = []
    used: set[str] = set()
    for keyword, count in zip(keywords, counts, strict=True):
        words = keyword.split(" ")
        stems = [word[: TUNING.titles.stem_letters] for word in words]
        if used.isdisjoint(stems):
            if len(found) < _MOST_PHRASES:
                found.append((list(dict.fromkeys(words)), count))
                used.update(stems)
        elif not used.issuperset(stems):
            for phrase, strength in found:
                if len(phrase) < _MOST_WORDS and 2 * count >= strength and _lengthen(phrase, *words):
                    used.update(stems)
                    break
    return [reduce(_joined, phrase) for phrase, _ in found]


def _lengthen(phrase: list[str], first: str, second: str) -> bool:
    if phrase[-1] == first:
        phrase.append(second)
    elif phrase[0] == second:
        phrase.insert(0, first)
    else:
        return False
    return True


def _joined(text: str, word: str) -> str:
    """In a script without spaces, words are overlapping runs of characters."""
    if len(word) > 1 and _CUT_INTO_RUNS.match(word) and text.endswith(word[:-1]):
        return text + word[-1]
    return f"{text} {word}"
