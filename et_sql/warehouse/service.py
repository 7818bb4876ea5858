"""Follows a search on X, Bluesky or Mastodon."""

from dataclasses import replace
from typing import TYPE_CHECKING

from et_sql.errors import EtSqlError
from et_sql.fetching.client import Refused
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.saving import save_page, stored_bookmark
from et_sql.loading.options import Counts

if TYPE_CHECKING:
    from et_sql.warehouse.watching import Opener


class Service:
    """A feed of a search's new posts. The database is closed while the service is asked."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._has_answered = False
        self._limit = fetcher.search.limit
        self._taken = 0

    def collect(self, open: "Opener") -> bool:
        """Store what is new, and tell whether there was any."""
        self._keep_to_limit()
        with open() as engine:
            bookmark, observer = stored_bookmark(engine.store, self._fetcher), engine.observer
        counts, pages = Counts(), self._fetcher.pages(bookmark)
        while True:
            try:
                page = next(pages, None)
            except EtSqlError as error:
                is_refusal = isinstance(error, Refused) or isinstance(error.__context__, Refused)
                if is_refusal or not self._has_answered:
                    raise
                observer.note(f"{error}\nIt is asked again in the next round.")
                break
            if page is None:
                break
            self._has_answered = True
            self._taken += page.posts
            if page.posts or page.bookmark != bookmark:
                with open() as engine:
                    counts += save_page(engine.store, self._fetcher, page)
        if counts.added or counts.rejected:
            observer.note(f"Posts: {counts}.")
        return counts.added > 0

    def _keep_to_limit(self) -> None:
        """X charges for each post, so there the limit is for the whole watch, not for each round."""
        search = self._fetcher.search
        if search.service != "x":
            return
        if self._taken >= self._limit:
            raise EtSqlError(
                f"Stopped at {self._limit:,} posts, since X charges for each. Raise --max-posts for more."
            )
        self._fetcher.search = replace(search, limit=self._limit - self._taken)
