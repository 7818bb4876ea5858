"""Reads the mood and the names of a pipeline's posts."""

from typing import get_args

from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.known import know_enrichment
from et_sql.enrichment.results import Kind, Mood, Name, Summary
from et_sql.errors import EtSqlError


def summarise(pipeline: Pipeline, names: int) -> Summary:
    """Leaves the work tables `known_sentiment`, `known_entities` and `top_names` for further steps."""
    know_enrichment(pipeline)
    pipeline.values["names"] = names
    found = [
        Name(kind, name, Mood(*mood), lat, lon) for kind, name, *mood, lat, lon in pipeline.rows("top_names")
    ]
    [mood] = pipeline.rows("overall_mood")
    return Summary(Mood(*mood), *([name for name in found if name.kind == kind] for kind in get_args(Kind)))


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not 0 <= count < 2**31:
            raise EtSqlError(f"The value of {name} must be from 0 to {2**31 - 1:,}, not {count}.")
