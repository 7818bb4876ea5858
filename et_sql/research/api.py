"""The methods of `Engine` for this package."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from et_sql.core.drafts import drafts_of
from et_sql.core.pipeline import Pipeline
from et_sql.errors import EtSqlError, check_choice
from et_sql.evidence.api import Evidence
from et_sql.evidence.groups import column_named
from et_sql.evidence.listing import Time
from et_sql.research.labels import Labels, read_labels
from et_sql.research.methods import paragraph

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_IMAGES = ("png", "svg", "pdf")
_TIMELINE_EVENTS = 20
_MOST_TIMELINE_EVENTS = 200
_PRINT_DPI = 200


class Research(Evidence):
    """Draws, scores and describes the results for a paper."""

    def methods(self) -> str:
        """A paragraph for a methods section: the posts, the version, the settings and any corrections."""
        self._require_events()
        return paragraph(self.store)

    def score(
        self,
        labels: Labels | None = None,
        *,
        label: str = "label",
        id: str | None = None,
        stories: bool = False,
        daily: bool = False,
        each: bool = False,
    ) -> DuckDBPyRelation:
        """How well the events agree with your own labels: one row with F1, ARI, AMI and more.

        `labels` is a file or a data frame with the columns `id` and `label`. Without it, `label` is a column
        that the posts were loaded with. An empty label says that a post is about no event. `stories` scores
        those instead, `daily` averages ARI and AMI over the days, and `each` gives a row for each label.
        """
        self._require_events()
        if daily and each:
            raise EtSqlError("--daily changes only ARI and AMI, which --each does not give.")
        result = "label_scores" if each else "scores"
        with Pipeline(self.store, {"stories": stories, "daily": daily}) as work:
            read_labels(work, labels, label, id)
            work.make(result)
            return self.runner.relation(f"from {work.table(result)}")

    def plot(
        self,
        id: int | None = None,
        *,
        by: str | None = None,
        since: Time | None = None,
        until: Time | None = None,
        search: str | None = None,
        limit: int | None = None,
        output: str | PathLike[str] | None = None,
    ) -> "Figure":
        """A Matplotlib figure of the timeline with its top `limit` events, or of one event or story.

        `by` colours one event's posts by a column. `output` also saves it, as PNG, SVG or PDF.
        """
        try:
            from et_sql.research import plots
        except ModuleNotFoundError as error:
            raise EtSqlError("Plots need Matplotlib. Install it with: pip install 'et-sql[plots]'") from error
        file = None if output is None else Path(output).expanduser()
        if file:
            check_choice("kind of image", file.suffix[1:].lower(), _IMAGES)
        if id is None:
            if by is not None:
                raise EtSqlError("--by needs the id of an event or a story.")
            if limit is not None and not 1 <= limit <= _MOST_TIMELINE_EVENTS:
                raise EtSqlError(f"A timeline has from 1 to {_MOST_TIMELINE_EVENTS} events, not {limit}.")
            top = self.events(since=since, until=until, search=search).limit(limit or _TIMELINE_EVENTS)
            figure = plots.timeline(self.store, _records(top), since, until)
        elif search is not None or limit is not None:
            raise EtSqlError("--search and --limit choose the events of the timeline, and go with no id.")
        else:
            [details] = _records(self.show(id))
            own = self.events(story=details["story_id"]).project("event_id, coalesce(short_title, title)")
            column = by and column_named(self.store, by)
            figure = plots.event(self.store, details, dict(own.fetchall()), column, since, until)
        if file:
            with drafts_of(file) as [draft]:
                figure.savefig(draft, format=file.suffix[1:].lower(), dpi=_PRINT_DPI)
        return figure


def _records(rows: DuckDBPyRelation) -> list[dict[str, Any]]:
    return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
