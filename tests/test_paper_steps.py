"""Each step of the paper's method against the plain reading in paper_reference.py."""

import random
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paper_reference import Paper
from support import START, add_posts

from et_sql import Engine, Settings
from et_sql.core.pipeline import Pipeline
from et_sql.detection import paper as method
from et_sql.detection.functions import detection_functions
from et_sql.detection.stages import values_of, walk

WORDS = [
    "storm",
    "coast",
    "flood",
    "river",
    "vote",
    "count",
    "goal",
    "final",
    "smoke",
    "crew",
    "train",
    "bank",
]
TABLES = ["block_sizes", "increase_lists", "event_representatives", "co_occurring_bigrams", "keyword_pairs"]
NOISE = ["the", "And", "@someone", "http://example.com/a", "OF"]
FIRST_BLOCK = (START - START.replace(year=1970, month=1, day=5)).days


def generated(seed):
    """Posts over eight days, some of them empty, with phrases that are common on a few."""
    draw = random.Random(seed)
    posts = []
    phrases = [draw.sample(WORDS, draw.randint(2, 4)) for _ in range(4)]
    for day in draw.sample(range(8), 6):
        popular = draw.sample(phrases, draw.choice([0, 0, 1, 2]))
        for _ in range(draw.randint(5, 40)):
            words = draw.choices(WORDS + NOISE, k=draw.randint(0, 5))
            if popular and draw.random() < 0.7:
                words += draw.choice(popular)
            marked = [draw.choice(["{}", "{}", "#{}", "{}!"]).format(w) if w in WORDS else w for w in words]
            posts.append((day, " ".join(marked)))
    return posts


@settings(max_examples=15)
@given(
    seed=st.integers(0, 10_000),
    gamma=st.sampled_from([0, 0.02, 0.06]),
    alpha=st.sampled_from([0, 0.3, 0.6, 1]),
    threshold=st.sampled_from([0.3, 0.6, 0.8]),
    top=st.sampled_from([3, 25]),
    unigrams=st.booleans(),
)
def test_every_step_agrees_with_the_plain_reading(seed, gamma, alpha, threshold, top, unigrams):
    compare(seed, gamma, alpha, threshold, top, unigrams)


def test_the_comparison_reaches_merged_keywords():
    assert max(map(len, compare(3, 0.02, 0.6, 0.6, 25, False).clusters)) > 1


def compare(seed, gamma, alpha, threshold, top, unigrams):
    posts = generated(seed)
    shared = {"gamma": gamma, "alpha": alpha, "threshold": threshold, "unigrams": unigrams}
    beta = round(1 - alpha, 9)
    paper = Paper(posts, stop_words={"the", "and", "of"}, beta=beta, top=top, fewest=4, rise=2, **shared)
    given = Settings(method="paper", block="1d", languages=("en",), co_occurring=top, min_rise=2, **shared)
    with Engine() as engine, detection_functions(engine.runner):
        add_posts(engine, [{"created_at": START + timedelta(days=day), "text": text} for day, text in posts])
        with Pipeline(engine.store, values_of(given), variant="paper") as steps:
            walk(steps, method.STAGES[:5], keep=TABLES)

            def rows(step, columns):
                return engine.runner.rows(f"select {columns} from {steps.table(step)}")

            block = f"block - {FIRST_BLOCK}"
            assert dict(rows("block_sizes", f"{block}, keywords")) == {
                day: counts.total() for day, counts in paper.counts.items()
            }
            assert set(rows("increase_lists", f"keyword, {block}, frequency, increase")) == {
                (keyword, day, paper.counts[day][keyword], increase)
                for keyword, entries in paper.index.items()
                for day, increase in entries.items()
            }
            names = dict(rows("event_representatives", "keyword_id, keyword"))
            assert sorted(names.values()) == paper.kept
            assert {
                (names[id], bigram) for id, bigram in rows("co_occurring_bigrams", "keyword_id, bigram")
            } == {(keyword, bigram) for keyword, bigrams in paper.fcb.items() for bigram in bigrams}
            pairs = {(names[a], names[b]): value for a, b, value in rows("keyword_pairs", "*")}
            lowest = min(threshold, beta)
            assert pairs == pytest.approx({pair: s for pair, s in paper.similarity.items() if s > lowest})
            clusters = rows("keyword_tree", "list(keyword_id) over (partition by group_id)")
            assert {frozenset(map(names.get, ids)) for (ids,) in clusters} == paper.clusters
    return paper
