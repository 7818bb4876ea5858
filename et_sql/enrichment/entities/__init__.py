"""Finds the persons, organizations, locations and dates that posts name."""

import json
from contextlib import suppress
from typing import Any

import duckdb
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from et_sql.enrichment.entities.dates import DATE_VALUES
from et_sql.enrichment.entities.tagger import shipped_tagger
from et_sql.pipeline import Pipeline
from et_sql.templates import DATA_ROOT

GAZETTEER = DATA_ROOT / "entities" / "gazetteer.parquet"

_TAGGED_NAME = {
    "text_id": "bigint",
    "start_char": "integer",
    "end_char": "integer",
    "kind": "varchar",
    "spelling": "varchar",
}


def find_entities(pipeline: Pipeline) -> None:
    """Make the pipeline's table `post_entities` from its `posts`."""
    connection = pipeline.runner.connection
    pipeline.values.update(
        DATE_VALUES, gazetteer=str(GAZETTEER), tagged_name_shape=json.dumps([_TAGGED_NAME])
    )
    batch = "struct(text varchar, text_id bigint)[]"
    connection.create_function("et_tag_names", _tag_names, [batch], "varchar", side_effects=True)
    try:
        with threadpool_limits(1, "blas"):  # on matrices this small, threads only wait for each other
            pipeline.make("post_entities")
    finally:
        with suppress(duckdb.Error):  # in an aborted transaction
            connection.remove_function("et_tag_names")


def _tag_names(batch: list[dict[str, Any]]) -> str:
    """As JSON, which DuckDB reads faster than Python objects."""
    names = shipped_tagger().names([member["text"] for member in batch])
    rows = ((batch[position]["text_id"], *name) for position, *name in names)
    return json.dumps([dict(zip(_TAGGED_NAME, row, strict=True)) for row in rows])
