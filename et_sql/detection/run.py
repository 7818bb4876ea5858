"""One run of detection: the choices made from the posts, then the steps that lead to the result tables."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from et_sql.core.pipeline import Pipeline, Step
from et_sql.detection import blocks, grouping, sentences, tokens
from et_sql.errors import EtSqlError
from et_sql.settings import Settings

RESULTS = (
    "blocks",
    "keyword_index",
    "events",
    "stories",
    "event_posts",
    "event_keywords",
    "event_timeline",
    "event_examples",
    "merges",
)

# What ids are given from, and is read again to describe the events.
DESCRIPTIONS = (
    "member_posts",
    "describing_posts",
    "cluster_words",
    "typical_posts",
    "typical_texts",
    "cluster_keywords",
    "usual_shares",
)

_PAPER_TABLES = (
    "increase_lists",
    "event_representatives",
    "co_occurring_bigrams",
    "keyword_tree",
    "clusters",
    "members",
)
_CHOICES = (
    "extent",
    "block_choice",
    "common_languages",
    "stray_stop_words",
    "stop_word_buckets",
    "gamma_choice",
)
_LANGUAGE_SAMPLE = 4_000
_WEIGHT_SAMPLE = 30_000


def find_events(pipeline: Pipeline, given: Settings) -> Settings:
    """Make the work tables of `RESULTS`. Returns the settings with every choice filled in."""
    used = find_clusters(pipeline, prepare_words(pipeline, given), gamma=given.gamma)
    pipeline.make(*RESULTS)
    return used


def find_clusters(pipeline: Pipeline, used: Settings, *, gamma: float | None) -> Settings:
    """Make `members`: the posts of each cluster. With no `gamma`, it is chosen."""
    pipeline.make("post_words", "block_sizes")
    if used.method == "default":
        pipeline.make("repeat_weights", "block_weights")
    pipeline.make("keyword_counts")
    pipeline.values["gamma"] = pipeline.rows("gamma_choice")[0][0] if gamma is None else gamma
    pipeline.make("increases")
    pipeline.drop("keyword_counts")
    if used.method == "default":
        grouping.group_posts(pipeline, used.detail)
    else:
        pipeline.make(*_PAPER_TABLES)
    return replace(used, gamma=pipeline.values["gamma"])


def planned_steps(pipeline: Pipeline, given: Settings) -> list[Step]:
    """The steps of a run, each once."""
    pipeline.values |= _values(given) | blocks.block_values(
        given.block or "1d", given.time_zone, datetime.now()
    )
    loop = grouping.STEPS if given.method == "default" else ()
    return pipeline.plan(*_CHOICES, *loop, *RESULTS)


def prepare_words(pipeline: Pipeline, given: Settings) -> Settings:
    """Give the pipeline the values that its steps need, choosing the block length and the languages."""
    values = pipeline.values
    values |= _values(given)

    pipeline.make("post_minutes")
    [(posts, middle)] = pipeline.rows("extent")
    if not posts:
        raise EtSqlError("There are no posts with times to find events in. Load some first.")
    values |= {"sample_step": posts // _LANGUAGE_SAMPLE + 1, "weight_step": posts // _WEIGHT_SAMPLE + 1}

    block = given.block or blocks.length_of(pipeline.rows("block_choice")[0][0])
    values |= blocks.block_values(block, given.time_zone, middle)

    pipeline.make("sample_words")
    languages, stray_words = given.languages, []
    if languages is None:
        pipeline.make("sample_languages")
        languages = tuple(sorted(code for (code,) in pipeline.rows("common_languages"))) or ("en",)
        stray_words = [word for (word,) in pipeline.rows("stray_stop_words")]
    values["dropped_words"] = tokens.dropped_words(languages, given.stop_words) + stray_words
    if given.method == "default":
        [(values["is_one_event"],)] = pipeline.rows("file_shape")
        values |= tokens.patterns(sorted(stem for (stem,) in pipeline.rows("subjects")))
    [(values["stop_buckets"],)] = pipeline.rows("stop_word_buckets")
    return replace(given, block=block, languages=languages, alpha=values["alpha"], beta=values["beta"])


def _values(settings: Settings) -> dict[str, Any]:
    alpha, beta = settings.blend
    return {
        **asdict(settings),
        **tokens.patterns(),
        **tokens.language_values(),
        **sentences.PATTERNS,
        **grouping.EVENT_LEVEL,
        "alpha": alpha,
        "beta": beta,
        "lowest_cut": min(settings.threshold, beta),
        "block_ladder": [blocks.seconds_in(length) for length in blocks.LADDER],
    }
