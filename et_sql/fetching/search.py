"""What to ask a service for."""

from dataclasses import dataclass
from typing import Literal, get_args

from et_sql.errors import EtSqlError, check_choice

ServiceName = Literal["x", "bluesky", "mastodon", "jetstream", "rss"]
Order = Literal["latest", "popular"]

DEFAULT_LIMIT = 500
LONGEST_QUERY = 4096  # the most that any service takes
_PAUSE_SECONDS = {"jetstream": 1.0, "rss": 120.0}


@dataclass(frozen=True)
class Search:
    service: ServiceName
    query: str  # in the service's own syntax; for a feed, its address
    order: Order = "latest"
    limit: int = DEFAULT_LIMIT  # the most posts that one run takes
    server: str | None = None
    new_only: bool = False  # never go back beyond the oldest post of earlier runs

    def __post_init__(self) -> None:
        check_choice("service", self.service, get_args(ServiceName))
        check_choice("order", self.order, get_args(Order))
        object.__setattr__(self, "query", self.query.strip())
        if not self.query:
            raise EtSqlError("The query is empty. Give words or a #tag to search for.")
        if len(self.query) > LONGEST_QUERY:
            raise EtSqlError(f"The query is longer than the limit of {LONGEST_QUERY:,} characters.")
        if self.limit < 1:
            raise EtSqlError(f"The limit must be at least 1, not {self.limit}.")
        if self.service in ("jetstream", "rss") and self.order != "latest":
            raise EtSqlError(f"--order does not apply to {self.service}, which gives posts as they come.")
        if self.service == "rss" and (self.server or self.limit != DEFAULT_LIMIT):
            raise EtSqlError(
                "A feed is named by its address and read whole: leave out --server and --max-posts."
            )

    @property
    def pause(self) -> float:
        """Seconds between the rounds of a watch that suit this source."""
        return _PAUSE_SECONDS.get(self.service, 60.0)
