"""The options that say where posts come from and how to read them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument

from et_sql.cli.app import options_in
from et_sql.errors import EtSqlError

if TYPE_CHECKING:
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
    date_order: Annotated[Literal["dmy", "mdy"] | None, _option("How to read dates such as 03/04/2021.")] = (
        None
    )
    input_zone: Annotated[
        str | None, _option("The zone of times that name none; UTC by default.", metavar="ZONE")
    ] = None
    encoding: Annotated[str | None, _option("The files' encoding, if not UTF-8.", metavar="NAME")] = None
    undated: Annotated[bool, _option("Accept files that have no time column.", "--undated")] = False

    def options(self, undated: bool = False) -> "Options":
        return {
            "text": self.text,
            "time": self.time,
            "id": self.id,
            "author": self.author,
            "date_order": self.date_order,
            "input_zone": self.input_zone,
            "encoding": self.encoding,
            "undated": self.undated or undated,
        }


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
        return bool(self.files) or (self.table, self.sql, self.source) != (None, None, None)

    def load_into(self, engine: "Engine", *, undated: bool = False) -> "Counts | None":
        """Load or use what was named, and note the counts. A job that needs no times is `undated`."""
        if not self.given:
            return None
        counts = self.read(engine, undated=undated)
        engine.observer.note(f"Posts: {counts}.")
        return counts

    def read(self, engine: "Engine", *, undated: bool = False, copy: bool = False) -> "Counts":
        """A Parquet folder stays where it lies, unless `copy` is set or the database has other posts."""
        files, options = self.files or [], self.options(undated)
        if not files:
            return engine.use(self.table, sql=self.sql, database=self.source, **options)
        if (self.table, self.sql, self.source) != (None, None, None):
            raise EtSqlError("Give files or a table (--table, --sql, --source), but not both at once.")
        if len(files) == 1 and not copy and engine.can_use(files[0]):
            return engine.use(folder=files[0], **options)
        return engine.load(*files, **options)
