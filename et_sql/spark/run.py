"""Sets up a run of detection on Spark, and clears it away."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from et_sql.core.scratch import scratch_folder
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.spark.pipeline import SparkPipeline
from et_sql.spark.session import is_local, session_for
from et_sql.spark.source import parquet_source, read_posts

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@contextmanager
def spark_pipeline(
    store: Store, method: str, spark: "SparkSession | str", folder: str | PathLike[str] | None
) -> Iterator[SparkPipeline]:
    """A pipeline whose `posts` are on Spark."""
    source = parquet_source(store)
    master = spark if isinstance(spark, str) else spark.conf.get("spark.master") or ""
    if folder is None and not is_local(master):
        raise EtSqlError(
            "A cluster needs a folder for work tables that this machine and every worker have "
            "at the same path. Name it with --spark-folder."
        )
    if folder is not None and not Path(folder).is_dir():
        raise EtSqlError(f"There is no folder {folder}.")
    with (
        scratch_folder(None if folder is None else Path(folder)) as work_folder,
        session_for(spark) as session,
        SparkPipeline(store, session, work_folder.resolve(), method) as pipeline,
    ):
        if not is_local(master):
            pipeline.check_folder()
        read_posts(pipeline, source)
        yield pipeline
