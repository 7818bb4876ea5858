"""The methods of `Engine` for this package."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Unpack

from et_sql.core.drafts import drafts_of
from et_sql.detection.api import Detection
from et_sql.detection.options import DetectOptions, settings_from
from et_sql.errors import EtSqlError
from et_sql.evidence.groups import column_named
from et_sql.reporting.contents import report_contents
from et_sql.reporting.document import checked_path, render
from et_sql.reporting.inline import Report, ReportFile
from et_sql.settings import Settings
from et_sql.topics.api import Topics

EVENTS = 500
MOST_EVENTS = 10_000
POSTS = 9_000
MOST_POSTS = 200_000


class Reporting(Detection, Topics):
    """Writes the results as one page."""

    def report(
        self,
        path: str | PathLike[str] | None = None,
        *,
        topic: str | None = None,
        title: str | None = None,
        by: str | None = None,
        limit: int = EVENTS,
        posts: int = POSTS,
        **options: Unpack[DetectOptions],
    ) -> ReportFile | Report:
        """Write the top `limit` events as one HTML file that opens offline, and return its path.

        With no `path`, return the page itself. A notebook shows it either way.
        `topic` is a query, whose answer gets a section. `by` names a column whose groups are compared.
        The page holds about `posts` of the events' posts. Times are in `time_zone`, or in that of `detect`.
        If `detect` has never run, it runs now with its `options`, which must otherwise agree with that run.
        Nothing else is stored.
        """
        file = None if path is None else checked_path(path)
        if not 1 <= limit <= MOST_EVENTS:
            raise EtSqlError(f"A report can show from 1 to {MOST_EVENTS:,} events, not {limit:,}.")
        if not 0 <= posts <= MOST_POSTS:
            raise EtSqlError(f"A report can hold from 0 to {MOST_POSTS:,} posts, not {posts:,}.")
        stored = self.detection_settings()
        settings = agreed_settings(options, stored)
        self.store.require()
        by = None if by is None else column_named(self.store, by)
        answer = (
            None if topic is None else self.topic(topic, order="popular", limit=18, groups=8, per_group=6)
        )
        if stored is None:
            self.detect(settings)
        contents = report_contents(
            self.store, most_events=limit, most_posts=posts, zone=settings.time_zone, by=by, topic=answer
        )
        contents["title"] = title
        if not contents["events"]:
            contents["why_no_events"] = self.why_no_events()
        if (unseen := contents["totals"]["unseen_posts"]) > 0:
            self.observer.note(f"Posts newer than the results: {unseen:,}. `update` takes them in.")
        if contents["sampled"]:
            self.observer.note("Moods and names come from a sample of the posts. After `enrich`, from all.")
        page = render(contents)
        if file is None:
            return Report(page)
        with drafts_of(file) as (draft,):
            draft.write_bytes(page.encode(errors="replace"))
        return ReportFile(file)


def agreed_settings(options: Mapping[str, Any], stored: Settings | None) -> Settings:
    """A report never replaces stored events with those of other settings. Only its time zone may differ."""
    settings = settings_from(options, stored)
    for name in sorted(options.keys() - {"time_zone"}):
        if stored and getattr(stored, name) != getattr(settings, name):
            raise EtSqlError(
                f"This database's events were found with another value of {name.replace('_', ' ')}. "
                "Leave that option out, or give it to `detect` first."
            )
    return settings
