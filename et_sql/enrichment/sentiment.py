"""Labels texts with the model that ships in the package."""

import json
from typing import Any

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT

MODEL = DATA_ROOT / "sentiment"
LONG_TEXT = 1000  # bytes


def find_sentiment(pipeline: Pipeline, step: str = "post_sentiment") -> None:
    """Make the pipeline's table `post_sentiment` from its `posts`, or stop at an earlier step."""
    pipeline.values.update(sentiment_values())
    pipeline.make(step)


def sentiment_values() -> dict[str, Any]:
    layer: dict[str, Any] = json.loads((MODEL / "layer.json").read_text(encoding="utf-8"))
    return layer | {"long_text": LONG_TEXT, "sentiment_weights": str(MODEL / "weights.parquet")}
