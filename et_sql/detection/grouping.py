"""The default method's loop: groups of posts grow from seeds, then merge and trade posts."""

from et_sql.pipeline import Pipeline
from et_sql.settings import Settings

# For `explain`: the steps that the result tables do not lead back to.
STEPS = ("subjects", "groups", "merged_groups", "merged_uses", "merge_tally", "refilled_groups")

# How groups are compared while they become events, and then stories; see sql/pairs/default/.
VALUES = {
    "level": "event",
    "cut": 0.5,
    "profile_words": 25,
    "share_power": 0.75,
    "least_spread": 1.5,
    "robust": 1.8,
    "min_lift": 0.35,
    "min_uses": 1.5,
    "min_evidence": 1,
    "rivals": 4,
    "rounds": 2,
    "fence": 4, "luck": 5.5,
    "sig_precision": 0.7,
    "sig_share": 0.25,
    "min_weight": 5.5,
    "story_cut": 0.08,
    "lopsided": 3,
    "small_bonus": 5,
    "model_words": 40,
    "accept": -1,
}
_STORY_VALUES = {"level": "story", "profile_words": 40, "share_power": 0.5, "least_spread": 4}
_MOST_ROUNDS = 6
_SETTLED = 0.7  # the share of groups left by a round of merging that is the last
_STORY_ROUNDS = 2


def group_posts(pipeline: Pipeline, settings: Settings) -> None:
    """Make `members`, where posts are grouped into events, and `event_stories`."""
    pipeline.make(
        "word_bursts",
        "word_totals",
        "burst_words",
        "post_facts",
        "increase_lists",
        "seeds",
        "seed_posts",
        "groups",
    )
    pipeline.values["cut"] *= settings.detail
    for _ in range(_MOST_ROUNDS):
        kept_share = _merge(pipeline)
        pipeline.remake("groups", "refilled_groups")
        pipeline.drop("group_uses")
        if kept_share > _SETTLED:
            break

    pipeline.make("settled_posts", "settled_spans")
    pipeline.values |= _STORY_VALUES
    pipeline.values["cut"] = pipeline.values["story_cut"] * settings.detail
    for _ in range(_STORY_ROUNDS):
        _merge(pipeline)
    pipeline.make("event_stories", "members")
    pipeline.drop("groups", "group_uses", "burst_words", "word_bursts", "post_facts", "settled_posts")


def _merge(pipeline: Pipeline) -> float:
    """Merge similar groups, and return the share of groups that are left."""
    pipeline.make("group_uses", "merged_groups", "merged_uses", "merge_tally")
    [(kept_share,)] = pipeline.rows("merge_tally")
    pipeline.drop("merge_tally")
    pipeline.move("merged_groups", "groups")
    pipeline.move("merged_uses", "group_uses")
    return float(kept_share)
