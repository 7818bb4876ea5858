"""The paper's four string measures, each as a similarity from 0 (nothing alike) to 1 (the same)."""

from collections.abc import Callable
from os.path import commonprefix
from typing import Any

from rapidfuzz.distance import Jaro, Levenshtein, SmithWaterman

from et_sql.core.runner import Runner
from et_sql.settings import Measure

PREFIX_SCALE, PREFIX_LENGTH = 0.1, 4
GAP_GAP_MISMATCH = (2, 2, 1)
MATCH_MISMATCH_GAP = (2, -4, -1)  # the paper names none; these are 1, -2 and -0.5 in whole numbers


def jaro_winkler(a: str, b: str) -> float:
    """The paper gives the prefix bonus at any Jaro score; the libraries give it only above 0.7."""
    jaro = Jaro.similarity(a, b)
    prefix = len(commonprefix([a[:PREFIX_LENGTH], b[:PREFIX_LENGTH]]))  # noqa: RUF071
    return jaro + prefix * PREFIX_SCALE * (1 - jaro)


def levenshtein(a: str, b: str) -> float:
    """One less the edits' share of the longer text."""
    return Levenshtein.normalized_similarity(a, b)


def needleman_wunsch(a: str, b: str) -> float:
    """One less the paper's distance: the cost of a global alignment over that of skipping the longer text."""
    worst = max(len(a), len(b), 1) * GAP_GAP_MISMATCH[0]
    return 1 - Levenshtein.distance(a, b, weights=GAP_GAP_MISMATCH) / worst


def smith_waterman(a: str, b: str) -> float:
    """The best local alignment's score over that of matching all of the shorter text."""
    return SmithWaterman.normalized_similarity(a, b, weights=MATCH_MISMATCH_GAP)


SIGNATURE: tuple[list[Any], str] = (["varchar", "varchar"], "double")
MEASURES: dict[Measure, Callable[[str, str], float]] = {
    "jaro-winkler": jaro_winkler,
    "levenshtein": levenshtein,
    "needleman-wunsch": needleman_wunsch,
    "smith-waterman": smith_waterman,
}


def register(runner: Runner) -> None:
    """Make the measures callable in SQL. Nothing is written to the database."""
    # Asking first, since a refused registration would abort an open transaction.
    sql = "select function_name from duckdb_functions() where starts_with(function_name, 'et_')"
    known = {name for (name,) in runner.rows(sql)}
    for function in MEASURES.values():
        if (name := f"et_{function.__name__}") not in known:
            runner.connection.create_function(name, function, *SIGNATURE)
