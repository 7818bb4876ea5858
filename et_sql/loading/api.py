"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Loading(Session):
    """Reads files and tables into posts."""
