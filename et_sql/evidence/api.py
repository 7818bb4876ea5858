"""The methods of `Engine` that read events and stories back."""

from contextlib import nullcontext
from typing import Any, NamedTuple, get_args

from duckdb import DuckDBPyRelation

from et_sql.core.session import Session
from et_sql.errors import EtSqlError, check_choice
from et_sql.evidence.choices import Order, Part
from et_sql.evidence.groups import groups_of, own_columns
from et_sql.evidence.listing import Time, listings, require_events


class Subject(NamedTuple):
    """The event or story that an id leads to."""

    id: int
    kind: str
    story_id: int
    short_title: str


class Evidence(Session):
    """Reads events and stories."""

    def events(
        self,
        *,
        story: int | None = None,
        since: Time | None = None,
        until: Time | None = None,
        search: str | None = None,
        order: Order | None = None,
        by: str | None = None,
    ) -> DuckDBPyRelation:
        """Events, or those of one story, that overlap a time range and that a search finds.

        They come by rank or, with `search`, the best match first. `by` names a column of the posts, and gives
        a row for each event and value of it, as `show` does.
        """
        return self._list("event", story, since, until, search, order, by)

    def stories(
        self,
        *,
        since: Time | None = None,
        until: Time | None = None,
        search: str | None = None,
        order: Order | None = None,
        by: str | None = None,
    ) -> DuckDBPyRelation:
        """The stories of the events that `events` gives for the same arguments."""
        return self._list("story", None, since, until, search, order, by)

    def show(self, id: int, part: Part | None = None, *, by: str | None = None) -> DuckDBPyRelation:
        """One row for an event or a story, with its place, first post, keywords' patterns and examples.

        A `part` gives the rows of one kind of evidence instead. `by` names a column of the posts, and gives
        each group's share against its usual one, its mood, its own words and its first post.
        """
        subject = self._subject(id)
        if part is not None and by is not None:
            raise EtSqlError(f"Ask for {part} or for --by, not for both at once.")
        if by is not None:
            return groups_of(self.store, [subject.id], by)
        if part is None:
            return self.store.read("event_details", id=subject.id, ids=[subject.id], kind=subject.kind)
        check_choice("part", part, get_args(Part))
        own = own_columns(self.store) if part == "posts" else {}
        return self.store.read(
            "event_part",
            id=subject.id,
            ids=[subject.id],
            part=part,
            own_names=list(own),
            own_columns=own.values(),
        )

    def current_id(self, id: int) -> int:
        """The id itself or, if its event or story has merged into another, that one's."""
        return self._subject(id).id

    def curves(self, ids: list[int], points: int = 10) -> DuckDBPyRelation:
        """For each of these events and stories, its posts in equal steps from its start to its end."""
        return self.store.read("event_curves", ids=list(map(int, ids)), points=points)

    def merges(self, event_id: int) -> DuckDBPyRelation:
        """How an event of the paper's method formed: its merges, in order."""
        id = self.current_id(event_id)
        if self.store.settings("detect")["method"] != "paper":
            raise EtSqlError("Merges are kept by the paper's method only. Run `detect --method paper`.")
        return self.store.read("event_merges", id=id)

    def query(self, sql: str, **values: Any) -> DuckDBPyRelation | None:
        """Run SQL, with `$name` for each of `values`. A statement that gives no rows returns None.

        On a database that was opened here, result tables need no schema before their names.
        """
        is_ours = self.store.is_opened_here and self.store.exists()
        with self.store.on_search_path(sql) if is_ours else nullcontext():
            return self.runner.users_statement(sql, values)

    def _list(
        self,
        kind: str,
        story: int | None,
        since: Time | None,
        until: Time | None,
        search: str | None,
        order: Order | None,
        by: str | None,
    ) -> DuckDBPyRelation:
        [rows] = listings(
            self.store, [kind], story=story, since=since, until=until, search=search, order=order
        )
        if by is None:
            return rows
        return groups_of(self.store, [id for (id,) in rows.project(f"{kind}_id").fetchall()], by)

    def _subject(self, id: int) -> Subject:
        self._require_events()
        for row in self.store.read("current_id", id=id).fetchall():
            return Subject(*row)
        for (number,) in self.store.read("hiding_edit", id=id).fetchall():
            raise EtSqlError(f"{id} is hidden. `edit --undo --number {number}` brings it back.")
        if self.runner.rows(f"from {self.store.table('merged_ids')} where old_id = $id", {"id": id}):
            raise EtSqlError(f"No event has the posts of {id}: they were deleted, or raised only an alert.")
        raise EtSqlError(f"There is no event or story {id}. `events` lists them.")

    def _require_events(self) -> None:
        require_events(self.store)
