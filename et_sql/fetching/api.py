"""The methods of `Engine` for this package."""

from et_sql.errors import EtSqlError
from et_sql.fetching.search import DEFAULT_LIMIT, Order, Search, ServiceName
from et_sql.loading.api import Loading
from et_sql.loading.options import Counts


class Fetching(Loading):
    """Collects posts from live sources."""

    def fetch(
        self,
        service: ServiceName,
        query: str,
        *,
        order: Order = "latest",
        max_posts: int | None = None,
        limit: int | None = None,
        server: str | None = None,
        new_only: bool = False,
    ) -> Counts:
        """Add up to `max_posts` posts (500; also called `limit`), saving each page as it comes.

        Tokens come from the environment. A later call takes what is new and then, unless `new_only`, goes on
        where the last one stopped.
        """
        from et_sql.fetching.fetcher import Fetcher
        from et_sql.fetching.saving import save_page, stored_bookmark

        limits = {number for number in (max_posts, limit) if number is not None} or {DEFAULT_LIMIT}
        if len(limits) > 1:
            raise EtSqlError("max_posts and limit are two names for one option. Give one of them.")
        counts, posts = Counts(), 0
        with Fetcher(Search(service, query, order, limits.pop(), server, new_only), self.observer) as fetcher:
            with self.store.writing():  # so that no post is paid for that cannot be saved
                bookmark = stored_bookmark(self.store, fetcher)
            try:
                for page in fetcher.pages(bookmark):
                    counts += save_page(self.store, fetcher, page)
                    posts += page.posts
            except (EtSqlError, KeyboardInterrupt):
                if posts:
                    self.observer.note(f"Saved so far: {counts}.")
                raise
            if outcome := fetcher.source.outcome(posts, bookmark):
                self.observer.note(outcome)
        return self._mended(counts)
