"""Takes a source out again, with its posts and all that came of them."""

import json
from os import PathLike, fspath
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import in_place, stale
from et_sql.loading.options import Counts
from et_sql.loading.sources import ITS_OWN

Named = str | int | PathLike[str]

_NAMED_IN = {"rejects": ITS_OWN, "watched_files": "path = $name", "fetches": "server = $name"}


def unload(store: Store, named: list[Named]) -> Counts:
    """Sources are named by their path, a folder above them, their name or their number."""
    if not in_place.stored_source(store):
        stale.notice_hand_edits(store)
    known = dict(store.read("source_list").project("source_id, name").fetchall())
    chosen = {id: known[id] for one in named for id in _find(one, known)}
    if in_place.SOURCE_ID in chosen:
        in_place.leave(store)
    with Pipeline(store, {"source_ids": json.dumps(list(chosen))}) as work:
        work.make("unloaded_rows")
        release(store, work.table("unloaded_rows"))
        for table in ("withdrawn_posts", "sources"):
            is_chosen = "source_id in (select unnest($source_ids::integer[]))"
            work.runner.rows(f"delete from {store.table(table)} where {is_chosen}", work.values)
    for name in set(chosen.values()):
        for table, is_its in _NAMED_IN.items():
            store.runner.rows(f"delete from {store.table(table)} where {is_its}", {"name": name})
    return Counts(deleted=stale.sweep(store).deleted)


def release(store: Store, rows: str) -> int:
    """Record that sources no longer have posts, delete those that no other has, and give their number."""
    runner, sources = store.runner, store.table("post_sources")
    is_released = f"(source_id, post_id) in (select (source_id, post_id) from {rows})"
    runner.rows(f"delete from {sources} where {is_released}")
    orphans = f"select post_id from {rows} except select post_id from {sources}"
    return int(runner.value(f"delete from {store.table(stale.loaded_table(store))} where id in ({orphans})"))


def _find(named: Named, known: dict[int | None, str]) -> list[int | None]:
    text = str(named) if isinstance(named, int) else fspath(named)
    path = Path(text).expanduser().resolve()
    found = [id for id, name in known.items() if name == text or (text and Path(name).is_relative_to(path))]
    if not (found := found or [id for id in known if str(id) == text]):
        raise EtSqlError(f"No posts were loaded from {text}. `sources` lists what was loaded.")
    return found
