"""Writes result tables as files. Each appears whole or not at all."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from et_sql import __version__
from et_sql.core import templates
from et_sql.core.drafts import drafts_of
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, check_choice
from et_sql.safe_text import FORMULA, UNSAFE

FileFormat = Literal["parquet", "csv", "json", "jsonl", "geojson"]

_JSON = "format json, timestampformat '%Y-%m-%dT%H:%M:%S.%fZ'"
_COPY_OPTIONS = {
    "parquet": "format parquet, compression zstd, kv_metadata {et_sql_version: $version}",
    "csv": "format csv, header",
    "json": f"{_JSON}, array",
    "jsonl": _JSON,
    "geojson": _JSON,
}
_OTHER_FORMATS = ("xlsx", "xls", "tsv", "txt", "xml", "html", "gz", "zip", "zst", "db", "duckdb", "sqlite")

RESULTS = (
    "events",
    "stories",
    "story_events",
    "event_places",
    "event_posts",
    "event_post_details",
    "event_keywords",
    "event_timeline",
    "merged_ids",
    "keyword_index",
    "duplicates",
    "post_sentiment",
    "post_entities",
    "alerts",
    "alert_posts",
    "alert_events",
)


def export(
    store: Store, path: Path, tables: Sequence[str], format: FileFormat | None, overwrite: bool
) -> list[tuple[str, Path, int]]:
    """Write the tables, and give the name, file and number of rows of each."""
    extension = path.suffix[1:].lower()
    one_file = extension in _COPY_OPTIONS and not path.is_dir()
    if format:
        check_choice("format", format, _COPY_OPTIONS)
    if one_file and format not in (None, extension):
        raise EtSqlError(f"The name {path.name} does not fit the format {format}.")
    if one_file and len(tables) > 1:
        raise EtSqlError("A file holds one table. Name a folder to export several.")
    if not one_file and path.exists() and not path.is_dir():
        raise EtSqlError(f"{path} is a file. Name a folder, or a file that ends in .parquet, .csv or .json.")
    if extension in _OTHER_FORMATS and not path.is_dir():
        raise EtSqlError(f"et-sql cannot write .{extension} files. Choose from {', '.join(_COPY_OPTIONS)}.")
    kind = extension if one_file else format or "parquet"
    names = _known(store, tables or (["events"] if one_file or kind == "geojson" else RESULTS))
    files = {name: path if one_file else path / f"{name}.{kind}" for name in names}
    for file in files.values():
        _check_target(store, file, overwrite)

    try:
        (path.parent if one_file else path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EtSqlError(f"Cannot write to {path}: {error.strerror}.") from error
    with drafts_of(*files.values()) as drafts, store.runner.transaction():
        return [
            (name, files[name], _write(store, name, draft, kind))
            for name, draft in zip(files, drafts, strict=True)
        ]


def _known(store: Store, tables: Sequence[str]) -> list[str]:
    ours = sorted(name for name, is_ours in store.objects().items() if is_ours)
    names = list(dict.fromkeys(table.lower() for table in tables))
    for name in names:
        if name not in ours:
            raise EtSqlError(f"There is no result table {name}. Choose from {', '.join(ours)}.")
    return names


def _check_target(store: Store, file: Path, overwrite: bool) -> None:
    source = store.settings("source")
    for place in (source["files"] or [source["name"]]) if source and not source["rows"] else []:
        if file.resolve().is_relative_to(place):
            raise EtSqlError(f"The posts are read from {place}. Export to a folder outside it.")
    if not file.exists():
        return
    databases = store.runner.rows("select path from duckdb_databases() where path is not null")
    if any(Path(database).exists() and file.samefile(database) for (database,) in databases):
        raise EtSqlError(f"{file} is the database. Export to another file.")
    if not file.is_file():
        raise EtSqlError(f"{file} is not an ordinary file. Export to another place.")
    if not overwrite:
        raise EtSqlError(f"{file} exists already. Add --overwrite to replace it.")


def _write(store: Store, name: str, file: Path, kind: str) -> int:
    table = _standing(store, name)
    rows = f"from {table}"
    if kind == "csv":
        shape = store.runner.lazy_relation(rows)
        columns = zip(shape.columns, (column.id for column in shape.types), strict=True)
        rows = templates.render("store/queries/spreadsheet_rows.sql", table=table, columns=columns)
    elif kind == "geojson":
        located, points = _located(store, name, table)
        rows = templates.render("store/queries/geojson_features.sql", located=located)
    version = store.version_of("detect") if store.settings("detect") else __version__
    values = {"file": str(file), "unsafe": UNSAFE, "formula": FORMULA, "version": version}
    sql = f"copy (\n{rows}\n) to $file ({_COPY_OPTIONS[kind]})"
    written = int(store.runner.value(sql, values, step=f"export {name}"))
    return points if kind == "geojson" else written


def _standing(store: Store, name: str) -> str:
    """A subquery of the table's rows, without those of withdrawn events."""
    columns = store.runner.lazy_relation(f"from {store.table(name)}").columns
    id = next((id for id in ("event_id", "story_id") if id in columns), None)
    return (
        f"(\n{templates.render('store/queries/exported_rows.sql', stored=store.table, name=name, id=id)}\n)"
    )


def _located(store: Store, name: str, table: str) -> tuple[str, int]:
    """A subquery of the table's rows that have a position, and their number."""
    is_placed = name in ("events", "stories")
    if not (is_placed or {"lat", "lon"} <= {*store.runner.lazy_relation(f"from {table}").columns}):
        raise EtSqlError(f"{name} has no positions for GeoJSON. Try events, stories, posts or post_entities.")
    if is_placed and not store.runner.rows(f"from {store.table('post_sentiment')} limit 1"):
        raise EtSqlError(f"The places of {name} are not known yet. Run `enrich` first.")
    rows = templates.render("store/queries/located_rows.sql", stored=store.table, name=name, table=table)
    located = f"(\n{rows}\n)"
    points, total = store.runner.count(located), store.runner.count(table)
    if points < total:
        store.runner.observer.note(f"Left out {total - points:,} rows of {name} that have no clear position.")
    return located, points
