"""The options of commands that take posts from a live source."""

from dataclasses import dataclass
from typing import Annotated

from et_sql.cli.app import options_in
from et_sql.errors import EtSqlError
from et_sql.fetching.search import DEFAULT_LIMIT, Order, Search, ServiceName

_option = options_in("Service")
ServerOption = Annotated[str | None, _option("The server to ask, if not the usual one.", metavar="URL")]
LIMIT_HELP = "The most posts to fetch in one run. X charges for each, and for its author and what it reposts."


@dataclass(frozen=True)
class Services:
    service: Annotated[ServiceName | None, _option("Fetch posts from this service.", "--from")] = None
    server: ServerOption = None
    max_posts: Annotated[int, _option(LIMIT_HELP, min=1)] = DEFAULT_LIMIT

    def __post_init__(self) -> None:
        if self.server and not self.service:
            raise EtSqlError("--server needs a service: add --from x, bluesky, mastodon or jetstream.")

    @property
    def given(self) -> bool:
        """Whether a service was named."""
        return self.service is not None

    def search(self, query: str, order: Order = "latest", *, new_only: bool = False) -> Search | None:
        """What to ask the service for, if one was named."""
        return self.service and Search(self.service, query, order, self.max_posts, self.server, new_only)
