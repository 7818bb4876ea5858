"""The method of *ET: Events from Tweets*, which groups keywords."""

from et_sql.detection.stages import BLOCKS, DESCRIBE, KEYWORDS, RESULTS, WORDS, Stage

STAGES = (
    BLOCKS,
    WORDS,
    KEYWORDS,
    Stage("paper/4_similarity", ("keyword_pairs",)),
    Stage("paper/5_merge", ("keyword_tree",)),
    Stage(
        "paper/6_events",
        ("members", "keyword_lists", "usual_shares", "indexed_keywords", "usual_rates", "usual_habits"),
    ),
    *DESCRIBE,
    RESULTS,
)
