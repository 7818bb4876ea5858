"""Makes `posts` on Spark from Parquet files, by the steps that load them into DuckDB."""

import re
from dataclasses import replace
from pathlib import Path

from et_sql.core.layout import LOADED_POSTS
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, formats, in_place
from et_sql.loading.in_place import TO_PARQUET, Source
from et_sql.loading.options import Reading
from et_sql.loading.parquet import alike, parquet_in
from et_sql.spark.pipeline import SparkPipeline

# The types that Spark reads as DuckDB does.
_PLAIN = "VARCHAR|U?[A-Z]*INT(EGER)?"
_TYPES = {"text": "VARCHAR", "time": f"{_PLAIN}|TIMESTAMP.*|DATE", "id": _PLAIN, "author": _PLAIN}


def parquet_source(store: Store) -> Source:
    source = in_place.stored_source(store)
    if not source or source.rows or store.runner.rows(f"from {store.table(LOADED_POSTS)} limit 1"):
        raise EtSqlError(
            "Spark reads Parquet files where they lie, and this database has other posts. "
            f"Give it Parquet files and a new database. {TO_PARQUET}"
        )
    return source


def read_posts(work: SparkPipeline, source: Source) -> None:
    """Make `posts`, and record the source's count and rejects as `Engine.use` does."""
    from et_sql.spark.files import file_rows  # needs pyspark

    store, records = work.store, source.records(work)
    # Spark reads no date whose order is in doubt, so none is looked for.
    reading = replace(Reading(**store.settings("source")["reading"]), date_order="dmy")
    if known := formats.known_format(records, reading):
        raise EtSqlError(
            f"Spark reads plain tables, and these files are in the format {Path(known.path).stem}. "
            f"Name their columns with --text and --time. {TO_PARQUET}"
        )
    cleaning.prepare(work, records, reading, extra=False)
    _check_types(work.values["types"])
    files = list(map(Path, source.files)) if source.files else parquet_in(work.runner, Path(source.name))
    if len(alike(work.runner, files)) > 1:
        raise EtSqlError(f"The files of {source.name} do not all have the same columns. {TO_PARQUET}")
    work.use_files(file_rows(work.spark, files, work.runner.lazy_relation(f"from {work.values['rows']}")))
    work.make("cleaned_posts")
    tally = cleaning.tally(work)
    rejects = cleaning.rejects(work, records) if tally.rejected else []
    if re.fullmatch(_PLAIN, work.values["types"].get("time", "")):
        for reject in rejects:
            if re.match(r"unreadable time: .*\d", reject.reason):  # DuckDB might have read it
                raise EtSqlError(f"{reject}. Spark reads fewer ways to write a time. {TO_PARQUET}")

    if tally.ids_repeat and work.runner.count(store.table("post_fingerprints")):
        in_place.refresh(store)  # only DuckDB can tell from a fingerprint which post had a shared id
    suffixed = f"from {store.table('post_sources')} where given_id is not null"
    ids_repeat = tally.ids_repeat or work.runner.rows(f"{suffixed} limit 1")
    work.values.update(in_place=False, ids_missing=tally.without_id, ids_repeat=ids_repeat)
    work.adopt("post_sources", f"select post_id, given_id {suffixed}")
    for name in (LOADED_POSTS, "withdrawn_posts"):
        work.adopt(name, f"from {store.table(name)}")
    work.make("posts")
    work.drop("cleaned_posts")
    with store.writing():
        in_place.record_rejects(work, source, rejects, tally)
        counts = in_place.record_posts(store, tally, rows=work.rows_of("posts"))
        work.runner.observer.note(f"Posts: {counts}.")


def _check_types(types: dict[str, str]) -> None:
    for role, allowed in _TYPES.items():
        if role in types and not re.fullmatch(allowed, types[role]):
            raise EtSqlError(
                f"Spark cannot take the {role} from a column of type {types[role]}. {TO_PARQUET}"
            )
