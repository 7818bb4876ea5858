"""Finds the persons, organizations, locations and dates that posts name."""

import math

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT
from et_sql.enrichment.entities.dates import DATE_VALUES

GAZETTEER = DATA_ROOT / "entities" / "gazetteer.parquet"
PLACES = DATA_ROOT / "entities" / "places.parquet"

BYTES_A_BATCH = 8_000_000  # enough to keep many threads busy
BATCHES_A_PART = 8

_VALUES = {
    **DATE_VALUES,
    "gazetteer": str(GAZETTEER),
    "places": str(PLACES),
    "storm_words": ["storm", "superstorm", "hurricane", "typhoon", "cyclone", "bagyong", "huracan"],
    "scheme_pattern": r"(?:[A-Z][a-z]+ ){2}(?:Act|Bill|Program|Programme|Plan|Scheme|Agreement|Treaty)\b",
    "handle_titles": "rep|senator|sen|governor|gov|mayor|president|speaker|leader|secretary|sec|dr|prof|sir",
}


def find_entities(pipeline: Pipeline, step: str = "post_entities", *others: str) -> None:
    """Make the pipeline's table `post_entities` from its `posts`, or stop at an earlier step.

    The `others` are made with it, so that a pipeline which can do so runs them side by side.
    """
    # Imported here, so that commands which tag nothing do not wait for NumPy.
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    from et_sql.enrichment.entities.tagger import tag

    pipeline.make("entity_texts")
    size = pipeline.runner.value(f"select sum(strlen(text)) from {pipeline.table('entity_texts')}") or 0
    batches = size // BYTES_A_BATCH + 1
    pipeline.values.update(_VALUES, batches=batches, parts=math.ceil(batches / BATCHES_A_PART))
    with (
        pipeline.runner.function("et_tag_names", tag, ["varchar[]", "bigint"], "varchar"),
        threadpool_limits(1, "blas"),  # the tagger has threads of its own
    ):
        pipeline.make(step, *others)
