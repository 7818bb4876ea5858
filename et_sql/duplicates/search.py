"""Runs the steps of `sql/duplicates/`."""

import re
from typing import Any

from et_sql.core.pipeline import Pipeline
from et_sql.duplicates.words import beginnings, ignored_words, telling_words
from et_sql.enrichment.entities import GAZETTEER
from et_sql.settings import Measure, Settings

# The two edit distances count every lost character, so a copy cut to half its length scores only 0.5 by them.
THRESHOLDS: dict[Measure, float] = {
    "jaro-winkler": 0.85,
    "levenshtein": 0.4,
    "needleman-wunsch": 0.4,
    "smith-waterman": 0.9,
}
SHARED_WORDS = 3  # texts that are not equal must share at least this many words, which the index is keyed on
ADDED_WORDS = 4  # a copy may add this many at each end
MISSPELT_LETTERS = 7  # in a shorter word, one letter often makes another word: flood, food
MOST_MISSPELT_WORDS = 100
MOST_RIVALS = 8
LONGEST_TEXT = 10_000  # letters; the measures take quadratic time, so longer texts fold only if equal

# Scripts without spaces. A run of one can be a whole sentence, and we cannot tell what it says.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Myanmar}\p{Khmer}]"
_OPENING = rf"^(?:(?:\S+ ){{0,{SHARED_WORDS - 1}}}?\S*?{_UNSPACED}{{8}}|(?:\S+ ){{{SHARED_WORDS - 1}}}\S+)"


def threshold(settings: Settings) -> float:
    return settings.duplicate_threshold or THRESHOLDS[settings.measure]


def find_duplicates(pipeline: Pipeline, settings: Settings, *also: str) -> None:
    """Make the work table `duplicates` for the pipeline's posts, and `also` those. It writes nothing else."""
    from et_sql.duplicates.measures import MEASURES, SIGNATURE

    pipeline.values |= step_values(settings)
    with pipeline.runner.function("et_measure", MEASURES[settings.measure], *SIGNATURE):
        pipeline.make(*also, "duplicates")


def step_values(settings: Settings) -> dict[str, Any]:
    ignored = ignored_words(settings.stop_words)
    return {
        "least_similarity": threshold(settings),
        "shared_words": SHARED_WORDS,
        "added_words": ADDED_WORDS,
        "misspelt_letters": MISSPELT_LETTERS,
        "most_misspelt_words": MOST_MISSPELT_WORDS,
        "most_rivals": MOST_RIVALS,
        "longest_text": LONGEST_TEXT,
        "opening": _OPENING,
        "gazetteer": str(GAZETTEER),
        "ignored": _any_of(ignored),
        "cut_stop_word": f" (?:{_any_of(beginnings(ignored))})[ |]*$",
        "telling": rf"{_UNSPACED}|(?:^| )(?:[-+−]?\p{{Sc}}?\pN|(?:\S*n't|{_any_of(telling_words())})(?: |$))",
    }


def _any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, words))
