"""Reads Parquet files, those with the same columns together."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from et_sql.core import templates
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import Runner, file_pattern, literal
from et_sql.loading.records import Reject, Table


class Parquet(Table):
    def __init__(self, work: Pipeline, files: dict[Path, str], folder: Path | None = None) -> None:
        """Given the files' `folder`, the SQL also reads those that are put there later."""
        paths = f"{literal(_folder_pattern(folder))}, union_by_name = true" if folder else _patterns(files)
        rows = f"read_parquet({paths}, hive_types_autocast = false)"
        line = f"file_index::bigint * {self.lines_a_file} + file_row_number + 1"
        super().__init__(work, next(iter(files.values())), rows, line)
        self.files = list(files.values())

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        places = (divmod(reject.line or 0, self.lines_a_file) for reject in rejects)
        return [
            Reject(self.files[file], row, reject.reason)
            for (file, row), reject in zip(places, rejects, strict=True)
        ]


def read_parquet(work: Pipeline, files: dict[Path, str]) -> Iterator[Parquet]:
    """`files` gives each path the name that the user knows it by."""
    if len(files) == 1:
        yield Parquet(work, files)
        return
    for group in alike(work.runner, files):
        yield Parquet(work, {path: files[path] for path in group})


def alike(runner: Runner, files: Iterable[Path]) -> list[list[Path]]:
    """The files, in groups that have the same columns."""
    rows = runner.rows(templates.render("loading/parquet_groups.sql", files=_patterns(files)))
    return [list(map(Path, json.loads(group))) for (group,) in rows]


def parquet_in(runner: Runner, folder: Path) -> list[Path]:
    """A folder's Parquet files, in the order in which DuckDB numbers them."""
    return [Path(file) for (file,) in runner.rows("from glob($files)", {"files": _folder_pattern(folder)})]


def _folder_pattern(folder: Path) -> str:
    return f"{file_pattern(folder)}/**/[!._]*.parquet"


def _patterns(files: Iterable[Path]) -> str:
    return f"[{', '.join(literal(file_pattern(path)) for path in files)}]"
