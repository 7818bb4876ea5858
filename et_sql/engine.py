"""The central object. Each command of the CLI mirrors one of its methods."""

from et_sql.detection.api import Detection
from et_sql.duplicates.api import Duplicates
from et_sql.enrichment.api import Enrichment
from et_sql.fetching.api import Fetching
from et_sql.loading.api import Loading
from et_sql.reporting.api import Reporting
from et_sql.topics.api import Topics
from et_sql.warehouse.api import Warehouse


# A part may build on those listed after it.
class Engine(Reporting, Warehouse, Fetching, Topics, Enrichment, Duplicates, Detection, Loading):
    """Loads posts into a DuckDB database and finds what happened in them.

    >>> with Engine() as engine:
    ...     engine.load("posts.csv")
    ...     engine.detect().limit(10).show()
    """
