"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Topics(Session):
    """Searches posts and groups the answer."""
