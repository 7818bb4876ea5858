"""How good and how quick alerts are: python -m benchmarks.alerts CORPORA_DIR [PART...]

counts    alerts a day on each corpus and with shuffled times, and how early they come on congress2020
cold      how early they come in a stream that begins an hour before each happening of congress2020
replay    `alerts` on all of covid_london
latency   a running watch, from a file of 100 posts to its alert, after covid_london and after ten times that
"""

import json
import math
import os
import subprocess
import sys
import time
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Timer

import duckdb

from benchmarks import score_happenings, timing
from et_sql import Engine
from et_sql.alerts.tuning import TUNING

CORPORA = ("congress2020", "covid_london", "news2012_in_chatter", "telegram_ru", "vast2014")
HAPPENINGS = Path(__file__).parent / "happenings" / "congress2020.csv"
FILE_POSTS, TRIALS = 100, 3
HOUR = timedelta(hours=1)
# Copies of the history, and whether a reader holds the database. That spares the wait for a first detect.
SETUPS = ((1, False), (1, True), (10, True))
QUIET_SECONDS = 0.5  # in which a watch that has finished its work uses a tenth of a core at most
LONGEST_SECONDS = 300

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
        posts.order("created_at desc").limit(TUNING.most_recalled).write_parquet(str(work / "last.parquet"))
        engine.load(work / "last.parquet")
        times = [time for (time,) in engine.alerts().project("raised_at").fetchall()][-TRIALS:]
    until = times[0] - timedelta(hours=1)
    for number, (copies, is_held) in enumerate(SETUPS):
        (inbox := work / f"inbox{number}").mkdir()
        history, database = work / "history.parquet", work / f"{number}.duckdb"
        posts.query("posts", HISTORY.format(copies=copies, until=until)).write_parquet(str(history))
        timing.et_sql("load" if is_held else "detect", history, "--db", database)
        with duckdb.connect(database, read_only=True) if is_held else nullcontext():
            delays = _delays(posts.filter(f"created_at > '{until}'"), times, inbox, database)
        middle, each = median(delays), ", ".join(f"{delay:.2f}" for delay in delays)
        name = f"{copies:2} times covid_london, database {'held by a reader' if is_held else 'kept up'}"
        print(f"{name}: {middle:.2f} s, {middle / baseline:.2f} word counts ({each})", flush=True)


def _delays(posts: duckdb.DuckDBPyRelation, times: list, inbox: Path, database: Path) -> list[float]:
    command = [sys.executable, "-m", "et_sql", "watch", inbox, "--db", database, "--format", "json"]
    rows, delays, sent = posts.order("created_at, id"), [], 0

    def send(end: int) -> float:
        nonlocal sent
        rows.limit(end - sent, sent).write_parquet(str(draft := inbox / ".draft"))
        draft.rename(inbox / f"{end}.parquet")
        sent = end
        return time.perf_counter()

    with (
        (notes := database.with_suffix(".log")).open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        # This ends the wait for an alert that never comes.
        (limit := Timer(LONGEST_SECONDS, process.terminate)).start()
        for raised_at in times:
            if (end := len(rows.filter(f"created_at <= '{raised_at}'"))) - FILE_POSTS > sent:
                send(end - FILE_POSTS)
            _settle(process.pid)
            started = send(end)
            if not any(json.loads(line)["raised_at"] >= raised_at.isoformat() for line in process.stdout):
                limit.cancel()
                sys.exit(f"The watch did not raise the alert of {raised_at}.\n{notes.read_text()}")
            delays.append(time.perf_counter() - started)
        limit.cancel()
        process.terminate()
    return delays


def _settle(pid: int) -> None:
    """Wait until the process has nothing left to do."""

    def used() -> float:
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    before = -math.inf
    while (now := used()) - before > QUIET_SECONDS / 10:
        before = now
        time.sleep(QUIET_SECONDS)


PARTS = {"counts": counts, "cold": cold, "replay": replay, "latency": latency}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        with TemporaryDirectory(prefix="et-sql-") as folder:
            PARTS[part](Path(sys.argv[1]), Path(folder))
