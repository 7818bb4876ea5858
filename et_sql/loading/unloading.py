"""Takes a source out again, with its posts and all that came of them."""

import json
from os import PathLike, fspath
from pathlib import Path

from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import in_place, stale
from et_sql.loading.options import Counts
from et_sql.loading.sources import ITS_OWN

Named = str | int | PathLike[str]


def unload(store: Store, named: list[Named]) -> Counts:
    """Sources are named by their path, a folder above them, their name or their number."""
    rows, source = store.runner.rows, in_place.stored_source(store)
    known = dict(rows(f"select source_id, name from {store.table('sources')}"))
    if source:
        known[in_place.SOURCE_ID] = source.name
    chosen = {id: known[id] for one in named for id in _find(one, known)}
    if in_place.SOURCE_ID in chosen:
        in_place.leave(store)
    else:
        stale.notice_hand_edits(store)
    is_chosen = "list_contains($ids::integer[], source_id)"
    values = {"ids": json.dumps(list(chosen))}
    release(
        store, f"(select source_id, post_id from {store.table('post_sources')} where {is_chosen})", values
    )
    for table in ("withdrawn_posts", "sources"):
        rows(f"delete from {store.table(table)} where {is_chosen}", values)
    for name in set(chosen.values()):
        rows(f"delete from {store.table('rejects')} where {ITS_OWN}", {"name": name})
        rows(f"delete from {store.table('watched_files')} where path = $name", {"name": name})
        rows(f"delete from {store.table('fetches')} where server = $name", {"name": name})
    return Counts(deleted=stale.sweep(store).deleted)


def release(store: Store, pairs: str, values: dict[str, str] | None = None) -> int:
    """Record that sources no longer have posts, delete those that no other has, and give their number."""
    runner, sources = store.runner, store.table("post_sources")
    is_released = f"(source_id, post_id) in (select (source_id, post_id) from {pairs})"
    deleted = runner.value(
        f"delete from {store.table(stale.loaded_table(store))} where id in (select post_id from {pairs} "
        f"except select post_id from {sources} anti join {pairs} using (source_id, post_id))",
        values,
    )
    runner.rows(f"delete from {sources} where {is_released}", values)
    return int(deleted)


def _find(named: Named, known: dict[int, str]) -> list[int]:
    text = str(named) if isinstance(named, int) else fspath(named)
    path = Path(text).expanduser().resolve()
    found = [id for id, name in known.items() if name == text or (text and Path(name).is_relative_to(path))]
    if not (found := found or [id for id in known if str(id) == text]):
        raise EtSqlError(f"No posts were loaded from {text}. `sources` lists what was loaded.")
    return found
