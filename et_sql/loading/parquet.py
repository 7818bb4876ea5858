"""Reads Parquet files, those with the same columns together."""

import json
from collections.abc import Iterator
from pathlib import Path

from et_sql import templates
from et_sql.loading.records import Reject, Table, file_pattern
from et_sql.pipeline import Pipeline
from et_sql.runner import literal

_ROWS_A_FILE = 2**40  # `line` holds the file's number above the row's


class Parquet(Table):
    def __init__(self, work: Pipeline, files: dict[Path, str]) -> None:
        self._names = list(files.values())
        rows = f"read_parquet({_patterns(files)}, hive_types_autocast = false)"
        line = f"file_index::bigint * {_ROWS_A_FILE} + file_row_number + 1"
        super().__init__(work, self._names[0], rows, line)

    def locate(self, rejects: list[Reject]) -> list[Reject]:
        places = (divmod(reject.line or 0, _ROWS_A_FILE) for reject in rejects)
        return [
            Reject(self._names[file], row, reject.reason)
            for (file, row), reject in zip(places, rejects, strict=True)
        ]


def read_parquet(work: Pipeline, files: dict[Path, str]) -> Iterator[Parquet]:
    """`files` gives each path the name that the user knows it by."""
    if len(files) == 1:
        yield Parquet(work, files)
        return
    for (group,) in work.runner.rows(templates.render("loading/parquet_groups.sql", files=_patterns(files))):
        yield Parquet(work, {Path(path): files[Path(path)] for path in json.loads(group)})


def _patterns(files: dict[Path, str]) -> str:
    return f"[{', '.join(literal(file_pattern(path)) for path in files)}]"
