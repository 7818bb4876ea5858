"""Puts results beside the rows of a user's data frame."""

from duckdb import DuckDBPyRelation

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, columns, frames
from et_sql.loading.options import Options, Reading
from et_sql.loading.records import Field, Table
from et_sql.loading.sources import Sources, check, given


def annotate(store: Store, frame: frames.Frame, options: Options) -> DuckDBPyRelation:
    """Rows are matched as `load` would match them or, if they cannot be read as posts, by their ids alone."""
    check(store, options)
    reading = Reading(**Sources(store, {}).options_of(frames.NAME) | given(options))
    with Pipeline(store) as work, frames.read_frame(work, frame) as records:
        try:
            cleaning.prepare(work, records, reading, extra=False)
        except EtSqlError:
            if not _take_ids(work, records, Reading(**options)):
                raise
        return store.runner.relation(work.render("annotated_rows").sql, work.values)


def _take_ids(work: Pipeline, records: Table, reading: Reading) -> bool:
    if not (names := columns.candidates("id", records.samples, reading)):
        return False
    rows = records.read(work, [Field(next(iter(names)))], [])
    ids = f"(select line, field_0 as id from {rows})"
    types = {name: kind for name, kind, *_ in work.runner.rows(f"describe from {ids}")}
    work.inputs["mapped_posts"] = ids
    work.values.update(types=types, ids_only=True)
    return True
