"""Serves `posts` as a view of a table, a query or a Parquet folder, so that no copy is stored.

The table of loaded posts stays, as `loaded_posts`, and the view shows both.
"""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb

from et_sql.core.layout import LOADED_POSTS
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import quoted
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, sources, stale
from et_sql.loading.files import expand, holds_posts, visible
from et_sql.loading.options import Counts, Options, Reading
from et_sql.loading.parquet import Parquet, alike, parquet_in
from et_sql.loading.readers import is_parquet
from et_sql.loading.records import Records, Reject, Table
from et_sql.loading.sources import ITS_OWN, NO_ENCODING, check, given
from et_sql.loading.summary import Summary
from et_sql.loading.walk import naming

SOURCE_ID = 0
# What the step served_posts reads of the posts that are known already.
KNOWN = (LOADED_POSTS, "post_sources", "post_fingerprints", "withdrawn_posts")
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

    def stamp(self, store: Store) -> str:
        """A text that is another whenever the rows are, at little cost."""
        if self.rows:
            state = store.runner.rows(f"select count(*), sum(hash(cells)) from {self.rows} as cells")
        else:
            files = map(Path, self.files or parquet_in(store.runner, Path(self.name)))
            state = [(file, sources.stamp(file)) for file in files]
        return hashlib.sha256(repr(state).encode()).hexdigest()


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
    with naming(source.name):
        groups = alike(store.runner, files)
    if len(groups) > 1:
        raise EtSqlError(f"These Parquet files do not all have the same columns. {TO_PARQUET}")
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
    check(store, options)
    if options.get("encoding"):
        raise EtSqlError(NO_ENCODING)
    with store.writing():
        saved, remembered = _take_over(store, source, options)
        with naming(source.name):
            if saved and not stale.is_tracked(store):
                stale.sweep(store)  # so that the posts keep the ids that the earlier view gave them
            if not (source.rows or source.files):
                _note_unread(store, Path(source.name))
            stamp = source.stamp(store) if counted else None
            if stamp and stamp == saved.get("stamp") and remembered == saved["reading"]:
                return Counts(**saved["counts"])
            store.save_settings("source", {**vars(source), "reading": remembered, "posts": None})
            tally = _serve(store, source, Reading(**remembered), counted, is_new=not saved)
            return record_posts(store, tally, stamp=stamp) if counted else Counts()


def refresh(store: Store) -> Counts | None:
    """Look again at the source in place, if there is one. If it has not changed, that is all."""
    source = stored_source(store)
    return use(store, source, {}) if source else None


def leave(store: Store) -> None:
    """Make `posts` the table of loaded posts again, with those of the source that a file has too."""
    also_loaded = (
        f"select post_id from {store.table('post_sources')} where source_id <> {SOURCE_ID} "
        f"except select id from {store.table(LOADED_POSTS)}"
    )
    if store.runner.rows(f"{also_loaded} limit 1"):
        store.append(LOADED_POSTS, f"(from {store.table('posts')} where id in ({also_loaded}))")
    store.runner.rows(f"drop view {store.table('posts')}")
    store.runner.rows(f"alter table {store.table(LOADED_POSTS)} rename to posts")
    store.save_settings("source", {})


def record_posts(
    store: Store, tally: cleaning.Tally, *, rows: str | None = None, stamp: str | None = None
) -> Counts:
    """Note which of the source's posts are new, changed or gone. `rows` may stand for the view."""
    changes = stale.sweep(store, rows)
    posts = _count(store, "post_fingerprints") - _count(store, LOADED_POSTS)
    unchanged = Counts(0, tally.posts, tally.skipped, tally.rejected, tally.private)
    state = {"posts": posts, "stamp": stamp, "counts": vars(unchanged)}
    store.save_settings("source", store.settings("source") | state)
    added = min(changes.added, posts)
    known = max(tally.posts - added - changes.edited, 0)
    return replace(unchanged, added=added, known=known, deleted=changes.deleted, edited=changes.edited)


def record_rejects(work: Pipeline, source: Source, rejects: list[Reject], tally: cleaning.Tally) -> None:
    """These take the place of the source's earlier rejects."""
    work.runner.rows(f"delete from {work.store.table('rejects')} where {ITS_OWN}", vars(source))
    if rejects:
        if not (tally.posts or tally.private):
            raise EtSqlError(f"No post could be read. {rejects[0]}.")
        cleaning.store_rejects(work, rejects)
        work.runner.observer.note(f"Rejected {len(rejects):,}, such as {rejects[0]}.")


def _take_over(store: Store, source: Source, options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """What is saved of the source, if it gives the same posts as before, and the options that now apply."""
    earlier = stored_source(store)
    saved = store.settings("source") if earlier and earlier.place == source.place else {}
    remembered = given(saved.get("reading", {})) | given(options)
    if not saved:
        _make_room(store, earlier)
    elif Reading(**remembered).gives_same_posts(Reading(**saved["reading"])):
        return saved, remembered
    else:
        store.runner.observer.note("These options give other posts, so the earlier results are cleared.")
    stale.clear_results(store)
    store.runner.rows(f"delete from {store.table('post_sources')} where source_id = {SOURCE_ID}")
    return {}, remembered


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
    if _count(store, "edit_posts"):  # they know their posts by id, and another source may have the same ids
        raise EtSqlError(
            f"The schema {store.schema} has your corrections, which cannot go over to another source. "
            "Choose another schema with --schema, or first take each back with `edit --undo`."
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


def _serve(store: Store, source: Source, reading: Reading, counted: bool, *, is_new: bool) -> cleaning.Tally:
    """Make the view, and record the source's rejects as they now are."""
    values = {"in_place": True, "first_rows_only": not counted}
    with Pipeline(store, values, inputs={name: quoted(name) for name in KNOWN}) as work:
        _clean(work, source.records(work), reading)
        tally = cleaning.tally(work) if counted else cleaning.Tally()
        if is_new:
            (summary := Summary()).add([source.name], work.values["account"], tally)
            summary.tell(store.runner.observer)
        del work.inputs["cleaned_posts"]
        # Rows that come later may lack or repeat an id, whatever these do.
        work.values.update(ids_missing=True, ids_repeat="id" in work.values["types"])
        view = work.render("served_posts").sql
    store.replace_view("posts", view)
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
