"""The methods of `Engine` for this package."""

from et_sql.session import Session


class Enrichment(Session):
    """Finds sentiment and named entities."""
