"""Takes cleaned records into the stored posts, by the rule of identity in `sql/identity/`."""

from et_sql.core.pipeline import Pipeline
from et_sql.loading import stale
from et_sql.loading.cleaning import Tally
from et_sql.loading.options import Counts


class Storing:
    """One batch of records. `work` has their table cleaned_posts, and the values that name their sources."""

    def __init__(self, work: Pipeline, table: str, tally: Tally) -> None:
        self._work, self._store, self._table, self._tally = work, work.store, table, tally
        work.inputs["loaded_posts"] = work.store.table(table)
        self.has_altered = False  # posts that were stored before

    def run(self, *, is_last: bool) -> Counts:
        """A database's last load records only what its own later batches need."""
        work, tally, table = self._work, self._tally, self._store.table
        work.values["has_source"] = self._table != "posts"
        any_stored, any_withdrawn, any_unknown = work.rows("stored_state")[0]
        work.values.update(
            is_last=is_last,
            ids_repeat=tally.ids_repeat,
            any_withdrawn=any_withdrawn or tally.notices,
            any_doubtful=any_stored or work.values["any_reread"] or tally.ids_repeat or tally.without_id,
            any_claimable=any_unknown or work.values["any_reread"],
        )
        kept_out, deleted, edited = self._withdraw() if work.values["any_withdrawn"] else (0, 0, 0)
        if any_unknown and tally.private:
            self._remove(work.subquery("leaked_posts"))
        improved = 0
        if work.values["any_doubtful"]:
            work.make(*["familiar_records"] * work.values["any_reread"], "placed_records")
            if work.runner.rows(f"from {work.table('placed_records')} where not is_new limit 1"):
                improved = self._improve(any_unknown)
        before = work.runner.count(table(self._table))
        self._store.append(self._table, new := work.subquery("new_posts"), work.values)
        added = work.runner.count(table(self._table)) - before
        self._store.append("post_sources", work.subquery("new_post_sources"), work.values)
        if added and not is_last:
            work.values["rows"] = new
            self._store.append("post_fingerprints", work.subquery("post_fingerprints"), work.values)
            stale.fall_behind(self._store)
        known = tally.posts - kept_out - added - improved
        return Counts(
            added, known, tally.skipped, private=tally.private, deleted=deleted, edited=edited + improved
        )

    def _withdraw(self) -> tuple[int, int, int]:
        """Apply delete notices and edits. Gives the records kept out, and the posts deleted and edited."""
        work = self._work
        work.make("notices", "withdrawals")
        self._store.append("withdrawn_posts", work.table("notices"))
        [(kept_out, deleted, edited, stored)] = work.rows("withdrawal_tally")
        if stored:
            self._remove(f"(select id from {work.table('withdrawals')})")
        return kept_out, deleted, edited

    def _remove(self, ids: str) -> None:
        self._work.runner.rows(f"delete from {self._store.table(self._table)} where id in {ids}")
        self.has_altered = True

    def _improve(self, any_unknown: bool) -> int:
        """Let better copies take the place of stored posts. Gives how many have another text."""
        work, sources = self._work, self._store.table("post_sources")
        if any_unknown:
            met = f"select post_id from {work.table('placed_records')}"
            work.runner.rows(f"delete from {sources} where source_id is null and post_id in ({met})")
        work.make("better_copies")
        if not work.runner.count(copies := work.table("better_copies")):
            return 0
        work.make("outdated_copies")
        outdated = work.table("outdated_copies")
        work.runner.rows(
            f"update {sources} as s set alias = coalesce(given_id, s.post_id) || '-' || digest "
            f"from {outdated} as o where o.post_id = s.post_id and alias is null and uri is null"
        )
        work.runner.rows(
            f"delete from {self._store.table(self._table)} where id in (select id from {copies})"
        )
        self._store.append(self._table, copies)
        stale.fall_behind(self._store)
        [(changed, edits)] = work.runner.rows(f"select count(*), count(*) filter (is_edit) from {outdated}")
        self.has_altered |= changed > 0
        return int(edits)
