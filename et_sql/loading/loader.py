"""Adds the posts of files to the database, and accounts for every record."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.scratch import scratch_folder
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.loading import cleaning, frames, stale, unpacking
from et_sql.loading.files import STDIN, expand
from et_sql.loading.options import Counts, Options, Reading
from et_sql.loading.parquet import read_parquet
from et_sql.loading.readers import is_parquet
from et_sql.loading.records import Records, Reject
from et_sql.loading.rereading import Rereading
from et_sql.loading.sources import NO_ENCODING, Source, Sources, as_flags, check
from et_sql.loading.storing import Storing
from et_sql.loading.summary import Summary
from et_sql.loading.walk import Walk, naming

Input = str | PathLike[str] | frames.Frame


def load(store: Store, inputs: Sequence[Input], options: Options, *, only_changed: bool = False) -> Counts:
    """Add the posts of files and data frames: all of them or none."""
    named = [one for one in inputs if isinstance(one, str | PathLike)]
    files = expand(named, store.runner.observer)
    with _loading(store, options) as loader:
        for folder in filter(Path.is_dir, (Path(name).expanduser() for name in named)):
            loader.sources.folder(folder.resolve())
        tables = [one for one in inputs if not isinstance(one, str | PathLike)]
        if options.get("encoding") and all(map(is_parquet, files)):
            raise EtSqlError(NO_ENCODING)
        return loader.load(files, tables, only_changed=only_changed)


def load_page(store: Store, page: bytes, source: str, options: Options | None = None) -> Counts:
    """Add the posts of one answer from a service, which may well hold none."""
    with _loading(store, options or {}) as loader:
        return loader.load_part(loader.sources.service(source), unpacking.copy([page], loader.scratch))


def load_part(store: Store, file: Path, source: str, options: Options, *, after_line: int = 0) -> Counts:
    """Add the posts, if any, of a copy of the file `source` so far, or of what follows `after_line`."""
    with _loading(store, options) as loader:
        growing = loader.sources.file(Path(source), continues=after_line > 0)
        growing.stamp = None  # not all of it is read
        return loader.load_part(growing, file, after_line)


@contextmanager
def _loading(store: Store, options: Options) -> Iterator["Loader"]:
    check(store, options)
    with store.writing(), scratch_folder() as scratch:
        yield Loader(store, options, scratch)


class Loader:
    def __init__(self, store: Store, options: Options, scratch: Path) -> None:
        self._store = store
        self.sources = Sources(store, options)
        self.scratch = scratch
        self._table = stale.loaded_table(store)
        self._rereading: Rereading | None = None
        self._after_line = 0
        self._has_altered = False
        self._is_last = False  # no later load or update will ask what this one did
        self._counts = Counts()
        self._first_reject: Reject | None = None
        self._summary: Summary | None = None  # of whole files; a page or a part may well hold no posts
        self._walk = Walk(store, scratch, self._add, self._reject)

    def load(self, files: dict[Path, bool], tables: list[frames.Frame], *, only_changed: bool) -> Counts:
        """`files` says of each whether it was found in a folder."""
        self._summary, sources = Summary(), {}
        self._is_last = self._store.is_throwaway
        for path in files:
            name = "standard input" if path == STDIN else str(path.resolve() if path.is_file() else path)
            with naming(name):
                if path == STDIN or not path.is_file():
                    sources[path] = self.sources.passing(name)
                elif not (only_changed and self.sources.is_unchanged(Path(name))):
                    sources[path] = self.sources.file(Path(name))
        if unchanged := len(files) - len(sources):
            self._store.runner.observer.note(
                f"Passed over {unchanged:,} of the files, which have not changed."
            )
            self._walk.has_posts = True
        if recalled := self.sources.recalled:
            self._store.runner.observer.note(f"Reading with {as_flags(recalled)}, as before.")
        with self._recording():
            parquet: dict[Reading, dict[Path, str]] = defaultdict(dict)
            self._walk.has_many = len(files) > 1
            self._walk.in_folders |= {source.name for path, source in sources.items() if files[path]}
            for path, source in sources.items():
                if is_parquet(path):
                    parquet[source.reading][path] = source.name
                else:
                    self._walk.file(source.name, path, source.reading)
            for reading, alike in parquet.items():
                self._add_parquet(alike, reading)
            for table in tables:
                reading = self.sources.passing(name := frames.NAME).reading
                with naming(name), frames.read_frame(Pipeline(self._store), table) as records:
                    self._walk.give(records, reading)
            self._walk.finish()
            if self._counts == Counts() and not unchanged:
                raise EtSqlError(f"There are no posts in {name if len(files) <= 1 else 'these files'}.")
            if self._first_reject and replace(self._counts, skipped=0, rejected=0) == Counts():
                raise EtSqlError(f"No post could be read. {self._first_reject}.")
        self._summary.tell(self._store.runner.observer)
        if self._first_reject:
            self._store.runner.observer.note(
                f"Rejected {self._counts.rejected:,}, such as {self._first_reject}."
            )
        return self._counts

    def load_part(self, source: Source, path: Path, after_line: int = 0) -> Counts:
        self._after_line = after_line
        with self._recording():
            self._walk.file(source.name, path, source.reading)
            self._walk.finish()
        return self._counts

    @contextmanager
    def _recording(self) -> Iterator[None]:
        """Around the reading: what is known of the sources, and the results of posts that change."""
        if self._is_last:
            yield
            return
        stale.notice_hand_edits(self._store)
        with ExitStack() as stack:
            if again := [source for source in self.sources.opened.values() if source.is_reread]:
                self._rereading = Rereading(stack.enter_context(Pipeline(self._store)), self._table, again)
            yield
            dropped = self._rereading.finish() if self._rereading else Counts()
        self._counts += dropped
        self.sources.save()
        if self._has_altered or dropped.changed:
            stale.sweep(self._store)

    def _add_parquet(self, files: dict[Path, str], reading: Reading) -> None:
        with naming(next(iter(files.values())) if len(files) == 1 else "the Parquet files"):
            groups = list(read_parquet(Pipeline(self._store), files))
        for records in groups:
            with self._walk.reading(records.name):
                self._walk.give(records, reading)

    def _add(self, records: Records, reading: Reading) -> None:
        with Pipeline(self._store) as work:
            cleaning.prepare(work, records, reading)
            cleaning.clean(work)
            tally = cleaning.tally(work)
            rejects = cleaning.rejects(work, records) if tally.rejected else []
            if self._summary:
                cleaning.require_posts(work, tally, rejects)
                self._summary.add(records.files, work.values["account"], tally)
            if rejects:
                self._reject(rejects)
            self._name_sources(work, records)
            storing = Storing(work, self._table, tally)
            self._counts += storing.run(is_last=self._is_last)
            self._has_altered |= storing.has_altered
            if self._rereading and work.values["any_reread"]:
                self._rereading.meet(work)

    def _name_sources(self, work: Pipeline, records: Records) -> None:
        sources = {name: self.sources.holding(name) for name in dict.fromkeys(records.files)}
        for source in sources.values():
            source.date_order = work.values["date_order"]
        self.sources.any_undated |= "time" not in work.values["types"]
        ids = [sources[name].source_id for name in records.files]
        reread = {
            source.source_id for source in sources.values() if source.is_reread and not source.is_misread
        }
        work.values.update(
            source_ids=json.dumps(ids) if len(sources) > 1 else ids[0],
            lines_a_file=len(sources) > 1 and records.lines_a_file,
            reread_ids=json.dumps(sorted(reread)),
            any_reread=any(source.is_reread for source in sources.values()),
            continues=self._after_line > 0,
        )

    def _reject(self, rejects: list[Reject]) -> None:
        rejects = [replace(reject, line=reject.line and reject.line + self._after_line) for reject in rejects]
        with Pipeline(self._store) as work:
            cleaning.store_rejects(work, rejects)
        self._counts += Counts(rejected=len(rejects))
        self._first_reject = self._first_reject or next(iter(rejects), None)
