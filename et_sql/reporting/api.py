"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Reporting(Session):
    """Writes the HTML report."""
