"""Reads Parquet files on Spark with the columns that DuckDB's `read_parquet` gives them."""

import json
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation
from pyspark.sql import Column, DataFrame, SparkSession, functions

from et_sql.spark.pipeline import spark_pattern

_PATH = "regexp_replace(url_decode(replace(_metadata.file_path, '+', '%2B')), '^file:/+', '/')"
_NUMBERED = "select posexplode(from_json(:files, 'array<string>')) as (file_index, et_file)"


def file_rows(spark: SparkSession, files: list[Path], shape: DuckDBPyRelation) -> DataFrame:
    """`shape` is DuckDB's reading of the same files, of which only the names and types are used."""
    rows = spark.read.parquet(*map(spark_pattern, files))
    path = functions.expr(_PATH)
    columns = [
        (
            _as_in_duckdb(rows[_quoted(name)], rows.schema[name].dataType, kind)
            if name in rows.columns
            else _from_folder_name(path, name)
        ).alias(name)
        for name, kind in zip(shape.columns, shape.types, strict=True)
    ]
    place = functions.col("_metadata.row_index").alias("file_row_number")
    numbers = spark.sql(_NUMBERED, {"files": json.dumps(list(map(str, files)))})
    rows = rows.select(*columns, place, path.alias("et_file"))
    return rows.join(functions.broadcast(numbers), "et_file", "left")


def _from_folder_name(path: Column, name: str) -> Column:
    """As in lang=en."""
    value = functions.regexp_extract(path, rf"/\Q{name}\E=([^/]*)/", 1)
    return functions.when(value != "__HIVE_DEFAULT_PARTITION__", functions.try_url_decode(value))


def _as_in_duckdb(column: Column, spark_type: Any, duckdb_type: Any) -> Column:
    """Spark gives a time in nanoseconds as a number."""
    if duckdb_type.id == "struct":
        for name, inner in duckdb_type.children:
            if "TIMESTAMP" in str(inner):
                field = _as_in_duckdb(column[name], spark_type[name].dataType, inner)
                column = column.withField(_quoted(name), field)
    elif duckdb_type.id.startswith("timestamp") and spark_type.typeName() == "long":
        microseconds = functions.call_function("div", column, functions.lit(1000))
        return functions.timestamp_micros(microseconds).cast("timestamp_ntz")
    return column


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"
