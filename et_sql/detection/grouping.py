"""The default method's loop: groups of posts grow from seeds, then merge and trade posts."""

from et_sql.core.pipeline import Pipeline

# For `explain`: the steps that the result tables do not lead back to.
STEPS = ("subjects", "file_shape", "groups", "merged_groups", "merged_uses", "merge_tally", "refilled_groups")

# How groups are compared while they become events, and then stories; see sql/pairs/default/.
EVENT_LEVEL = {"level": "event", "cut": 0.5, "profile_words": 25, "share_power": 0.75, "least_spread": 1.5}
_STORY_LEVEL = {"level": "story", "cut": 0.07, "profile_words": 40, "share_power": 0.5, "least_spread": 4}

_READ_IN_EVERY_ROUND = ("word_bursts", "word_totals", "burst_words", "post_facts")
_READ_LATER = ("increase_lists", "seeds", "seed_posts")
_MOST_ROUNDS = 6
_SETTLED = 0.7  # a round of merging that leaves more than this share of the groups is the last
_STORY_ROUNDS = 2
_ANY_TIME = 1e6  # blocks


def group_posts(pipeline: Pipeline, detail: float) -> None:
    """Make `members`, where posts are grouped into events, and `event_stories`."""
    pipeline.make(*_READ_IN_EVERY_ROUND, *_READ_LATER, "groups")
    pipeline.values["cut"] *= detail
    for _ in range(_MOST_ROUNDS):
        kept_share = _merge(pipeline)
        pipeline.remake("groups", "refilled_groups")
        pipeline.drop("group_uses")
        if kept_share > _SETTLED:
            break
    pipeline.make("settled_posts", "settled_spans")

    pipeline.values |= _STORY_LEVEL
    pipeline.values["cut"] *= detail
    if pipeline.values["is_one_event"]:
        pipeline.values["least_spread"] = _ANY_TIME
    for _ in range(_STORY_ROUNDS):
        _merge(pipeline)
    pipeline.make("event_stories", "members")
    pipeline.drop(*_READ_IN_EVERY_ROUND, "groups", "group_uses", "settled_posts")


def _merge(pipeline: Pipeline) -> float:
    """Merge similar groups, and return the share of groups that are left."""
    pipeline.make("group_uses", "merged_groups", "merged_uses", "merge_tally")
    [(kept_share,)] = pipeline.rows("merge_tally")
    pipeline.drop("merge_tally")
    pipeline.move("merged_groups", "groups")
    pipeline.move("merged_uses", "group_uses")
    return float(kept_share)
