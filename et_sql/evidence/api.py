"""The methods of `Engine` that read events and stories back."""

from datetime import datetime
from typing import Any, Literal

from duckdb import DuckDBPyRelation

from et_sql.core.runner import literal
from et_sql.core.session import Session
from et_sql.errors import EtSqlError

Order = Literal["rank", "time"]


class Evidence(Session):
    """Reads events and stories."""

    def events(
        self,
        *,
        story: int | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        search: str | None = None,
        order: Order = "rank",
    ) -> DuckDBPyRelation:
        """Events, or those of one story, that overlap a time range and have words in title or keywords."""
        self._require_events()
        return self.read("event_list", story=story, since=since, until=until, search=search, order=order)

    def stories(
        self,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        search: str | None = None,
        order: Order = "rank",
    ) -> DuckDBPyRelation:
        """The stories of the events that `events` gives for the same arguments."""
        self._require_events()
        return self.read("story_list", story=None, since=since, until=until, search=search, order=order)

    def show(self, id: int) -> DuckDBPyRelation:
        """One row for an event or a story, with its keywords' patterns and its examples."""
        return self.read("event_details", id=self.current_id(id))

    def current_id(self, id: int) -> int:
        """The id itself or, if its event or story has merged into another, that one's."""
        self._require_events()
        for (current,) in self.read("current_id", id=id).fetchall():
            return int(current)
        raise EtSqlError(f"There is no event or story {id}. `events` lists them.")

    def curves(self, ids: list[int], points: int = 10) -> DuckDBPyRelation:
        """For each of these events and stories, its posts in equal steps from its start to its end."""
        return self.read("event_curves", ids=ids, points=points)

    def merges(self, event_id: int) -> DuckDBPyRelation:
        """How an event of the paper's method formed: its merges, in order."""
        id = self.current_id(event_id)
        if self.store.settings("detect")["method"] != "paper":
            raise EtSqlError("Merges are kept by the paper's method only. Run `detect --method paper`.")
        return self.read("event_merges", id=id)

    def query(self, sql: str, **values: Any) -> DuckDBPyRelation | None:
        """Run SQL, with `$name` for each of `values`. A statement that gives no rows returns None.

        On a database that was opened here, result tables need no schema before their names.
        """
        if self._owns_connection and self.store.exists():
            self.runner.rows(f"set search_path = {literal(self.store.search_path())}")
        return self.runner.users_statement(sql, values)

    def _require_events(self) -> None:
        self.store.require()
        if not self.store.settings("detect"):
            raise EtSqlError("No events have been looked for yet. Run `detect` first.")
