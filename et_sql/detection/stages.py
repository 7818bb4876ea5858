"""A method is a tuple of stages, each a folder of `sql/detect/`. Both methods have these."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from et_sql.core.pipeline import Pipeline
from et_sql.core.steps import Step
from et_sql.core.templates import DATA_ROOT
from et_sql.detection import sentences, tokens, tuning
from et_sql.errors import EtSqlError
from et_sql.settings import Settings
from et_sql.times import seconds_in


@dataclass(frozen=True)
class Stage:
    folder: str
    makes: tuple[str, ...] = ()  # the tables that later stages read
    chooses: tuple[str, ...] = ()  # tables of one row, whose columns later steps read as `$name`


BLOCKS = Stage("1_blocks", chooses=("calendar", "file_shape"), makes=("running_minutes", "day_checksums"))
WORDS = Stage("2_words", chooses=("stop_words",), makes=("post_words", "block_sizes"))
KEYWORDS = Stage("3_keywords", chooses=("gamma_choice",), makes=("increase_lists",))

DESCRIBE = (
    Stage("describe/1_times", ("onsets", "event_slots", "event_authors")),
    Stage("describe/2_samples", ("group_words", "group_pairs", "typical_texts")),
    Stage("describe/3_titles", ("headlines", "short_titles")),
)

EVENT_TABLES = ("event_posts", "event_keywords", "event_timeline", "event_examples")
BASIS_TABLES = ("analysed_days", "analysis_basis", "usual_rates", "usual_habits")  # for later updates
WHOLE_TABLES = ("events", "stories", "blocks", "keyword_index", "merges", *BASIS_TABLES)
RESULTS = Stage("describe/5_results", (*WHOLE_TABLES, *EVENT_TABLES))

# The default method reads keywords only at its end. They are counted while grouping would leave cores idle.
_AFTER = {"keyword_counts": "group_terms_1", "keyword_histories": "refilled_posts_1"}


def values_of(settings: Settings) -> dict[str, Any]:
    """What the steps read besides tables and choices."""
    alpha, beta = settings.blend
    return {
        **asdict(settings),
        **tokens.PATTERNS,
        **sentences.PATTERNS,
        "tuning": tuning.TUNING,
        "languages": list(settings.languages or ()),
        "language_words": str(DATA_ROOT / "language" / "words.parquet"),
        "ignored_words": tokens.ignored_words(settings.stop_words),
        "given_seconds": settings.block and seconds_in(settings.block),
        "alpha": alpha,
        "beta": beta,
        "lowest_cut": min(settings.threshold, beta),
        "is_update": False,
        "windowed": False,
    }


def steps_of(pipeline: Pipeline, stages: Sequence[Stage]) -> list[Step]:
    """Every step that the stages still need, in the order in which it runs."""
    return pipeline.plan(*_tables_of(stages))


def walk(pipeline: Pipeline, stages: Sequence[Stage], *, keep: Collection[str] = ()) -> Pipeline:
    """Run the stages. Returns the pipeline with their choices among its values, and the last one's tables."""
    choices = {name for stage in stages for name in stage.chooses}
    walked = pipeline.given({})

    def take_choice(name: str) -> None:
        if name in choices:
            row = walked.runner.relation(f"from {walked.table(name)}")
            walked.values.update(zip(row.columns, row.fetchall()[0], strict=True))
        if name == "calendar" and not walked.values["all_posts"]:
            raise EtSqlError("There are no posts with times to find events in. Load some first.")

    walked.make(*_tables_of(stages), keep={*keep, *stages[-1].makes}, then=take_choice, after=_AFTER)
    return walked


def _tables_of(stages: Sequence[Stage]) -> list[str]:
    return [name for stage in stages for name in (*stage.chooses, *stage.makes)]
