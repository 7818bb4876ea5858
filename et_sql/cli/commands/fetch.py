"""`et-sql fetch`."""

from typing import Annotated

from typer import Argument, Option

from et_sql.cli.app import command
from et_sql.cli.database import Database
from et_sql.cli.output import FormatOption, print_record
from et_sql.cli.services import LIMIT_HELP, ServerOption
from et_sql.errors import EtSqlError
from et_sql.fetching.search import DEFAULT_LIMIT, Order, ServiceName


@command("Posts")
def fetch(
    service: Annotated[ServiceName, Argument(help="Where the posts come from.")],
    query: Annotated[str, Argument(help="Words or a #tag, in quotes. For rss, the feed's address.")],
    database: Database,
    order: Annotated[Order, Option(help="Which posts to take.")] = "latest",
    limit: Annotated[int, Option("--max-posts", "--limit", min=1, help=LIMIT_HELP)] = DEFAULT_LIMIT,
    new_only: Annotated[
        bool, Option("--new-only", help="Do not go back beyond the oldest post of earlier runs.")
    ] = False,
    server: ServerOption = None,
    format: FormatOption = "table",
) -> None:
    """Collect posts from a service, a stream or a feed. A second run fetches only what it lacks.

    Tokens come from the environment:
      x         X_BEARER_TOKEN
      bluesky   BLUESKY_HANDLE and BLUESKY_APP_PASSWORD
      mastodon  MASTODON_SERVER and MASTODON_TOKEN; a #tag needs neither
    jetstream (all of Bluesky as it is posted) and rss (RSS or Atom) need none.
    """
    if database.db is None:
        raise EtSqlError("Name a database to keep the posts in, with --db.")
    with database.open(has_input=True) as engine:
        counts = engine.fetch(service, query, order=order, max_posts=limit, server=server, new_only=new_only)
    print_record(counts, format)
