"""Follows a search on a service, a stream or a news feed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from et_sql.core.store import Store
from et_sql.errors import EtSqlError, lack_of_space
from et_sql.fetching.client import Refused
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.saving import save_page, stored_bookmark
from et_sql.runner import Observer
from et_sql.warehouse.keeper import Delivery


class Service:
    """A feed of a search's new posts."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._observer = Observer()
        self._has_answered = False
        self._limit = fetcher.search.limit
        self._taken = 0

    def resume(self, store: Store) -> None:
        self._observer = store.runner.observer

    def collect(self, recent: Store, spool: Path) -> Iterator[Delivery]:
        self._keep_to_limit()
        bookmark = stored_bookmark(recent, self._fetcher)
        try:
            for page in self._fetcher.pages(bookmark):
                self._has_answered = True
                self._taken += page.posts
                if page.posts or page.notices or page.bookmark != bookmark:
                    save_page(recent, self._fetcher, page)
                    yield partial(save_page, fetcher=self._fetcher, page=page)
        except EtSqlError as error:
            is_refusal = isinstance(error, Refused) or isinstance(error.__context__, Refused)
            if is_refusal or lack_of_space(error) or not self._has_answered:
                raise
            self._observer.note(f"{error}\nIt is asked again in the next round.")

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
