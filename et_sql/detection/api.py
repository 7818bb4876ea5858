"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Detection(Session):
    """Finds events and stories."""
