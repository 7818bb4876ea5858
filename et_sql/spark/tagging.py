"""Runs the tagger of names on Spark's workers."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from et_sql.spark.pipeline import SparkPipeline

Tag = Callable[[Sequence[str]], str]

_CHARACTERS_AT_ONCE = 1_000_000
_SPANS = "text_id bigint, start_char int, end_char int, kind string, spelling string, chance double"


def tag_texts(pipeline: SparkPipeline, tag: Tag) -> None:
    """Make `tagged_spans` from `entity_texts`. `tag` is the function that DuckDB calls for that step."""
    texts = pipeline.frame("entity_texts").select("text_id", "text").rdd
    pipeline.keep(
        "tagged_spans", pipeline.spark.createDataFrame(texts.mapPartitions(partial(_spans, tag)), _SPANS)
    )


def _spans(tag: Tag, rows: Iterable[tuple[int, str]]) -> Iterator[tuple[Any, ...]]:
    for batch in _batches(rows):
        ids, texts = zip(*batch, strict=True)
        found = json.loads(tag(texts))
        columns = (found[name] for name in ("start", "end", "kind", "spelling", "chance"))
        yield from zip((ids[number] for number in found["number"]), *columns, strict=True)


def _batches(rows: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row[1])
        if size >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
