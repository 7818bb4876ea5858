"""Near-duplicates against their targets: python -m benchmarks.duplicates CORPORA_DIR [PART...]

The parts are recall, speed, floods and table1, all by default. The part scale is slow, and must be named.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from benchmarks import all_pairs, timing
from benchmarks.detection import TEN_TIMES, derived
from et_sql import Engine, Settings
from et_sql.duplicates.measures import MEASURES

SAMPLE = 20_000
CDIST_ROWS = 50  # of the sample; the time of all pairs is scaled up from theirs

# The paper's best times in seconds, with a cache and without stop words, on its own posts and computer.
PAPER = {"jaro-winkler": 106, "levenshtein": 687, "needleman-wunsch": 1282, "smith-waterman": 1431}

# The ten copies of a post in TEN_TIMES are near-duplicates, so most posts must be compared. Here each copy
# spells all its long words anew, and has about as many repeats as covid_london.
TEN_APART = r"""
select
    id || '-' || copy as id,
    created_at + to_days(96 * copy::integer) as created_at,
    if(copy = 0, text, regexp_replace(text, '[a-zA-Z]{5}', '\0' || chr(96 + copy::integer), 'g')) as text,
    author
from corpus, range(10) as copies (copy)
"""

_ALL_PAIRS = "texts as a join texts as b on a.text < b.text"
_OFFER = "'Claim your free prize today and tell all of your friends about this wonderful offer'"
_CODE = "translate(n::varchar, '0123456789', 'bcdfghjklm')"
FLOODS = {
    "a number differs": f"{_OFFER} || ', winner ' || n",
    "a tag differs": f"{_OFFER} || if(n = 0, '', ' #' || {_CODE})",
    "a word differs": f"{_OFFER} || ' winner' || {_CODE} || ' right now'",
    "tags and cuts differ": f"""if(n % 2 = 0, '#' || {_CODE} || ': ' || left({_OFFER}, 40 + n % 41) || '…',
        {_OFFER} || ' ' || n)""",
}


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def engine_with(posts: str, values: dict | None = None, database: Path | None = None) -> Engine:
    engine = Engine(database)
    add(engine, posts, values)
    return engine


def add(engine: Engine, posts: str, values: dict | None) -> None:
    with engine.store.writing():
        columns = "id::varchar as id, created_at, text, false as is_repost"
        engine.runner.rows(f"insert into et.posts by name select {columns} from ({posts})", values)


def first_posts(file: Path, count: int) -> Engine:
    posts = "from read_parquet($file) order by created_at, id limit $count"
    return engine_with(posts, {"file": str(file), "count": count})


def recall(corpora: Path, _: Path) -> None:
    with first_posts(corpora / "crisis26.parquet", SAMPLE) as engine:
        ours = min(seconds(engine.dedupe) for _ in range(3))
        found = {post: kept for post, kept, _ in engine.store.read("duplicate_posts").fetchall()}
        expected = all_pairs.duplicates(engine, Settings())
        texts = [post.clean for post in all_pairs.cleaned_posts(engine)]
    same = len(found.items() & expected.items())
    print(
        f"{SAMPLE:,} posts of crisis26: {same:,} of the {len(expected):,} repeats that all pairs give", end=""
    )
    print(f" ({same / len(expected):.2%}), and {len(found) - same} others")
    rows = texts[:: len(texts) // CDIST_ROWS]
    part = seconds(lambda: process.cdist(rows, texts, scorer=JaroWinkler.similarity, workers=-1))
    theirs = part * (len(texts) - 1) / 2 / len(rows)
    print(
        f"  dedupe {ours:.2f} s; cdist, scaled up from {len(rows)} rows, {theirs:.0f} s: {theirs / ours:.0f}x"
    )


def speed(corpora: Path, scratch: Path) -> None:
    file = corpora / "covid_london.parquet"
    baseline = timing.word_count(file)
    timing.show("word count of covid_london", baseline, baseline)
    timing.show("et-sql dedupe FILE", timing.et_sql("dedupe", file), baseline)
    values = {"file": str(file)}
    days = "select created_at::date as day, count(*) from read_parquet($file) group by day order by day desc"
    values["day"], posts = duckdb.execute(days, values).fetchall()[0]
    database = scratch / "posts.duckdb"
    with engine_with("from read_parquet($file) where created_at < $day", values, database) as engine:
        full = seconds(engine.dedupe)
        add(engine, "from read_parquet($file) where created_at >= $day", values)
        more = seconds(engine.dedupe_new)
    print(
        f"Once loaded: {full:.2f} s. Adding the last day, of {posts:,} posts: {more:.2f} s, {more / full:.0%}"
    )


def scale(corpora: Path, scratch: Path) -> None:
    file = corpora / "covid_london.parquet"
    once = timing.et_sql("dedupe", file)
    timing.show("et-sql dedupe FILE", once, once)
    for name, sql in (("as near-copies", TEN_TIMES), ("spelt apart", TEN_APART)):
        large = derived(file, sql, scratch / "large.parquet")
        timing.show(f"ten times the posts, {name}", timing.et_sql("dedupe", large), once)


def floods(*_: Path) -> None:
    for name, text in FLOODS.items():
        times = []
        for count in (25_000, 100_000):
            posts = (
                f"select n as id, make_timestamp(n) as created_at, {text} as text from range({count}) as t(n)"
            )
            with engine_with(posts) as engine:
                times.append(seconds(engine.dedupe))
        print(f"One template, {name}: 25,000 posts {times[0]:.2f} s, 100,000 posts {times[1]:.2f} s")


def table1(corpora: Path, _: Path) -> None:
    with first_posts(corpora / "crisis26.parquet", 2000) as engine:
        engine.register_functions()
        texts = [post.clean for post in all_pairs.cleaned_posts(engine)]
        # Comparing each distinct text once does what the paper's cache does.
        engine.runner.rows("create table texts as select distinct unnest($texts) as text", {"texts": texts})
        print("All pairs of 2,000 posts, without stop words, by the SQL functions:")
        for name, function in MEASURES.items():
            sql = f"select avg(et_{function.__name__}(a.text, b.text)) from {_ALL_PAIRS}"
            ours = seconds(lambda sql=sql: engine.runner.rows(sql))
            print(f"  {name:<17} {ours:6.1f} s; the paper {PAPER[name]:5,} s", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (recall, speed, floods, table1, scale)}
    if len(sys.argv) < 2 or not parts.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or [name for name in parts if name != "scale"]:
            parts[name](Path(sys.argv[1]), Path(scratch))


if __name__ == "__main__":
    main()
