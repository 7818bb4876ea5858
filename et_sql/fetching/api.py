"""The methods of `Engine` for this package."""

from typing import TYPE_CHECKING

from et_sql.errors import EtSqlError
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.search import DEFAULT_LIMIT, Order, Search, ServiceName
from et_sql.loading.api import Loading
from et_sql.loading.options import Counts

if TYPE_CHECKING:
    from et_sql.fetching.fetcher import Fetcher, Page

_SAME_SEARCH = "service = $service and server = $server and query = $query"


class Fetching(Loading):
    """Collects posts from X, Bluesky and Mastodon."""

    def fetch(
        self,
        service: ServiceName,
        query: str,
        *,
        order: Order = "latest",
        limit: int = DEFAULT_LIMIT,
        server: str | None = None,
        new_only: bool = False,
    ) -> Counts:
        """Add up to `limit` posts from a service, saving each page. Tokens come from the environment.

        A later call takes what is new and then, unless `new_only`, goes on where the last one stopped.
        """
        from et_sql.fetching.fetcher import Fetcher

        counts, posts = Counts(), 0
        with Fetcher(Search(service, query, order, limit, server, new_only), self.observer) as fetcher:
            with self.store.writing():  # so that no post is paid for that cannot be saved
                bookmark = self.bookmark(fetcher)
            try:
                for page in fetcher.pages(bookmark):
                    counts += self.save_page(fetcher, page)
                    posts += page.posts
            except (EtSqlError, KeyboardInterrupt):
                if posts:
                    self.observer.note(f"Saved so far: {counts}.")
                raise
            if outcome := fetcher.outcome(posts, bookmark):
                self.observer.note(outcome)
        return counts

    def bookmark(self, fetcher: "Fetcher") -> Bookmark:
        """How far this search has been fetched into this database."""
        sql = f"select bookmark from {self.store.table('fetches')} where {_SAME_SEARCH}"
        stored = self.store.exists() and self.runner.value(sql, fetcher.key)
        return Bookmark.from_json(stored) if stored else Bookmark()

    def save_page(self, fetcher: "Fetcher", page: "Page") -> Counts:
        """Store a page's posts and its bookmark: both or neither."""
        table = self.store.table("fetches")
        with self.store.writing():
            if page.bookmark:
                values = fetcher.key | {"bookmark": page.bookmark.to_json()}
                self.runner.rows(f"delete from {table} where {_SAME_SEARCH}", values)
                self.runner.rows(f"insert into {table} values ($service, $server, $query, $bookmark)", values)
            return self.load_page(page.body, fetcher.key["server"]) if page.body else Counts()
