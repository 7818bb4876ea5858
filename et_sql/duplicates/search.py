"""Runs the steps of `sql/duplicates/`."""

import re
from typing import Any

from et_sql.duplicates.words import beginnings, ignored_words, telling_words
from et_sql.pipeline import Pipeline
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


def threshold(settings: Settings) -> float:
    return settings.duplicate_threshold or THRESHOLDS[settings.measure]


def find_duplicates(pipeline: Pipeline, settings: Settings, *also: str) -> None:
    """Make the work table `duplicates` for the pipeline's posts, and `also` those. It writes nothing else."""
    from et_sql.duplicates.measures import temporary_function

    with temporary_function(pipeline.runner, settings.measure) as function:
        pipeline.values |= step_values(settings) | {"measure_function": function}
        pipeline.make(*also, "duplicates")


def step_values(settings: Settings) -> dict[str, Any]:
    ignored = ignored_words(settings.stop_words)
    return {
        "least_similarity": threshold(settings),
        "shared_words": SHARED_WORDS,
        "added_words": ADDED_WORDS,
        "ignored": _any_of(ignored),
        "cut_stop_word": f" (?:{_any_of(beginnings(ignored))})[ |]*$",
        "telling": rf"(?:^| )(?:[-+−]?\p{{Sc}}?\pN|(?:\S*n't|{_any_of(telling_words())})(?: |$))",
    }


def _any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, words))
