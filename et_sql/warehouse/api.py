"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Warehouse(Session):
    """Keeps results current and exports them."""
