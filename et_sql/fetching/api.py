"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Fetching(Session):
    """Collects posts from X, Bluesky and Mastodon."""
