"""Labels texts with the model that ships in the package."""

import json
from pathlib import Path

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT

MODEL = DATA_ROOT / "sentiment"
LONG_TEXT = 1000  # bytes


def find_sentiment(pipeline: Pipeline, step: str = "post_sentiment", model: Path = MODEL) -> None:
    """Make the pipeline's table `post_sentiment` from its `posts`, or stop at an earlier step."""
    layer = json.loads((model / "layer.json").read_text(encoding="utf-8"))
    pipeline.values.update(layer, long_text=LONG_TEXT, sentiment_weights=str(model / "weights.parquet"))
    pipeline.make(step)
