"""The default method's loop: groups of posts grow from seeds, then merge and trade posts."""

from et_sql.pipeline import Pipeline
from et_sql.settings import Settings

# Each of these steps gives every post a group, and the next reads it as `groups`.
STEPS = ("subjects", "groups", "merged_groups", "refilled_groups")

VALUES = {
    "seed_surprise": 7.0,
    "word_seed_surprise": 12.0,
    "word_seed_strength": 0.3,
    "robust": 2.0,
    "full_lift": 0.5,
    "min_lift": 0.2,
    "event_share": 0.4,
    "cut": 0.25,
    "spread_floor": 0.6,
    "sharp_bonus": 2.0,
    "story_cut": 0.07,
    "story_floor": 4.0,
    "rounds": 3,
    "story_rounds": 2,
    "profile_words": 40,
    "model_words": 100,
    "min_posts": 5,
    "min_mean_lift": 0.3,
    "accept": 0.0,
    "max_len": 6,
    "repost_power": 0.6,
    "lift_power": 1.0,
    "min_score": 0.0,
    "min_evidence": 0.0,
    "min_uses": 0,
    "rivals": 12,
    "sharp_scale": 1000.0,
    "small_bonus": 0.0,
    "min_weight": 0.0,
    "sig_share": 0.3,
    "sig_precision": 0.6,
    "sig_uses": 5,
    "broad_bonus": 0.0,
    "own": 0.9,
    "margin": 0.0,
    "share_power": 0.5,
    "idf_power": 1.0,
    "story_power": 0.5,
    "story_words": 40,
    "story_bonus": 0.0,
    "tail": 3.0,
    "time_weight": 1.0,
    "time_floor": 0.05,
    "discount": 0.75,
}


def group_posts(pipeline: Pipeline, settings: Settings) -> None:
    """Make `members`, where posts are grouped into events, and `groups`, where they are into stories."""
    values = pipeline.values
    pipeline.make(
        "word_bursts",
        "burst_words",
        "timed_words",
        "keyword_uses",
        "increase_lists",
        "seeds",
        "seed_posts",
        "groups",
    )
    values["cut"] *= settings.detail
    for _ in range(values["rounds"]):
        _regroup(pipeline, "merged_groups")
        _regroup(pipeline, "refilled_groups")
    pipeline.make("settled_posts")
    values |= {"cut": values["story_cut"] * settings.detail, "spread_floor": values["story_floor"], "share_power": values["story_power"], "profile_words": values["story_words"], "sharp_bonus": values["story_bonus"]}
    for _ in range(values["story_rounds"]):
        _regroup(pipeline, "merged_groups")
    pipeline.make("event_stories", "members")


def _regroup(pipeline: Pipeline, step: str) -> None:
    pipeline.make(step)
    pipeline.move(step, "groups")
