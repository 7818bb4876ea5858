"""The default method, which groups posts. docs/method.md explains each stage."""

from et_sql.detection.stages import BLOCKS, DESCRIBE, KEYWORDS, RESULTS, WORDS, Stage
from et_sql.detection.tuning import TUNING

_ROUNDS = tuple(
    stage
    for round in range(1, TUNING.refill.rounds + 1)
    for stage in (
        Stage("default/6_merge", (f"group_merges_{round}",)),
        Stage("default/7_refill", (f"refilled_posts_{round}",)),
    )
)

STAGES = (
    BLOCKS,
    WORDS,
    KEYWORDS,
    Stage(
        "default/4_bursts",
        ("burst_uses", "term_sizes", "usual_rates", "usual_habits"),
        chooses=("search_pattern",),
    ),
    Stage("default/5_seeds", ("seeded_posts",)),
    *_ROUNDS,
    Stage("default/8_events", ("members", "usual_shares")),
    Stage("default/9_stories", ("story_members",)),
    *DESCRIBE,
    Stage("describe/4_ranks", ("ranked_groups", "keyword_lists", "group_keywords", "indexed_keywords")),
    RESULTS,
)
