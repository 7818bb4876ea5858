"""The methods of `Engine` for this package."""

from os import PathLike
from pathlib import Path

from duckdb import DuckDBPyRelation

from et_sql.session import Session
from et_sql.warehouse import exporting
from et_sql.warehouse.exporting import FileFormat


class Warehouse(Session):
    """Keeps results current and exports them."""

    def export(
        self,
        path: str | PathLike[str],
        *tables: str,
        format: FileFormat | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """Write result tables into a folder, a file for each, and return the files.

        A `path` that ends in .parquet, .csv, .json or .jsonl is one file, for `events` or the table named.
        """
        self.store.require()
        written = exporting.export(self.store, Path(path).expanduser(), tables, format, overwrite)
        names, files, rows = zip(*written, strict=True)
        return self.runner.relation(
            "select unnest($names) as name, unnest($files) as file, unnest($rows) as rows",
            {"names": list(names), "files": list(map(str, files)), "rows": list(rows)},
        )
