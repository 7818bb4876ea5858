"""The options that say where posts come from and how to read them."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

from typer import Argument

from et_sql.cli.app import options_in

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from et_sql.engine import Engine
    from et_sql.loading.options import Counts, Options


_option = options_in("Input")


@dataclass(frozen=True, kw_only=True)
class Columns:
    """How to read what a source does not say itself."""

    text: Annotated[str | None, _option("The text's column, by name or number.", metavar="COLUMN")] = None
    time: Annotated[str | None, _option("The time's column.", "--time", metavar="COLUMN")] = None
    id: Annotated[str | None, _option("The id's column.", metavar="COLUMN")] = None
    author: Annotated[str | None, _option("The author's column.", metavar="COLUMN")] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, _option("How to read dates such as 03/04/2021.")
    ] = None
    time_format: Annotated[
        str | None, _option("How times are written, as in '%d.%m.%Y %H:%M'.", metavar="FORM")
    ] = None
    input_zone: Annotated[
        str | None, _option("The zone of times that name none; UTC by default.", metavar="ZONE")
    ] = None
    encoding: Annotated[str | None, _option("The files' encoding, if not UTF-8.", metavar="NAME")] = None
    undated: Annotated[bool, _option("Accept files that have no time column.", "--undated")] = False
    include_private: Annotated[
        bool, _option("Also take posts that their platform marks as private.", "--include-private")
    ] = False

    def options(self, undated: bool = False) -> "Options":
        options = {field.name: getattr(self, field.name) for field in fields(Columns)}
        return cast("Options", options | {"undated": self.undated or undated})


@dataclass(frozen=True)
class Inputs(Columns):
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="Files, folders or globs of posts; - is standard input."),
    ] = None
    table: Annotated[str | None, _option("Analyse this table where it lies.", metavar="NAME")] = None
    sql: Annotated[str | None, _option("Analyse this query's rows, with no copy.", metavar="SELECT")] = None
    source: Annotated[
        str | None, _option("The database of --table or --sql, if not --db. It is only read.", metavar="FILE")
    ] = None

    @property
    def given(self) -> bool:
        """Whether any input was named."""
        return bool(self.files) or self._is_table

    @property
    def _is_table(self) -> bool:
        return (self.table, self.sql, self.source) != (None, None, None)

    def load_into(self, engine: "Engine", *, undated: bool = False) -> "Counts | None":
        """Load or use what was named, and note the counts. A job that needs no times is `undated`."""
        if counts := self.read(engine, undated=undated):
            engine.observer.note(f"Posts: {counts}.")
        return counts

    def read(self, engine: "Engine", *, undated: bool = False, copy: bool = False) -> "Counts | None":
        from et_sql.loading.api import check_inputs

        check_inputs(bool(self.files), self._is_table, self.options())
        options = self.options(undated)
        if self._is_table:
            return engine.use(self.table, sql=self.sql, source=self.source, **options)
        if not copy and (folder := self._folder(engine)):
            return engine.use(folder=folder, **options)
        return engine.load(*self.files, **options) if self.files else None

    def update(self, engine: "Engine") -> "DuckDBPyRelation":
        if folder := self._folder(engine):
            return engine.update(folder=folder, **self.options())
        return engine.update(
            *self.files or (), table=self.table, sql=self.sql, source=self.source, **self.options()
        )

    def _folder(self, engine: "Engine") -> Path | None:
        """A Parquet folder stays where it lies, if it is all of the input and of the posts."""
        from et_sql.loading.in_place import suits

        if self._is_table or not self.files or len(self.files) > 1:
            return None
        folder = Path(self.files[0]).resolve()
        return folder if suits(engine.store, folder) else None
