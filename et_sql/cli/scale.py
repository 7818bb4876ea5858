"""The options that say where the steps that touch every post run."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from et_sql.cli.app import options_in
from et_sql.cli.inputs import Inputs
from et_sql.errors import EtSqlError

if TYPE_CHECKING:
    from et_sql.engine import Engine


_option = options_in("Spark")


@dataclass(frozen=True)
class Scale:
    engine: Annotated[Literal["duckdb", "spark"], _option("Where the per-post steps run.")] = "duckdb"
    master: Annotated[str | None, _option("Spark's master; this machine by default.", metavar="URL")] = None
    spark_folder: Annotated[
        Path | None, _option("A folder for work tables that the whole cluster shares.", metavar="FOLDER")
    ] = None

    @property
    def is_spark(self) -> bool:
        if self.engine != "spark" and (self.master or self.spark_folder):
            raise EtSqlError("--master and --spark-folder need --engine spark.")
        return self.engine == "spark"

    @contextmanager
    def reading(self, engine: "Engine", inputs: Inputs) -> Iterator[str]:
        """Spark's master, for a job that is to run on these inputs."""
        if inputs.table or inputs.sql or inputs.source:
            raise EtSqlError("Spark reads Parquet files and folders, and no --table, --sql or --source.")
        logging.getLogger().addHandler(logging.NullHandler())  # py4j logs a traceback at Ctrl-C
        with engine.store.writing():  # a run that fails leaves the last source and its results
            if inputs.files:
                engine.use_parquet(*inputs.files, **inputs.options())
            yield self.master or "local[*]"
