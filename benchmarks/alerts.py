"""How good and how quick alerts are: python -m benchmarks.alerts CORPORA_DIR [PART...]

counts    alerts a day on each corpus and with shuffled times, and how early they come on congress2020
cold      how early they come in a stream that begins an hour before each happening of congress2020
replay    `alerts` on all of covid_london
latency   a running watch, from a file of 100 posts to its alert, after covid_london and after ten times that
"""

import json
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Timer

import duckdb

from benchmarks import score_happenings, timing
from et_sql import Engine

CORPORA = ("congress2020", "covid_london", "news2012_in_chatter", "telegram_ru", "vast2014")
HAPPENINGS = Path(__file__).parent / "happenings" / "congress2020.csv"
FILE_POSTS, TRIALS = 100, 5
HOUR = timedelta(hours=1)
COPIES = (1, 10)
SETTLING_SECONDS = 30  # for the upkeep after the start, or after the last trial, to end

SHUFFLED = """
select id, created_at, text, author
from (select * exclude (created_at), row_number() over (order by md5(id::varchar)) as place from posts)
join (select created_at, row_number() over (order by id) as place from posts) using (place)
"""

COUNTS = """
select
    count(*) filter (kind = 'new'),
    count(*) filter (kind = 'new' and raised_at >= (select min(created_at) + interval 1 day from et.posts)),
    count(*) filter (kind = 'grown'),
    (select count(distinct created_at::date) from et.posts)
from et.alerts
"""

# Copies of the corpus, each before the last, so that the latest posts are the same at every length.
HISTORY = """
select id || '-' || copy as id, created_at - to_days(100 * copy::integer) as created_at, text, author
from posts, range({copies}) as copies (copy)
where created_at <= '{until}'
order by created_at
"""


def counts(corpora: Path, work: Path) -> None:
    files = {name: corpora / f"{name}.parquet" for name in CORPORA}
    files["congress2020, shuffled"] = shuffled = work / "shuffled.parquet"
    duckdb.read_parquet(str(files["congress2020"])).query("posts", SHUFFLED).write_parquet(str(shuffled))
    for name, file in files.items():
        with Engine(work / f"{file.stem}.duckdb") as engine:
            engine.load(file)
            engine.alerts()
            [(new, later, grown, days)] = engine.runner.rows(COUNTS)
        print(
            f"{name:<24} {new:4} new ({new / days:.1f} a day), {later:4} after the first day, {grown:3} grown"
        )
    print(score_happenings.score("alerts", str(HAPPENINGS), str(work / "congress2020.duckdb")))


def cold(corpora: Path, work: Path) -> None:
    posts, early, others = duckdb.read_parquet(str(corpora / "congress2020.parquet")), [], 0
    happenings = duckdb.read_csv(str(HAPPENINGS)).filter("sudden").project('happening, "at"').fetchall()
    for number, (name, at) in enumerate(happenings):
        with Engine(database := work / f"{number}.duckdb") as engine:
            part = posts.filter(f"created_at between '{at - HOUR}' and '{at + 3 * HOUR}'")
            part.write_parquet(str(file := work / "part.parquet"))
            engine.load(file)
            others += len(engine.alerts().filter("kind = 'new'"))
        rows = score_happenings.each("alerts", str(HAPPENINGS), str(database))
        [row] = [row for row in rows if row["happening"] == name]
        early.append(row["early"])
        others -= row["alerted"]
    print(
        f"From a cold start: {sum(early)} of {len(early)} by their twelfth post, with {others} other alerts"
    )


def replay(corpora: Path, work: Path) -> None:
    corpus = corpora / "covid_london.parquet"
    run = timing.median(lambda: timing.et_sql("alerts", corpus, "--format", "json"))
    timing.show("alerts on covid_london", run, timing.word_count(corpus))


def latency(corpora: Path, work: Path) -> None:
    """Each file ends with the post that sets off one of the corpus's last alerts."""
    corpus = corpora / "covid_london.parquet"
    as_loaded = "* replace (date_trunc('second', created_at) as created_at)"
    posts, baseline = duckdb.read_parquet(str(corpus)).project(as_loaded), timing.word_count(corpus).seconds
    with Engine() as engine:
        engine.load(corpus)
        times = [time for (time,) in engine.alerts().project("raised_at").fetchall()][-TRIALS:]
    until = times[0] - timedelta(hours=1)
    for copies in COPIES:
        (inbox := work / f"inbox{copies}").mkdir()
        history, database = work / "history.parquet", work / f"{copies}.duckdb"
        posts.query("posts", HISTORY.format(copies=copies, until=until)).write_parquet(str(history))
        timing.et_sql("detect", history, "--db", database)
        delays = _delays(posts.filter(f"created_at > '{until}'"), times, inbox, database)
        middle, each = median(delays), ", ".join(f"{delay:.2f}" for delay in delays)
        print(f"{copies:2} times covid_london: {middle:.2f} s, {middle / baseline:.2f} word counts ({each})")


def _delays(posts: duckdb.DuckDBPyRelation, times: list, inbox: Path, database: Path) -> list[float]:
    command = [sys.executable, "-m", "et_sql", "watch", inbox, "--db", database, "--format", "json"]
    rows, delays, sent = posts.order("created_at, id"), [], 0

    def send(end: int) -> float:
        nonlocal sent
        rows.limit(end - sent, sent).write_parquet(str(draft := inbox / ".draft"))
        draft.rename(inbox / f"{end}.parquet")
        sent = end
        return time.perf_counter()

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        # This ends the wait for an alert that never comes.
        (limit := Timer(4 * SETTLING_SECONDS * len(times), process.terminate)).start()
        for raised_at in times:
            if (end := len(rows.filter(f"created_at <= '{raised_at}'"))) - FILE_POSTS > sent:
                send(end - FILE_POSTS)
            time.sleep(SETTLING_SECONDS)
            started = send(end)
            while json.loads(process.stdout.readline())["raised_at"] < raised_at.isoformat():
                pass
            delays.append(time.perf_counter() - started)
        limit.cancel()
        process.terminate()
    return delays


PARTS = {"counts": counts, "cold": cold, "replay": replay, "latency": latency}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        with TemporaryDirectory(prefix="et-sql-") as folder:
            PARTS[part](Path(sys.argv[1]), Path(folder))
