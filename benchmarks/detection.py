"""Times `detect` beside a word count: python -m benchmarks.detection CORPORA_DIR [PART...]

headline  the default method on covid_london, with its slowest steps and its share of time on one core
commands  the paper's method, --db, vast2014 and --help
shapes    one enormous event, and 10,000 blocks, each at two sizes
scale     ten times covid_london, with its peak memory; slow, so it runs only when named
limited   the same with --memory-limit 2GB; it too runs only when named
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks import timing

# Each copy comes 96 days after the last, with a third of the rarer words spelt anew, as names would be.
TEN_TIMES = """
with words as (
    select id, unnest(words) as word, generate_subscripts(words, 1) as place
    from (select id, string_split(text, ' ') as words from corpus)
),
common as (select word from words group by word order by count(*) desc, word limit 2000),
marked as (
    select id, list(word order by place) as words, list(is_rare order by place) as rare
    from (select *, word not in (from common) as is_rare from words)
    group by id
)
select
    id || '-' || copy as id,
    created_at + to_days(96 * copy::integer) as created_at,
    array_to_string(list_transform(words, lambda word, place: if(
        copy > 0 and rare[place] and hash(word, copy) % 3 = 0, 'z' || copy || word, word
    )), ' ') as text,
    author
from marked join corpus using (id), range(10) as copies (copy)
"""

# Half of the posts are about one thing, in one hour.
ONE_EVENT = """
select
    id,
    if(hash(id) % 2 = 0, timestamp '2020-04-15' + to_seconds(hash(id, 1) % 3600), created_at) as created_at,
    if(hash(id) % 2 = 0, 'Huge earthquake hits Lisbon: ' || text, text) as text
from corpus where hash(id, 2) % 4 < {quarters}
"""
MANY_BLOCKS = "select * from corpus where created_at < timestamp '2020-03-01' + interval {days} day"


def derived(corpus: Path, sql: str, file: Path) -> Path:
    with duckdb.connect() as connection:
        connection.execute("set enable_progress_bar = false")
        connection.read_parquet(str(corpus)).query("corpus", sql).write_parquet(str(file), compression="zstd")
    return file


def timed(covid: Path, method: str, words: timing.Run) -> None:
    run = timing.median(lambda: timing.et_sql("detect", covid, "--method", method, "--timings"))
    timing.show(f"detect --method {method}", run, words)
    steps = sorted((line for line in run.notes.splitlines() if "% " in line), reverse=True)
    print(*steps[:10], sep="\n")


def headline(covid: Path, _: Path) -> None:
    words = timing.word_count(covid)
    timing.show("word count of covid_london", words, words)
    timed(covid, "default", words)
    print(f"Time on one core only: {timing.one_core_share('detect', covid):.0%}")


def commands(covid: Path, scratch: Path) -> None:
    words = timing.word_count(covid)
    timed(covid, "paper", words)
    timing.show("detect with --db", timing.et_sql("detect", covid, "--db", scratch / "events.duckdb"), words)
    vast = covid.with_name("vast2014.parquet")
    timing.show("detect on vast2014", timing.median(lambda: timing.et_sql("detect", vast)), words)
    timing.show("--help", timing.median(lambda: timing.et_sql("--help")), words)


def shapes(covid: Path, scratch: Path) -> None:
    cases = [(f"one event, {n} quarters of the posts", ONE_EVENT.format(quarters=n), ()) for n in (1, 4)]
    cases += [(f"{n * 120:,} blocks", MANY_BLOCKS.format(days=n), ("--block", "12m")) for n in (30, 95)]
    for name, sql, options in cases:
        file = derived(covid, sql, scratch / "shape.parquet")
        timing.show(
            f"{name}, against its word count",
            timing.et_sql("detect", file, *options),
            timing.word_count(file),
        )


def scale(covid: Path, scratch: Path, *options: str) -> None:
    large = scratch / "large.parquet"
    if not large.exists():
        derived(covid, TEN_TIMES, large)
    once = timing.median(lambda: timing.et_sql("detect", covid))
    timing.show("detect on covid_london", once, once)
    timing.show(" ".join(("ten times the posts", *options)), timing.et_sql("detect", large, *options), once)


def limited(covid: Path, scratch: Path) -> None:
    scale(covid, scratch, "--memory-limit", "2GB")


def main(corpora: str, *parts: str) -> None:
    runs = {run.__name__: run for run in (headline, commands, shapes, scale, limited)}
    with TemporaryDirectory() as scratch:
        for part in parts or ("headline", "commands", "shapes"):
            runs[part](Path(corpora, "covid_london.parquet"), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
