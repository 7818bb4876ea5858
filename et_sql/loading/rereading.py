"""Finds what has become of a file's posts when it is read again. Rows may be corrected or deleted."""

import json

from et_sql.core.pipeline import Pipeline
from et_sql.loading.options import Counts
from et_sql.loading.sources import ITS_OWN, Source
from et_sql.loading.unloading import release

_MET = ("familiar_records", "placed_records")


class Rereading:
    """The files of one load that were loaded before. Their rejects are found anew."""

    def __init__(self, work: Pipeline, table: str, sources: list[Source]) -> None:
        self._work, self._table, self._sources = work, table, sources
        work.inputs["loaded_posts"] = work.store.table(table)
        work.values.update(source_ids=_ids(sources), misread_ids=_ids([s for s in sources if s.is_misread]))
        self._rejects = self._count_rejects("delete")
        work.make("earlier_rows", "met_rows")

    def meet(self, batch: Pipeline) -> None:
        """Note which posts a batch of records holds, once it has been stored."""
        work = self._work
        met = work.render("met_rows", **{name: batch.table(name) for name in _MET}).sql
        work.runner.rows(f"insert into {work.table('met_rows')}\n{met}", work.values)

    def finish(self) -> Counts:
        """Take out the posts that went from their files. A row that was changed keeps its id."""
        work, store, before = self._work, self._work.store, self._rejects
        now = self._count_rejects("select count(*)")  # a row that cannot be read has not been deleted
        work.values["sound_ids"] = _ids([s for s in self._sources if now[s.name] <= before[s.name]])
        work.make("dropped_rows")
        dropped, table = work.table("dropped_rows"), store.table(self._table)
        sources = store.table("post_sources")
        work.runner.rows(
            f"update {sources} set is_former = true "
            f"where (source_id, post_id) in (select (source_id, post_id) from {dropped} where not goes)"
        )
        if kept := work.runner.value(f"select count(*) from {dropped} where not goes and uri is null"):
            work.runner.observer.note(
                f"Kept {kept:,} of the posts that were loaded from these files before, and that they no "
                "longer have. To take those out, `unload` the files and load them again."
            )
        if not (deleted := release(store, f"(from {dropped} where goes)")):
            return Counts()
        work.make("heirs")
        heirs = work.table("heirs")
        edited = work.runner.value(
            f"update {table} set id = heirs.post_id from {heirs} heirs where id = heir_id"
        )
        work.runner.rows(
            f"update {sources} as s set post_id = heirs.post_id, given_id = nullif(given_id, heirs.post_id) "
            f"from {heirs} heirs where s.post_id = heir_id"
        )
        return Counts(added=-edited, deleted=deleted - edited, edited=edited)

    def _count_rejects(self, verb: str) -> dict[str, int]:
        runner, table = self._work.runner, self._work.store.table("rejects")
        names = [name for (name,) in runner.rows(f"select distinct source from {table}")]
        return {
            source.name: any(name.startswith(source.name) for name in names)
            and runner.value(f"{verb} from {table} where {ITS_OWN}", vars(source))
            for source in self._sources
        }


def _ids(sources: list[Source]) -> str:
    return json.dumps([source.source_id for source in sources])
