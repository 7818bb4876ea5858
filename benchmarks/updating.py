"""What keeping up costs and loses: python -m benchmarks.updating CORPORA_DIR [PART...]

cost       one day added to covid_london, and nothing, against a full run
agreement  congress2020 fed day by day, against one run
every-job  as cost, with duplicates, sentiment and entities too; slow, so it runs only when named
"""

import shutil
import sys
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import duckdb

from benchmarks import timing
from et_sql import Engine
from et_sql.detection import tuning

DAY = timedelta(days=1)
UPDATES = 31
FEWEST_POSTS = 50  # of an event of the one run that is looked for
SCORED_DAYS = 7  # the last ones, after each of which the updates are compared with one run up to then
WAYS = {
    "as in a large database": tuning.Update(fewest_for_window=0),
    "in windows alone": tuning.Update(fewest_for_window=0, most_growth=UPDATES),
    "by default": tuning.Update(),
}

F1 = """
with truth as (
    select post_id, event_id as label, count(*) over (partition by event_id) as size from read_parquet($whole)
),
fits as (
    select label, 2 * count(event_id) / (any_value(size) + coalesce(any_value(posts), 0)) as f1
    from truth
    left join et.event_posts using (post_id)
    left join et.events using (event_id)
    where size >= $fewest
    group by label, event_id
)
select avg(f1) from (select max(f1) as f1 from fits group by label)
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
    again = timing.median(lambda: timing.et_sql("update", day, "--db", work / "copy.duckdb"))
    timing.show("update with nothing new", again, full)


def agreement(corpora: Path, work: Path) -> None:
    corpus, file = corpora / "congress2020.parquet", work / "day.parquet"
    later = days(corpus)[-UPDATES:]
    members = {day: str(work / f"{day:%F}.parquet") for day in later[-SCORED_DAYS:]}

    def tally(engine: Engine) -> str:
        [(events, posts)] = engine.events().aggregate("count(*), sum(posts)").fetchall()
        return f"{events:,} events with {posts:,} posts"

    for day, path in members.items():
        with Engine() as whole:
            cut(corpus, file, until=day + DAY)
            whole.update(file)
            whole.query("from event_posts").write_parquet(path)
            if day == later[-1]:
                print(f"congress2020, one run: {tally(whole)}", flush=True)
    for name, update in WAYS.items():
        with Engine() as daily, patch.object(tuning, "TUNING", replace(tuning.TUNING, update=update)):
            cut(corpus, file, until=later[0])
            daily.update(file)
            scores = []
            for day in later:
                cut(corpus, file, day, day + DAY)
                daily.update(file)
                if day in members:
                    scores.append(daily.runner.value(F1, {"whole": members[day], "fewest": FEWEST_POSTS}))
            each = " ".join(f"{score:.2f}" for score in scores)
            print(f"  {UPDATES} updates, {name}: {tally(daily)}, F1 {scores[-1]:.3f} ({each})", flush=True)


PARTS = {
    "cost": cost,
    "agreement": agreement,
    "every-job": partial(cost, jobs=("dedupe", "enrich")),
}

if __name__ == "__main__":
    for part in sys.argv[2:] or ("cost", "agreement"):
        with TemporaryDirectory(prefix="et-sql-") as folder:
            PARTS[part](Path(sys.argv[1]), Path(folder))
