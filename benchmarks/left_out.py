"""Scores with one corpus left out in turn: python -m benchmarks.left_out CORPORA_DIR

Each main constant of grouping is tried a step lower and a step higher, alone, on every corpus. For each
corpus in turn, every constant then takes the value that is best on the other corpora, and the result is
scored on the one that was left out. The two corpora with the events of news2012 are left out together.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks import quality
from et_sql.detection import tuning

# Each constant's step, as a factor.
STEPS = {
    "merge.event.cut": 1.15,
    "merge.event.least_spread_hours": 1.5,
    "merge.same_moment_bonus": 1.5,
    "merge.own_start_doubt": 1.5,
    "merge.least_common_part": 1.2,
    "merge.story.cut": 1.2,
    "refill.topic_share": 1.2,
    "refill.benefit_of_doubt": 1.2,
    "refill.salience_power": 1.6,
    "bursts.least_lift": 1.2,
}
FOLDS = (("news2012", "news2012_in_chatter"), ("news2018_fr",), *((name,) for name in quality.CRISES))
BY_DAY = ("news2012", "news2018_fr")

Changes = dict[str, float]


def changed(constants, name: str, value: float):
    part, _, rest = name.partition(".")
    return replace(constants, **{part: changed(getattr(constants, part), rest, value) if rest else value})


def scores(corpora: Path, changes: Changes, fold: tuple[str, ...]) -> dict[str, float]:
    constants = tuning.TUNING
    for name, value in changes.items():
        constants = changed(constants, name, value)
    with patch.object(tuning, "TUNING", constants):
        found = {f"{name} f1": figures["f1"] for name, figures in quality.whole(corpora, fold)}
        for name, figures in quality.days(corpora, tuple(name for name in fold if name in BY_DAY)):
            found |= {f"{name} {measure}": figures[measure] for measure in ("ari", "ami")}
    return found


def all_scores(corpora: Path, changes: Changes) -> list[dict[str, float]]:
    return [scores(corpora, changes, fold) for fold in FOLDS]


def main(folder: str) -> None:
    corpora = Path(folder)
    trials: list[Changes] = [{}]
    for name, step in STEPS.items():
        trials += [{name: round(attrgetter(name)(tuning.TUNING) * factor, 3)} for factor in (1 / step, step)]
    results = []
    with ProcessPoolExecutor() as pool:
        for trial, folds in zip(trials, pool.map(partial(all_scores, corpora), trials), strict=True):
            print(trial, *(f"{score:.3f}" for fold in folds for score in fold.values()), flush=True)
            results.append([mean(fold.values()) for fold in folds])

    for place, fold in enumerate(FOLDS):
        others = [sum(means) - means[place] for means in results]
        chosen: Changes = {}
        for merit, trial in sorted(zip(others, trials, strict=True), key=lambda pair: pair[0]):
            if merit > others[0]:
                chosen |= trial
        shown = "  ".join(f"{name} {score:.3f}" for name, score in scores(corpora, chosen, fold).items())
        print(f"left out: {shown}  with {chosen}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
