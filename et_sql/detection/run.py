"""One run of detection: the choices made from the posts, then the steps that lead to the result tables."""

from dataclasses import asdict, replace
from typing import Any

from et_sql.detection import blocks, sentences, tokens
from et_sql.errors import EtSqlError
from et_sql.pipeline import Pipeline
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

_LANGUAGE_SAMPLE = 2_000
_WEIGHT_SAMPLE = 100_000


def find_events(pipeline: Pipeline, given: Settings) -> Settings:
    """Make the work tables of `RESULTS`. Returns the settings with every choice filled in."""
    used = prepare_words(pipeline, given)
    pipeline.make("post_words", "block_sizes", "keyword_counts")
    if used.gamma is None:
        used = replace(used, gamma=pipeline.rows("gamma_choice")[0][0])
    pipeline.values |= {"gamma": used.gamma, "lowest_cut": min(used.threshold, used.blend[1])}
    pipeline.make("increases")
    pipeline.drop("keyword_counts")
    pipeline.make(*RESULTS)
    return used


def prepare_words(pipeline: Pipeline, given: Settings) -> Settings:
    """Give the pipeline the values that its steps need, choosing the block length and the languages."""
    alpha, beta = given.blend
    used = replace(given, alpha=alpha, beta=beta)
    values: dict[str, Any] = pipeline.values
    values |= asdict(used) | tokens.PATTERNS | sentences.PATTERNS | tokens.language_values()

    pipeline.make("post_minutes")
    [(posts, middle)] = pipeline.rows("extent")
    if not posts:
        raise EtSqlError("There are no posts to find events in. Load some first.")
    values |= {
        "block_ladder": [blocks.seconds_in(length) for length in blocks.LADDER],
        "sample_step": posts // _LANGUAGE_SAMPLE + 1,
        "weight_step": posts // _WEIGHT_SAMPLE + 1,
    }

    block = used.block or blocks.length_of(pipeline.rows("block_choice")[0][0])
    values |= blocks.block_values(block, used.time_zone, middle)

    languages = used.languages
    if languages is None:
        languages = tuple(sorted(code for (code,) in pipeline.rows("common_languages"))) or ("en",)
    values["dropped_words"] = tokens.dropped_words(languages, used.stop_words)
    [(values["stop_buckets"],)] = pipeline.rows("stop_word_buckets")
    return replace(used, block=block, languages=languages)
