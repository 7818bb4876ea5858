"""What keeping up costs and loses: python -m benchmarks.updating CORPORA_DIR [PART...]

cost       one day added to covid_london, against a full run
quality    news2012 fed day by day, against one run
delay      how soon watch reports the events of news2012, fed hour by hour
every-job  as cost, with duplicates, sentiment and entities too; slow, so it runs only when named
"""

import shutil
import sys
import time
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median as middle
from statistics import quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

import duckdb

from benchmarks import timing
from et_sql import Engine
from et_sql.detection import updating
from et_sql.warehouse.folder import Folder
from et_sql.warehouse.watching import watch

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
HISTORY, WATCHED = 5 * DAY, 2 * DAY
FEWEST_POSTS = 20  # of a labelled event whose delay is measured
FEWEST_FOR_WINDOW = 5_000  # so that news2012 is also updated as a large database would be

F1 = """
with truth as (select id, label, count(*) over (partition by label) as size from read_parquet($corpus)),
fits as (
    select label, 2 * count(event_id) / (any_value(size) + coalesce(any_value(posts), 0)) as f1
    from truth
    left join et.event_posts on post_id = id
    left join et.events using (event_id)
    group by label, event_id
)
select avg(f1) from (select max(f1) as f1 from fits group by label)
"""

LABEL_TIMES = """
select label, list(created_at order by created_at) from read_parquet($corpus)
where created_at < $until
group by label
"""

MAJORITY_LABEL = """
select label from et.event_posts join read_parquet($corpus) on id = post_id
where event_id = $event
group by label
qualify 2 * count(*) > sum(count(*)) over ()
"""


def cut(corpus: Path, file: Path, since: datetime = datetime.min, until: datetime = datetime.max) -> bool:
    """Write the posts of a time range, if there are any."""
    rows = "from read_parquet($corpus) where created_at >= $since and created_at < $until"
    values = {"corpus": str(corpus), "since": since, "until": until, "file": str(file)}
    [(posts,)] = duckdb.execute(f"copy ({rows}) to $file", values).fetchall()
    if not posts:
        file.unlink()
    return bool(posts)


def days(corpus: Path) -> list[datetime]:
    sql = "select distinct date_trunc('day', created_at) from read_parquet(?) order by 1"
    return [day for (day,) in duckdb.execute(sql, [str(corpus)]).fetchall()]


def cost(corpora: Path, work: Path, jobs: tuple[str, ...] = ()) -> None:
    corpus, earlier, day = corpora / "covid_london.parquet", work / "earlier.parquet", work / "day.parquet"
    last = days(corpus)[-1]
    cut(corpus, earlier, until=last)
    cut(corpus, day, since=last)

    def full_run(posts: Path, database: Path) -> timing.Run:
        runs = [timing.et_sql("detect", posts, "--db", database)]
        runs += [timing.et_sql(job, "--db", database) for job in jobs]
        return timing.Run(sum(run.seconds for run in runs), max(run.gigabytes for run in runs), "")

    def update() -> timing.Run:
        return timing.et_sql(
            "update", day, "--db", shutil.copy(work / "earlier.duckdb", work / "copy.duckdb")
        )

    full_run(earlier, work / "earlier.duckdb")
    full, added = full_run(corpus, work / "full.duckdb"), timing.median(update)
    timing.show(f"covid_london: {', '.join(('detect', *jobs))}", full, full)
    timing.show(f"update with its last day ({added.seconds / full.seconds:.0%})", added, full)
    print(added.notes, end="")


def quality(corpora: Path, work: Path) -> None:
    corpus, file = corpora / "news2012.parquet", work / "day.parquet"
    with Engine() as whole, Engine() as daily, Engine() as windowed:
        whole.update(corpus)
        for day in days(corpus):
            cut(corpus, file, day, day + DAY)
            daily.update(file)
            with patch.object(updating, "FEWEST_FOR_WINDOW", FEWEST_FOR_WINDOW):
                windowed.update(file)
        for name, engine in (("one run", whole), ("day by day", daily), ("in windows", windowed)):
            f1 = engine.runner.value(F1, {"corpus": str(corpus)})
            block = engine.detection_settings().block
            print(f"news2012, {name:<10}  F1 {f1:.3f}, {len(engine.events())} events, blocks of {block}")


def delay(corpora: Path, work: Path) -> None:
    corpus, inbox = corpora / "news2012.parquet", work / "inbox"
    start = now = days(corpus)[0] + HISTORY
    inbox.mkdir()
    cut(corpus, inbox / "history.parquet", until=start)
    reports: list[tuple[str | None, datetime]] = []

    def report(engine: Engine, events: duckdb.DuckDBPyRelation) -> None:
        for (event,) in events.project("event_id").fetchall():
            reports.append(
                (engine.runner.value(MAJORITY_LABEL, {"corpus": str(corpus), "event": event}), now)
            )

    look, rounds = partial(watch, partial(Engine, work / "live.duckdb"), Folder(inbox), report), []
    look()
    while now < start + WATCHED:
        now += HOUR
        if cut(corpus, inbox / f"{now:%d-%H}.parquet", now - HOUR, now):
            started = time.perf_counter()
            look()
            rounds.append(time.perf_counter() - started)

    first_reports = dict(reversed(reports))
    labelled = duckdb.execute(LABEL_TIMES, {"corpus": str(corpus), "until": now}).fetchall()
    begun = {label: times for label, times in labelled if len(times) >= FEWEST_POSTS and times[0] >= start}
    found = [(times, first_reports[label]) for label, times in begun.items() if label in first_reports]
    print(f"news2012, hour by hour: {len(found)} of the {len(begun)} events that began were reported")
    for name, values in {
        "minutes after its first post": [(at - times[0]).total_seconds() / 60 for times, at in found],
        "minutes after its tenth post": [(at - times[9]).total_seconds() / 60 for times, at in found],
        "posts by then": [sum(posted < at for posted in times) for times, at in found],
    }.items():
        print(f"  {name}: quartiles {', '.join(f'{value:.0f}' for value in quantiles(values))}")
    live = [(label, at) for label, at in reports if at > start]
    again = [label for label, at in live if label is not None and first_reports[label] < at]
    print(f"  {len(live)} reports, {len(again)} of them of a labelled event that had been reported")
    print(f"  the database ends at {(work / 'live.duckdb').stat().st_size / 1e6:.0f} MB")
    print(
        f"  from seeing a file to its report, without the pause between looks: median {middle(rounds):.2f} s"
    )


PARTS = {
    "cost": cost,
    "quality": quality,
    "delay": delay,
    "every-job": partial(cost, jobs=("dedupe", "enrich")),
}

if __name__ == "__main__":
    for part in sys.argv[2:] or ("cost", "quality", "delay"):
        with TemporaryDirectory(prefix="et-sql-") as folder:
            PARTS[part](Path(sys.argv[1]), Path(folder))
