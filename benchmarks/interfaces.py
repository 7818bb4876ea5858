"""Times each feature as a command, in Python and in SQL.

A size is small (vast2014, 3,872 posts), medium (congress2020, 131,128), large (ten times covid_london, 5.7
million), a Parquet file of posts, or a database that `et-sql run` has made. On a database, only the features
that leave it as it was are timed. Over a million posts, the jobs that write run only as commands.
"""

import os
import resource
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import duckdb

from benchmarks import timing
from benchmarks.detection import TEN_TIMES, derived
from et_sql import Engine
from et_sql.core.layout import VIEWS
from et_sql.evidence.choices import Part

CORPORA = {"small": "vast2014", "medium": "congress2020", "large": "covid_london"}
MOST_TO_REPEAT = 1_000_000
WORD, COMMON_WORD = "police", "the"
PART_VIEWS = {"posts": "event_post_details", "events": "story_events"}

Clock = Callable[[], float]


@dataclass(frozen=True)
class Feature:
    name: str
    command: tuple[object, ...] = ()
    python: Callable[[Engine], object] | None = None
    sql: str | None = None


def writing(file: Path, scratch: Path) -> Iterator[Feature]:
    """In this order, on one database. The last fiftieth of the posts comes later."""
    early, late = scratch / "early.parquet", scratch / "late.parquet"
    is_early = "created_at < (select quantile_disc(created_at, 0.98) from corpus)"
    derived(file, f"from corpus where {is_early}", early)
    derived(file, f"from corpus where not {is_early}", late)
    yield Feature("load", ("load", early), lambda engine: engine.load(early))
    yield Feature("topic, only loaded", ("topic", WORD), lambda engine: engine.topic(WORD))
    for job in ("detect", "dedupe", "enrich", "alerts"):
        yield Feature(job, (job,), getattr(Engine, job))
    yield Feature("update, 2% more posts", ("update", late), lambda engine: engine.update(late))
    yield Feature("update, nothing new", ("update",), Engine.update)
    yield Feature("unload those 2%", ("unload", late), lambda engine: engine.unload(late))
    inbox = scratch / "inbox"
    inbox.mkdir()
    late.rename(inbox / late.name)
    yield Feature(
        "watch --once, those 2%", ("watch", inbox, "--once"), partial(Engine.watch, target=inbox, once=True)
    )


def running(file: Path, scratch: Path) -> Iterator[Feature]:
    """On a new database, which is then the one that is read."""
    page = scratch / "run.html"
    yield Feature("run", ("run", file, "-o", page), lambda engine: engine.run(file, output=page))


def reading(database: Path, scratch: Path) -> Iterator[Feature]:
    labels, page, image, out = (scratch / name for name in ("labels.parquet", "a.html", "a.png", "export"))
    with duckdb.connect(database, read_only=True) as connection:
        connection.sql("select post_id as id, event_id % 80 as label from et.event_posts").write_parquet(
            str(labels)
        )
        top = connection.sql("select event_id, story_id from et.events order by rank limit 2").fetchall()
    (id, story), (other, _) = top
    yield Feature("sources", ("sources",), Engine.sources, "from et.sources")
    yield Feature("events", ("events",), Engine.events, "from et.events_between(null, null)")
    yield Feature(
        "events --search",
        ("events", "--search", WORD),
        partial(Engine.events, search=WORD),
        f"from et.search_events('{WORD}')",
    )
    yield Feature(
        "show", ("show", id), lambda engine: (engine.show(id), engine.opinion(id)), f"from et.posts_of({id})"
    )
    yield Feature(
        "show a story", ("show", story), partial(Engine.show, id=story), f"from et.timeline_of({story})"
    )
    for part in get_args(Part):
        view = PART_VIEWS.get(part, f"event_{part}")
        yield Feature(
            f"show {part}",
            ("show", id, part),
            partial(Engine.show, id=id, part=part),
            f"from et.{view} where event_id = {id}",
        )
    yield Feature(
        "show --by",
        ("show", id, "--by", "author"),
        partial(Engine.show, id=id, by="author"),
        f"from et.event_groups where event_id = {id} and field = 'author'",
    )
    for word in (WORD, COMMON_WORD):
        yield Feature(
            f"topic {word}", ("topic", word), partial(Engine.topic, query=word), f"from et.topic('{word}')"
        )
    moods = "from et.event_moods"
    yield Feature("query", ("query", moods), lambda engine: engine.query(moods), moods)
    for option, edit in (("--hide", {"hide": True}), ("--undo", {"undo": True})):
        yield Feature(f"edit {option}", ("edit", id, option), partial(Engine.edit, id=other, **edit))
    yield Feature("score", ("score", labels), lambda engine: engine.score(labels))
    yield Feature("methods", ("methods",), Engine.methods)
    yield Feature("plot", ("plot", "-o", image), partial(Engine.plot, output=image))
    yield Feature("export", ("export", out), lambda engine: engine.export(out, overwrite=True))
    yield Feature("report", ("report", "-o", page), lambda engine: engine.report(page))
    for view in VIEWS:
        yield Feature(f"all of {view}", sql=f"from et.{view}")


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def time_feature(feature: Feature, database: Path, own: Path | None, clock: Clock) -> None:
    """Python works on its `own` database. The command's memory shows only if it is more than ours."""
    seconds: list[float | None] = [None, None, None]
    gigabytes = None
    if feature.command:
        started = clock()
        gigabytes = timing.et_sql(*feature.command, "--db", database).gigabytes
        seconds[0] = clock() - started
        if gigabytes <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:
            gigabytes = None  # a new process starts with the peak of its parent
    if feature.python and own:
        started = clock()
        with Engine(own) as engine:
            feature.python(engine)
        seconds[1] = clock() - started
    if feature.sql:
        with duckdb.connect(database, read_only=True) as connection:
            connection.execute("set enable_progress_bar = false")
            started = clock()
            connection.execute(f"create temp table answer as {feature.sql}")
            seconds[2] = clock() - started
    figures = "".join(" " * 9 if figure is None else f"{figure:9.2f}" for figure in (*seconds, gigabytes))
    print(f"{feature.name:<28}{figures}".rstrip(), flush=True)


def measure(given: Path, scratch: Path, clock: Clock) -> None:
    print(f"\n{given.name:<28}  Command   Python      SQL       GB")
    database = given
    if given.suffix == ".parquet":
        is_small = len(duckdb.read_parquet(str(given))) <= MOST_TO_REPEAT
        for features in (writing, running):
            database, own = (scratch / f"{features.__name__}_{way}.duckdb" for way in ("command", "python"))
            for feature in features(given, scratch):
                time_feature(feature, database, own if is_small else None, clock)
    for feature in reading(database, scratch):
        time_feature(feature, database, database, clock)


def main() -> None:
    parser = ArgumentParser("python -m benchmarks.interfaces", description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("sizes", nargs="*", default=["small", "medium"])
    parser.add_argument("--cpu", action="store_true", help="Give CPU seconds, not wall time.")
    given = parser.parse_intermixed_args()
    for size in given.sizes:
        with TemporaryDirectory() as scratch:
            file = given.corpora / f"{CORPORA[size]}.parquet" if size in CORPORA else Path(size)
            if size == "large":
                file = derived(file, TEN_TIMES, Path(scratch, "ten_times.parquet"))
            measure(file, Path(scratch), cpu_seconds if given.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
