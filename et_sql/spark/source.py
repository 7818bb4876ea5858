"""Makes `posts` on Spark from Parquet files, by the steps that load them into DuckDB."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, in_place
from et_sql.loading.in_place import LOADED_POSTS, TO_PARQUET, Source
from et_sql.loading.options import Reading
from et_sql.loading.parquet import alike, parquet_in
from et_sql.spark.pipeline import SparkPipeline, spark_pattern
from et_sql.store import Store

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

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
    store, records = work.store, source.records(work)
    # Spark reads no date whose order is in doubt, so none is looked for.
    reading = replace(Reading(**store.settings("source")["reading"]), date_order="dmy")
    cleaning.prepare(work, records, reading)
    _check_types(work.values["types"])
    work.use_files(_file_rows(work, source, work.values["rows"]))
    work.make("cleaned_posts")
    tally = cleaning.tally(work)
    rejects = cleaning.rejects(work, records) if tally.rejected else []
    if re.fullmatch(_PLAIN, work.values["types"].get("time", "")):
        for reject in rejects:
            if re.match(r"unreadable time: .*\d", reject.reason):  # DuckDB might have read it
                raise EtSqlError(f"{reject}. Spark reads fewer ways to write a time. {TO_PARQUET}")

    work.values.update(in_place=False, ids_missing=tally.without_id, ids_repeat=tally.ids_repeat)
    work.adopt("known_posts", f"from {store.table(LOADED_POSTS)}")
    work.remake("posts", "new_posts")
    work.drop("cleaned_posts")
    posts = work.runner.value(f"select count(*) from {work.parquet('posts')}")  # from the files' footers
    with store.writing():
        in_place.record_rejects(work, source, rejects, tally)
        work.runner.observer.note(f"Posts: {in_place.record_count(store, posts, tally)}.")


def _check_types(types: dict[str, str]) -> None:
    for role, allowed in _TYPES.items():
        if role in types and not re.fullmatch(allowed, types[role]):
            raise EtSqlError(
                f"Spark cannot take the {role} from a column of type {types[role]}. {TO_PARQUET}"
            )


def _file_rows(work: SparkPipeline, source: Source, reader: str) -> "DataFrame":
    """The files' rows, with the columns that DuckDB's `reader` gives."""
    from pyspark.sql import functions as f

    files = list(map(Path, source.files)) if source.files else parquet_in(work.runner, Path(source.name))
    if len(alike(work.runner, files)) > 1:
        raise EtSqlError(f"The files of {source.name} do not all have the same columns. {TO_PARQUET}")
    rows = work.spark.read.parquet(*map(spark_pattern, files))
    path = f.url_decode(f.replace(f.col("_metadata.file_path"), f.lit("+"), f.lit("%2B")))
    shape = work.runner.relation(f"from {reader}")
    columns = [
        _as_in_duckdb(rows[_quoted(name)], rows.schema[name].dataType, kind).alias(name)
        if name in rows.columns
        else f.url_decode(f.regexp_extract(path, rf"/\Q{name}\E=([^/]*)/", 1)).alias(
            name
        )  # in a folder's name
        for name, kind in zip(shape.columns, shape.types, strict=True)
    ]
    numbers = work.spark.sql(
        "select posexplode(from_json(:files, 'array<string>')) as (file_index, et_file)",
        {"files": json.dumps(list(map(str, files)))},
    )
    return rows.select(
        *columns,
        f.col("_metadata.row_index").alias("file_row_number"),
        f.regexp_replace(path, "^file:/+", "/").alias("et_file"),
    ).join(f.broadcast(numbers), "et_file", "left")


def _as_in_duckdb(column: "Column", spark_type: Any, duckdb_type: Any) -> "Column":
    """Spark gives a time in nanoseconds as a number."""
    from pyspark.sql import functions as f

    if duckdb_type.id == "struct":
        for name, inner in duckdb_type.children:
            if "TIMESTAMP" in str(inner):
                field = _as_in_duckdb(column[name], spark_type[name].dataType, inner)
                column = column.withField(_quoted(name), field)
    elif duckdb_type.id.startswith("timestamp") and spark_type.typeName() == "long":
        return f.timestamp_micros(f.call_function("div", column, f.lit(1000))).cast("timestamp_ntz")
    return column


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"
