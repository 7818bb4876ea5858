"""Runs the entity steps on a few posts."""

from collections import namedtuple

from support import add_posts

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.entities import find_entities

Mention = namedtuple("Mention", "words kind name start end lat lon place_type region country")


def mentions(texts, **columns):
    """For each text, its mentions in order. `columns` are the same for every post."""
    with Engine() as engine, Pipeline(engine.store) as pipeline:
        add_posts(engine, [{"text": text, **columns} for text in texts])
        find_entities(pipeline)
        rows = pipeline.rows("post_entities")
    found = [[] for _ in texts]
    for post_id, kind, name, start, end, *position in sorted(rows, key=lambda row: row[3]):
        number = int(post_id) - 1
        found[number].append(Mention(texts[number][start:end], kind, name, start, end, *position))
    return found
