"""What to ask a service for."""

from dataclasses import dataclass
from typing import Literal, get_args

from et_sql.errors import EtSqlError, check_choice

ServiceName = Literal["x", "bluesky", "mastodon"]
Order = Literal["latest", "popular"]

DEFAULT_LIMIT = 500
LONGEST_QUERY = 4096  # the most that any service takes


@dataclass(frozen=True)
class Search:
    service: ServiceName
    query: str  # in the service's own syntax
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
