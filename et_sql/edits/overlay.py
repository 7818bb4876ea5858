"""Lays the corrections over the stored results, and lifts them off again."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from weakref import WeakSet

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.edits.arranging import Arrangement, Edit, Overlap

# Ranks and ids may change all through these tables. Of the others, only the corrected events' rows change.
_WHOLE = ("events", "stories", "merged_ids")
_BY_EVENT = ("event_posts", "event_keywords", "event_timeline", "event_examples")

_lifted: WeakSet[Store] = WeakSet()


@contextmanager
def edits_lifted(store: Store, *, ids_are_kept: bool = True) -> Iterator[None]:
    """A transaction in which the result tables are as the method made them. It ends with the edits applied.

    Unless `ids_are_kept`, each edit then finds its event by its posts alone.
    """
    with store.writing():
        if store in _lifted:
            yield
            return
        _lift(store)
        _lifted.add(store)
        try:
            yield
        finally:
            _lifted.discard(store)
        _apply(store, ids_are_kept)


def _lift(store: Store) -> None:
    aside = store.table("unedited_rows")
    if not store.runner.rows(f"from {aside} limit 1"):
        return
    for name in (*_WHOLE, *_BY_EVENT):
        changed = f" where event_id in (select event_id from {aside})" if name in _BY_EVENT else ""
        store.runner.rows(f"delete from {store.table(name)}{changed}")
        shape = {column: type for column, type, *_ in store.runner.rows(f"describe {store.table(name)}")}
        store.runner.rows(
            f"insert into {store.table(name)} "
            f"select unnest(from_json(content, $shape)) from {aside} where table_name = $name",
            {"shape": json.dumps(shape), "name": name},
        )
    store.runner.rows(f"delete from {aside}")


def _apply(store: Store, ids_are_kept: bool) -> None:
    columns = ", ".join(field.name for field in fields(Edit))
    edits = [
        Edit(*row) for row in store.runner.rows(f"select {columns} from {store.table('edits')} order by 1")
    ]
    if not edits:
        return
    stories = dict(store.runner.rows(f"select event_id, story_id from {store.table('events')} order by 1"))
    arrangement, overlaps = Arrangement(stories, ids_are_kept=ids_are_kept), _overlaps(store)
    for edit in edits:
        now = arrangement.apply(edit, overlaps[edit.edit_id, False], overlaps[edit.edit_id, True])
        if now != edit:
            sql = f"update {store.table('edits')} set ids = $ids, into_id = $into_id where edit_id = $edit_id"
            store.runner.rows(sql, vars(now))
        if edit.ids and not now.ids:
            store.runner.observer.note(
                f"Edit {edit.edit_id} is not in force, because no {edit.kind} has its posts now. "
                "It is kept, and applies again if one does."
            )
    values = {
        "listings": arrangement.listings,
        "fates": arrangement.fates(),
        "titles": [{"id": id, **titles} for id, titles in arrangement.titles.items()],
        "merged": [{"old_id": old_id, "id": id} for old_id, id in arrangement.merged.items()],
    }
    with Pipeline(store, values) as pipeline:
        _list_posts(pipeline)
        _write(pipeline)


def _overlaps(store: Store) -> dict[tuple[int, bool], dict[int, Overlap]]:
    overlaps: dict[tuple[int, bool], dict[int, Overlap]] = defaultdict(dict)
    with Pipeline(store) as pipeline:
        for edit_id, is_into, event_id, *counts in pipeline.rows("edit_overlaps"):
            overlaps[edit_id, is_into][event_id] = Overlap(*counts)
    return overlaps


def _list_posts(pipeline: Pipeline) -> None:
    store = pipeline.store
    pipeline.make("listed_edit_posts")
    listed = pipeline.table("listed_edit_posts")
    renewed = f"edit_id in (select edit_id from {listed})"
    store.runner.rows(f"delete from {store.table('edit_posts')} where {renewed}")
    store.append("edit_posts", listed)
    store.runner.rows(
        f"update {store.table('edits')} set known_posts = posts, known_until = latest "
        f"from (select count(created_at) as posts, max(created_at) as latest from {store.table('posts')}) "
        f"where {renewed}"
    )


def _write(pipeline: Pipeline) -> None:
    """Set the method's rows aside, and put the corrected ones in their place."""
    store = pipeline.store
    pipeline.make("event_fates", *(f"edited_{name}" for name in (*_WHOLE, *_BY_EVENT)))
    changed = f"event_id in (select event_id from {pipeline.table('event_fates')})"
    for name in (*_WHOLE, *_BY_EVENT):
        event_id, where = ("event_id", changed) if name in _BY_EVENT else ("null", "true")
        store.runner.rows(
            f"insert into {store.table('unedited_rows')} "
            f"select $name, {event_id}, to_json(made) from {store.table(name)} as made where {where}",
            {"name": name},
        )
        store.runner.rows(f"delete from {store.table(name)} where {where}")
        store.append(name, pipeline.table(f"edited_{name}"))
