"""Posts that are hard to find events in, and a way to run one stage of detection on a few rows."""

from datetime import timedelta
from functools import cache
from itertools import accumulate

import duckdb
from streams import Stream
from support import START, add_posts

from et_sql import Settings
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import literal
from et_sql.detection.functions import detection_functions
from et_sql.detection.stages import values_of

# What is chosen for a long file in UTC, which a search for "coronavirus" has made.
LONG_FILE = {
    "all_posts": 1000,
    "file_days": 10,
    "hours_in_day": 24,
    "pace": 1,
    "tick_minutes": 5,
    "grain_hours": 0,
    "last_day": 9,
    "search_pattern": "corona",
    "day_origin": 0,
    "block_origin": 0,
    "block_seconds": 3600,
}


@cache
def _english():
    file = values_of(Settings())["language_words"]
    sql = "select word, rate from read_parquet(?) where language = 'en' order by word"
    words, rates = zip(*duckdb.execute(sql, [file]).fetchall(), strict=True)
    return words, list(accumulate(rates))


class Talk(Stream):
    """A stream whose chatter is English words, each as common as it is in the language."""

    def filler(self, count):
        words, rates = _english()
        return " ".join(self.random.choices(words, cum_weights=rates, k=count))

    def chatter(self, day, count, hours=24):
        return self.add("chatter", day, count, lambda: self.filler(14), hours=hours)

    def saying(self, phrases, each=3, always=""):
        """A writer of posts that say some of `phrases`, which are parted by commas, among other words."""

        def write():
            said = self.random.sample(phrases.split(", "), each)
            return " ".join([always, *(f"{phrase} {self.filler(2)}" for phrase in said)]).strip()

        return write

    def news(self, kind, hour, count, write, *, fade=1.5, **columns):
        """Posts that begin at `hour` and thin out, with a mean delay of `fade` hours."""
        self.add(kind, 0, count, write, **columns)
        for post in self.posts[-count:]:
            delay = self.random.expovariate(1 / fade)
            post["created_at"] = START + timedelta(seconds=round((hour + delay) * 3600))
        return self

    def between(self, first_hour, last_hour):
        """Keep the posts of these hours, as an export does."""
        self.posts = [post for post in self.posts if first_hour <= hours(post["created_at"]) < last_hour]
        return self


def hours(time):
    return (time - START) / timedelta(hours=1)


def records(relation):
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def events_of(engine, stream):
    """The stored events, best first, each with the `kinds` of its posts and the commonest as its `kind`."""
    return [
        event | {"kinds": kinds, "kind": max(kinds, key=kinds.get)}
        for event, kinds in zip(records(engine.events()), stream.kinds(engine), strict=True)
    ]


def found_in(engine, stream, **options):
    add_posts(engine, stream.rows())
    engine.detect(**options)
    return events_of(engine, stream)


def table(columns, *rows):
    """A few rows as a subquery, to stand for a step's table."""
    values = ", ".join(f"({', '.join(map(_cell, row))})" for row in rows)
    return f"(from (values {values}) as given ({columns}))"


def _cell(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_cell, value))}]"
    if isinstance(value, str):
        return literal(value)
    if isinstance(value, float):
        return f"{value!r}::double"
    return f"timestamp '{value}'" if hasattr(value, "hour") else "null" if value is None else str(value)


def rows_out(engine, step, columns, values=None, **inputs):
    """Some columns of a step's rows, in order. `inputs` stand for the tables that it refers to."""
    given = values_of(Settings()) | LONG_FILE | (values or {})
    with (
        detection_functions(engine.runner),
        Pipeline(engine.store, given, inputs=inputs, variant="default") as steps,
    ):
        steps.make(step)
        return engine.runner.rows(f"select {columns} from {steps.table(step)} order by all")
