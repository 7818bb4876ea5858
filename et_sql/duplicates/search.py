"""Runs the steps of `sql/duplicates/`."""

import re
from collections.abc import Iterable
from typing import Any

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT
from et_sql.duplicates import words
from et_sql.settings import Measure, Settings
from et_sql.text_rules import UNSPACED

PLACES = DATA_ROOT / "entities" / "gazetteer.parquet"

# The two edit distances count every lost character, so a copy cut to half its length scores only 0.5 by them.
THRESHOLDS: dict[Measure, float] = {
    "jaro-winkler": 0.85,
    "levenshtein": 0.4,
    "needleman-wunsch": 0.4,
    "smith-waterman": 0.9,
}
SHARED_WORDS = 3  # texts that are not equal must share at least this many words, which the index is keyed on
SHARED_LETTERS = 8  # or this many letters of a script without spaces
ADDED_WORDS = 4  # a copy may add this many at each end
MISSPELT_LETTERS = 7  # in a shorter word, one letter often makes another word: flood, food
MOST_MISSPELT_WORDS = 100
MOST_RIVALS = 8
LONGEST_TEXT = 10_000  # letters; the measures take quadratic time, so longer texts fold only if equal


def threshold(settings: Settings) -> float:
    return settings.duplicate_threshold or THRESHOLDS[settings.measure]


def find_duplicates(pipeline: Pipeline, settings: Settings, *others: str) -> None:
    """Make the work table `duplicates` for the pipeline's posts, and keep the tables of the `others`."""
    from et_sql.duplicates.measures import MEASURES, SIGNATURE

    pipeline.values |= step_values(settings)
    with pipeline.runner.function("et_measure", MEASURES[settings.measure], *SIGNATURE):
        pipeline.make("duplicates", *others)


def step_values(settings: Settings) -> dict[str, Any]:
    ignored = words.ignored_words(settings.stop_words)
    letter = f"[{UNSPACED}]"  # a run of these can be a whole sentence, and we cannot tell what it says
    number, many = r"[-+−]?\p{Sc}?\pN", 2 * SHARED_LETTERS
    return {
        "least_similarity": threshold(settings),
        "shared_words": SHARED_WORDS,
        "shared_letters": SHARED_LETTERS,
        "added_words": ADDED_WORDS,
        "misspelt_letters": MISSPELT_LETTERS,
        "most_misspelt_words": MOST_MISSPELT_WORDS,
        "most_rivals": MOST_RIVALS,
        "longest_text": LONGEST_TEXT,
        "places": str(PLACES),
        "opening": rf"^(?:(?:\S+ ){{0,{SHARED_WORDS - 1}}}?\S*?{letter}{{{SHARED_LETTERS}}}"
        rf"|(?:\S+ ){{{SHARED_WORDS - 1}}}\S+)",
        "long_opening": rf"^(?:(?:[^{UNSPACED}]*{letter}){{{many}}}|(?:\S+ ){{{2 * SHARED_WORDS}}})",
        "ignored": f" (?:(?:{_any_of(ignored)})? )+",
        "cut_stop_word": f" (?:{_any_of(words.beginnings(ignored))}) [ |]*$",
        "meaningful": rf"^(?:\S*n't|{_any_of(sorted(words.meaningful_words()))})$",
        "telling": rf"{letter}|(?:^| )(?:{number}|(?:\S*n't|{_any_of(words.telling_words())})(?: |$))",
        "telling_ideograph": f"[{words.telling_ideographs()}]",
    }


def _any_of(choices: Iterable[str]) -> str:
    return "|".join(map(re.escape, choices))
