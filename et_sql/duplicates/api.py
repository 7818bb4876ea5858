"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Duplicates(Session):
    """Finds near-duplicate posts."""
