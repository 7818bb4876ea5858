"""Serves `posts` as a view of a table, a query or a Parquet folder, so that no copy is stored.

The table of loaded posts stays, as `loaded_posts`, and the view shows both.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb

from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import quoted
from et_sql.core.store import Store
from et_sql.errors import EtSqlError, first_line
from et_sql.loading import cleaning
from et_sql.loading.files import expand, holds_posts, visible
from et_sql.loading.options import Counts, Options, Reading
from et_sql.loading.parquet import Parquet, alike, parquet_in
from et_sql.loading.readers import is_parquet
from et_sql.loading.records import Records, Reject, Table

LOADED_POSTS = "loaded_posts"
TO_PARQUET = "For a file that Spark can read, `load` the posts and then run `export posts.parquet posts`."


@dataclass(frozen=True)
class Source:
    name: str  # as the user knows it; a folder's full path
    rows: str | None = None  # the SQL to select from, unless it is a folder
    database: str | None = None  # the file that holds it, unless that also holds the results
    catalog: str | None = None  # that file's name in SQL
    files: list[str] | None = None  # Parquet files that are named one by one

    @property
    def place(self) -> tuple[object, str | None]:
        return self.rows or self.files or self.name, self.database

    def records(self, work: Pipeline, *, numbered: bool = False) -> Records:
        if self.rows:  # numbering a table's rows would have them read on one thread
            return Table(work, self.name, self.rows, "row_number() over ()" if numbered else "0")
        if self.files:
            return Parquet(work, {Path(file): file for file in self.files})
        if files := parquet_in(work.runner, Path(self.name)):
            return Parquet(work, {file: str(file) for file in files}, Path(self.name))
        raise EtSqlError("It is not a folder with Parquet files.")


def stored_source(store: Store) -> Source | None:
    saved = store.settings("source") if store.exists() else {}
    return Source(*(saved[field.name] for field in fields(Source))) if saved else None


def parquet_source(store: Store, named: Sequence[str | PathLike[str]]) -> Source:
    """One folder, whose later files count too, or else just the files that are named."""
    files = sorted({file.resolve() for file in expand(named, store.runner.observer)})
    if not files:
        raise EtSqlError("Name at least one Parquet file or folder.")
    if other := next((file for file in files if not is_parquet(file)), None):
        raise EtSqlError(f"{other.name} is not a Parquet file. {TO_PARQUET}")
    folder = Path(named[0]).resolve()
    if len(named) == 1 and folder.is_dir() and sorted(parquet_in(store.runner, folder)) == files:
        source = Source(str(folder))
    else:
        source = Source(os.path.commonpath(files), files=list(map(str, files)))
    try:
        if len(alike(store.runner, files)) > 1:
            raise EtSqlError(f"These Parquet files do not all have the same columns. {TO_PARQUET}")
    except duckdb.Error as error:
        raise EtSqlError(f"Cannot read {source.name}. {first_line(error)}") from error
    return source


def suits(store: Store, folder: Path) -> bool:
    if not folder.is_dir():
        return False
    if source := stored_source(store):
        return source.place == Source(str(folder)).place
    if store.exists() and _count(store, "posts"):
        return False
    files = parquet_in(store.runner, folder)
    if not files or set(files) != _post_files(folder):
        return False
    try:
        return len(alike(store.runner, files)) == 1
    except duckdb.Error:  # loading names the damaged file
        return False


def use(store: Store, source: Source, options: Options, *, counted: bool = True) -> Counts:
    """Unless it is `counted`, the source is not read through, and its rejects are not looked for."""
    earlier, saved = stored_source(store), store.settings("source")
    if not (earlier and earlier.place == source.place):
        _make_room(store, earlier)
        saved = {}
    given: dict[str, Any] = {name: value for name, value in options.items() if value not in (None, False)}
    reading = Reading(**{**saved.get("reading", {}), **given})
    if not saved or not reading.gives_same_posts(Reading(**saved["reading"])):
        if saved:
            store.runner.observer.note("These options give other posts, so the earlier results are cleared.")
        store.clear_results(keep=["posts", "rejects"])
        saved = {}
    try:
        tally = _serve(store, source, reading, counted)
        posts = _count(store, "posts") - _count(store, LOADED_POSTS) if counted else saved.get("posts", 0)
    except (EtSqlError, duckdb.ProgrammingError, duckdb.DataError, duckdb.IOException) as error:
        raise EtSqlError(f"Cannot read {source.name}. {first_line(error)}") from error
    if not (source.rows or source.files):
        _note_unread(store, Path(source.name))
    store.save_settings("source", {**vars(source), "reading": vars(reading), "posts": saved.get("posts", 0)})
    return record_count(store, posts, tally)


def record_count(store: Store, posts: int, tally: cleaning.Tally) -> Counts:
    saved = store.settings("source")
    store.save_settings("source", saved | {"posts": posts})
    added = max(posts - saved["posts"], 0)
    return Counts(added, tally.posts - added, tally.skipped, tally.rejected)


def record_rejects(work: Pipeline, source: Source, rejects: list[Reject], tally: cleaning.Tally) -> None:
    """These take the place of the source's earlier rejects."""
    its_own = "source = $name or starts_with(source, $name || '/')"
    work.runner.rows(f"delete from {work.store.table('rejects')} where {its_own}", vars(source))
    if rejects:
        if not tally.posts:
            raise EtSqlError(f"No post could be read. {rejects[0]}.")
        cleaning.store_rejects(work, rejects)
        work.runner.observer.note(f"Rejected {len(rejects):,}, such as {rejects[0]}.")


def _post_files(folder: Path) -> set[Path]:
    return {folder / file for file in visible(folder) if holds_posts(file)}


def _note_unread(store: Store, folder: Path) -> None:
    if unread := _post_files(folder) - set(parquet_in(store.runner, folder)):
        store.runner.observer.note(
            f"In place, only .parquet files are read. Passed over {len(unread):,} of the files in {folder}, "
            f"such as {min(unread).relative_to(folder)}; `load` adds them."
        )


def _make_room(store: Store, earlier: Source | None) -> None:
    if _count(store, LOADED_POSTS if earlier else "posts"):
        raise EtSqlError(
            f"The schema {store.schema} has loaded posts, which would be mixed with these. "
            "Choose another schema with --schema."
        )
    if earlier:
        store.runner.observer.note(f"This source replaces the last one ({earlier.name}) and its results.")
        store.runner.rows(f"delete from {store.table('rejects')}")
    elif LOADED_POSTS in store.objects():
        raise EtSqlError(
            f"The schema {store.schema} has a {LOADED_POSTS} of yours. Choose another with --schema."
        )
    else:
        store.runner.rows(f"alter table {store.table('posts')} rename to {LOADED_POSTS}")


def _serve(store: Store, source: Source, reading: Reading, counted: bool) -> cleaning.Tally:
    """Make the view, and record the source's rejects as they now are."""
    values = {"in_place": True, "first_rows_only": not counted}
    with Pipeline(store, values, inputs={"known_posts": quoted(LOADED_POSTS)}) as work:
        _clean(work, source.records(work), reading)
        tally = cleaning.tally(work) if counted else cleaning.Tally(0, 0, 0, 0, False)
        del work.inputs["cleaned_posts"]
        # Rows that come later may lack or repeat an id, whatever these do.
        work.values.update(ids_missing=True, ids_repeat="id" in work.values["types"])
        view = work.render("served_posts").sql
    statements = [f"create or replace view {store.table('posts')} as\n{view}"]
    store.runner.rows("\n;\n".join([*statements, *store.comments("view", "posts", view)]))
    with Pipeline(store) as work:
        rejects = []
        if tally.rejected:
            records = source.records(work, numbered=True)
            _clean(work, records, reading)
            rejects = cleaning.rejects(work, records)
        record_rejects(work, source, rejects, tally)
    return tally


def _clean(work: Pipeline, records: Records, reading: Reading) -> None:
    cleaning.prepare(work, records, reading)
    work.inputs["cleaned_posts"] = work.subquery("cleaned_posts")


def _count(store: Store, table: str) -> int:
    return store.runner.count(store.table(table))
