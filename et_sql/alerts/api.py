"""The methods of `Engine` for this package."""

from collections.abc import Iterable

from duckdb import DuckDBPyRelation

from et_sql.alerts import keeping
from et_sql.alerts.listener import Listener
from et_sql.alerts.wishes import Wishes
from et_sql.core.session import Session
from et_sql.errors import EtSqlError


class Alerts(Session):
    """Finds what a watch would have said."""

    def alerts(
        self, *, per_day: float | None = None, topic: str | Iterable[str] | None = None
    ) -> DuckDBPyRelation:
        """Work out from the posts what `watch` would have said, and when. Fills `alerts` and `alert_posts`.

        `per_day` is about how many new alerts a day are wanted at most; 9 by default. With `topic`, a query
        of the method `topic` or several, only the alerts that match one are kept. Where a watch has run,
        the alerts are only returned, and its record stays.
        """
        self.store.require()
        wishes = Wishes.of(self.store, per_day, topic)
        with self.store.writing():  # so that a database which cannot be written is refused before the work
            if self.runner.value(
                f"select count(*) > 0 and count(created_at) = 0 from {self.store.table('posts')}"
            ):
                raise EtSqlError("These posts have no times, so there can be no alerts.")
        if keeping.is_watched(self.store):
            self.observer.note(
                "These alerts are not stored: the watch's record and options stay as they were."
            )
            return Listener(self.store, wishes).try_out()
        keeping.replay(self.store, wishes)
        return self.store.read("alert_list", last_id=0, alert_ids_from=None)
