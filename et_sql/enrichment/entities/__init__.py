"""Finds the persons, organizations, locations and dates that posts name."""

import json

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT
from et_sql.enrichment.entities.dates import DATE_VALUES

GAZETTEER = DATA_ROOT / "entities" / "gazetteer.parquet"


def find_entities(pipeline: Pipeline, step: str = "post_entities") -> None:
    """Make the pipeline's table `post_entities` from its `posts`."""
    # Imported here, so that commands which tag nothing do not wait for NumPy.
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    from et_sql.enrichment.entities.tagger import shipped_tagger

    def tag_names(texts: list[str]) -> str:
        """A JSON list of rows, which DuckDB reads faster than Python objects."""
        return json.dumps(shipped_tagger().names(texts))

    pipeline.values.update(DATE_VALUES, gazetteer=str(GAZETTEER))
    with (
        pipeline.runner.function("et_tag_names", tag_names, ["varchar[]"], "varchar"),
        threadpool_limits(1, "blas"),  # on matrices this small, threads only wait for each other
    ):
        pipeline.make(step)
