"""A pipeline that runs a step on Spark if it reads a large table, and in DuckDB otherwise.

Tables cross as Parquet in a folder that both can reach, and only the small ones do.
"""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import file_pattern, literal, quoted
from et_sql.core.steps import Step
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.spark.translation import FILE_ROWS, Columns, translate

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

# A table is large if it has rows for posts, unless they are a bounded sample, or for every word or bigram.
_POST_COLUMNS = {"post", "post_id", "text"}
_SAMPLES = {"describing_posts", "typical_texts"}
_VOCABULARIES = {
    "keyword_counts",
    "co_occurrences",
    "word_days",
    "word_terms",
    "terms",
    "term_days",
    "term_totals",
    "expected_uses",
    "lifted_days",
    "common_words",
    "term_spells",
    "flares",
    "signatures",
    "weekly_habits",
    "burst_words",
}


class SparkPipeline(Pipeline):
    def __init__(self, store: Store, spark: "SparkSession", folder: Path, variant: str) -> None:
        super().__init__(store, variant=variant)
        del self.inputs["posts"]  # see source.py
        self.spark = spark
        self.large: set[str] = set()
        self._folders = (folder / str(number) for number in count())
        self._files: dict[str, Path] = {}
        self._columns: dict[str, Columns] = {}  # of Spark's views, by their names

    def check_folder(self) -> None:
        """A worker that had a folder of its own at that path would lose rows without an error."""
        self._files["trial"] = files = next(self._folders)
        tasks = 2 * self.spark.sparkContext.defaultParallelism
        self.spark.range(tasks, numPartitions=tasks).write.parquet(f"file:{files}")
        if len(list(files.glob("*.parquet"))) < tasks:
            raise EtSqlError(f"Spark's workers do not all share the folder {files.parent.parent}.")
        self.drop("trial")

    def use_files(self, rows: "DataFrame") -> None:
        """Let `rows` stand for the Parquet files that the input mapped_posts reads."""
        self._show(FILE_ROWS, rows)
        self.large.add("mapped_posts")

    def adopt(self, name: str, sql: str) -> None:
        """Make a small table from a query of DuckDB's."""
        self.run(Step(name, sql, ()))

    def frame(self, name: str) -> "DataFrame":
        """A large table, for work that SQL cannot do."""
        return self.spark.table(self._prefix + name)

    def keep(self, name: str, rows: "DataFrame") -> None:
        """Make a large table of that work's result."""
        self._made.add(name)
        files = next(self._folders)
        with self.runner.observed(name, "", {}):
            rows.write.parquet(f"file:{files}")
        self._open(name, files, rows)
        self.large.add(name)

    def rows_of(self, name: str) -> str:
        return self._parquet(name) if name in self.large else self.table(name)

    def render(self, name: str, **context: Any) -> Step:
        """Here `posts` is a step too: the one that shows the posts of a source in place."""
        return replace(super().render("served_posts" if name == "posts" else name, **context), name=name)

    def drop(self, *names: str) -> None:
        super().drop(*names)
        self.large.difference_update(names)
        for name in names:
            if files := self._files.pop(name, None):
                shutil.rmtree(files, ignore_errors=True)

    def run(self, step: Step) -> None:
        if self.large.isdisjoint(step.needs):
            super().run(step)
            return
        for need in set(step.needs) - self._files.keys() - self.inputs.keys():
            self._send(need)
        sql, values = translate(self.render(step.name, on_spark=True).sql, self.values, self._columns)
        self._made.add(step.name)
        files = next(self._folders)
        with self.runner.observed(step.name, sql, values):
            rows = self.spark.sql(sql, values)
            rows.write.parquet(f"file:{files}")
        self._open(step.name, files, rows)
        if step.name in _VOCABULARIES or (_POST_COLUMNS & set(rows.columns) and step.name not in _SAMPLES):
            self.large.add(step.name)
        else:
            self.runner.rows(f"create temp table {self.table(step.name)} as from {self._parquet(step.name)}")

    def _parquet(self, name: str) -> str:
        """DuckDB's SQL for the files of a table that Spark has made."""
        files = literal(f"{file_pattern(self._files[name])}/*.parquet")
        return f"read_parquet({files}, hive_partitioning = false)"

    def _send(self, name: str) -> None:
        # Parquet would hold a sum of integers as a double.
        columns = ", ".join(
            f"{quoted(column)}{'::bigint' if kind == 'HUGEINT' else ''} as {quoted(column)}"
            for column, kind, *_ in self.runner.rows(f"describe {self.table(name)}")
        )
        files = next(self._folders)
        files.mkdir()
        file = literal(str(files / "rows.parquet"))
        self.runner.rows(f"copy (select {columns} from {self.table(name)}) to {file}")
        self._open(name, files)

    def _open(self, name: str, files: Path, like: "DataFrame | None" = None) -> None:
        self._files[name] = files
        reader = self.spark.read.schema(like.schema) if like is not None else self.spark.read
        self._show(self._prefix + name, reader.parquet(spark_pattern(files)))

    def _show(self, view: str, rows: "DataFrame") -> None:
        rows.createOrReplaceTempView(view)
        self._columns[view] = dict(rows.dtypes)


def spark_pattern(path: Path) -> str:
    """A path that Spark will not take for a glob, nor look for on its default file system."""
    return "file:" + "".join(f"\\{char}" if char in "*?[]{}\\" else char for char in str(path))
