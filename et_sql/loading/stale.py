"""Notices posts that have changed or gone, by any route, and takes away the results that came of them.

Results are found by the names of their columns. A row with the post's id in `post_id` or `kept_id` is
deleted. A column such as `title_post_id` is set to NULL, and so is `title` beside it. Each job takes a post
without rows for a new one, so `update` makes again what is missing.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from et_sql.core.layout import LOADED_POSTS, TABLES
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import quoted
from et_sql.core.store import Store
from et_sql.edits.overlay import edits_lifted

_JOB = "posts"
_NOT_RESULTS = (_JOB, "source")
_INPUT = ("posts", "rejects", "sources", "post_sources", "withdrawn_posts", "watched_files", "fetches")
_OWNING_COLUMNS = ("post_id", "kept_id")
_QUOTING_SUFFIX = "_post_id"
# These are not made from a post's text, so their rows last for as long as its id does.
_LASTING = ("post_sources", "edit_posts")


@dataclass(frozen=True)
class Changes:
    added: int
    edited: int
    deleted: int


def loaded_table(store: Store) -> str:
    """The name of the table that loaded posts go to."""
    return LOADED_POSTS if store.settings("source") else "posts"


def sweep(store: Store, posts: str | None = None) -> Changes:
    """Compare the posts, or the rows that stand for them, with their fingerprints."""
    runner, fingerprints, is_comparable = store.runner, store.table("post_fingerprints"), is_tracked(store)
    inputs = {"posts": posts or store.table("posts"), "loaded_posts": store.table(loaded_table(store))}
    with Pipeline(store, inputs=inputs) as work:
        if not is_comparable:
            runner.rows(f"delete from {fingerprints}")
        elif posts is None and work.rows("fingerprint_sums")[0][0]:
            return Changes(0, 0, 0)
        work.make("post_changes")
        changes, found = work.table("post_changes"), Changes(*work.rows("change_tally")[0])
        if is_comparable and found == Changes(0, 0, 0):
            return found
        emptied = set()
        if not is_comparable and has_results(store):
            is_gone = f"not in (select id_hash from {changes})"
            emptied = _forget(store, is_gone, is_gone)
            _save(store, is_unverified=bool(store.settings("source")))
        elif found.edited or found.deleted:
            is_stale = f"in (select id_hash from {changes} where was_seen)"
            unsettled = work.subquery("unsettled_posts")  # `dedupe` takes these for new ones too
            runner.rows(f"delete from {store.table('duplicate_index')} where post_id in {unsettled}")
            emptied = _forget(store, is_stale, f"in (select id_hash from {changes} where id is null)")
            runner.rows(f"delete from {fingerprints} where id_hash {is_stale}")
        present = f"(select id_hash, fingerprint from {changes} where id is not null)"
        store.append("post_fingerprints", present)
        store.append("post_sources", work.subquery("unsourced_posts"))
    fall_behind(store, emptied)
    return found


def notice_hand_edits(store: Store) -> None:
    """Before a load: sweep only if a quick look shows that posts came or went some other way."""
    loaded, seen = (
        store.runner.count(store.table(name)) for name in (loaded_table(store), "post_fingerprints")
    )
    if not (is_tracked(store) and (loaded == seen or store.settings("source"))):
        sweep(store)


def drop_unverified(store: Store) -> None:
    """A source in place may have been edited before it had fingerprints, so its moods and names go once."""
    if store.settings(_JOB).get("is_unverified"):
        tables = ("post_sentiment", "post_entities")
        fall_behind(
            store, [name for name in tables if store.runner.value(f"delete from {store.table(name)}")]
        )
        _save(store, is_unverified=False)


def is_tracked(store: Store) -> bool:
    """Whether the fingerprints can be compared: format 1 has none, and DuckDB may change its hash."""
    return bool(store.settings(_JOB).get("hash") == _sample_hash(store))


def fall_behind(store: Store, emptied: Collection[str] = ()) -> None:
    """Record that the posts have changed since any results were made, and which tables have lost rows."""
    all_gaps = sorted({*gaps(store), *emptied})
    _save(store, is_behind=bool(all_gaps) or has_results(store), gaps=all_gaps)


def catch_up(store: Store) -> None:
    _save(store, is_behind=False, gaps=[])


def are_behind(store: Store) -> bool:
    return bool(store.settings(_JOB).get("is_behind", True))


def gaps(store: Store) -> list[str]:
    """The result tables that have lost rows, so that the counts and titles made from those are wrong."""
    return list(store.settings(_JOB).get("gaps", []))


def clear_results(store: Store) -> None:
    """Start afresh with the posts, their sources and the user's corrections."""
    source = store.settings("source")
    store.clear_results(keep=[*_INPUT, "edits", "edit_posts"])
    store.save_settings("source", source)


def has_results(store: Store) -> bool:
    jobs = f"from {store.table('settings')} where not list_contains($others, job)"
    sql = f"select exists ({jobs}) or exists (from {store.table('post_sentiment')})"
    return bool(store.runner.value(sql, {"others": list(_NOT_RESULTS)}))


def _save(store: Store, **state: object) -> None:
    store.save_settings(_JOB, store.settings(_JOB) | {"hash": _sample_hash(store), **state})


def _sample_hash(store: Store) -> int:
    sample = "select hash('id', timestamp '2000-01-01', null::varchar, repeat('text', 9))"
    return int(store.runner.value(sample))


def _forget(store: Store, is_stale: str, is_gone: str) -> set[str]:
    """Take away what came of the posts whose id's hash meets a test. Gives the result tables that change."""
    with edits_lifted(store):
        return {
            name
            for name, columns in store.columns().items()
            for sql in _forgetting(store.table(name), columns, is_gone if name in _LASTING else is_stale)
            if name in TABLES and store.runner.value(sql) and name not in _LASTING
        }


def _forgetting(table: str, columns: list[str], test: str) -> Iterator[str]:
    for column in columns:
        where = f"where {quoted(column)} is not null and hash({quoted(column)}) {test}"
        if column in _OWNING_COLUMNS:
            yield f"delete from {table} {where}"
        elif column.endswith(_QUOTING_SUFFIX):
            emptied = [other for other in columns if other in (column, column.removesuffix(_QUOTING_SUFFIX))]
            yield f"update {table} set {', '.join(f'{quoted(other)} = null' for other in emptied)} {where}"
