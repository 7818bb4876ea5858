"""Gives alerts their headline, counts, places and mood, from their own posts alone."""

from collections.abc import Iterable
from typing import Any

from et_sql.alerts.tuning import CALENDAR_WORDS, OCCASION, TUNING
from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.core.templates import DATA_ROOT
from et_sql.detection import sentences, tokens, tuning
from et_sql.enrichment.entities import find_entities
from et_sql.enrichment.sentiment import find_sentiment


def word_values(store: Store) -> dict[str, Any]:
    """What the steps need to cut texts into words and sentences."""
    words = str(DATA_ROOT / "language" / "words.parquet")
    values = {
        "tuning": TUNING,
        "language_words": words,
        "calendar_words": CALENDAR_WORDS.split(),
        "language": tuning.TUNING.bursts,
        "occasion": OCCASION,
        **tokens.PATTERNS,
        **sentences.PATTERNS,
    }
    with Pipeline(store, values) as work:
        work.values["dropped_words"] = [word for (word,) in work.rows("ignored_words")]
        return values | {"stop_buckets": work.rows("stop_word_buckets")[0][0]}


def keep_on_topic(work: Pipeline, topics: Iterable[str]) -> None:
    """Take out of `raised_posts` the alerts of whose posts too few match a topic."""
    matches: set[str] = set()
    for query in topics:
        with Pipeline(work.store, {"query": query}, inputs={"posts": work.subquery("alert_texts")}) as search:
            sql = f"select id from {search.subquery('matching_posts')}"
            matches.update(id for (id,) in work.runner.rows(sql, search.values))
    posts = work.table("raised_posts")
    is_off_topic = f"avg((post_id in (select unnest($ids::varchar[])))::integer) < {TUNING.topic_share}"
    others = f"select alert from {posts} group by alert having {is_off_topic}"
    work.runner.rows(f"delete from {posts} where alert in ({others})", {"ids": list(matches)})


def describe(work: Pipeline) -> None:
    """Make `described_alerts` from the pipeline's `raised_posts`."""
    work.make("best_posts", "alert_words")
    best = work.table("best_posts")
    work.inputs |= {
        "typical_texts": f"(select alert as group_id, place, 1 as standing, words, text from {best})",
        "group_words": work.table("alert_words"),
        "posts": work.subquery("alert_texts"),
    }
    work.given({"tuning": tuning.TUNING}).make("headlines")
    # An alert has few posts, and setting out all the model's weights would take longer than reading them.
    find_sentiment(work, "sentiment_terms")
    work.make("sentiment_weights")
    terms, weights = work.table("sentiment_terms"), work.table("sentiment_weights")
    work.inputs |= {
        "sentiment_terms": terms,
        "sentiment_weights": f"(from {weights} semi join {terms} using (term))",
    }
    find_sentiment(work)
    work.inputs["posts"] = f"(select post_id as id, text from {best})"
    work.make("entity_texts")
    find_entities(work, "tagged_spans")
    work.make("described_alerts")


def replace(store: Store, alerts: str, members: str) -> None:
    """Store alerts and their posts, in place of those with the same ids."""
    where = f"where alert_id in (select alert_id from {alerts})"
    for name, rows in (("alerts", alerts), ("alert_posts", members)):
        store.runner.rows(f"delete from {store.table(name)} {where}")
        store.append(name, f"(from {rows} order by all)")


def warm_up(store: Store) -> dict[str, str]:
    """Load now what each live alert would wait for. Gives the tables that stand in for those steps."""
    from et_sql.enrichment.entities.tagger import tag

    tag(["A first text"])
    step, table = "sentiment_weights", "et_kept_sentiment_weights"
    with Pipeline(store) as work:
        find_sentiment(work, step)
        store.runner.rows(f"create temp table {table} as from {work.table(step)}")
    return {step: table}
