"""The central object. Each command of the CLI mirrors one of its methods."""

import json

from duckdb import DuckDBPyRelation

from et_sql.alerts.api import Alerts
from et_sql.detection.api import Detection
from et_sql.duplicates.api import Duplicates
from et_sql.enrichment.api import Enrichment
from et_sql.errors import EtSqlError
from et_sql.evidence.editing import Editing
from et_sql.fetching.api import Fetching
from et_sql.loading.api import Loading
from et_sql.research.api import Research
from et_sql.topics.api import Topics
from et_sql.warehouse.watch_api import Watching
from et_sql.workflow import Workflow


# A part may build on those listed after it.
class Engine(
    Workflow,
    Watching,
    Alerts,
    Enrichment,
    Duplicates,
    Research,
    Editing,
    Detection,
    Topics,
    Fetching,
    Loading,
):
    """Loads posts into a DuckDB database and finds what happened in them.

    >>> with Engine() as engine:
    ...     engine.run("posts.csv", output="report.html").limit(10).show()
    """

    def demo(self) -> DuckDBPyRelation:
        """Load a week of invented posts, run every job on them and return the events."""
        from et_sql.demo import demo_posts

        if self.store.exists() and self.runner.count(self.store.table("posts")):
            raise EtSqlError("This database has posts already. Give the demo a new one, to keep them apart.")
        with self.store.writing():
            self.load_page("\n".join(map(json.dumps, demo_posts())).encode(), "demo")
            self.detect()
            self.dedupe()
            self.enrich()
        return self.events()
