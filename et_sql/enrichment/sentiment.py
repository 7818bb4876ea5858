"""Labels posts with the weights that ship in the package."""

from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT

WEIGHTS = DATA_ROOT / "sentiment" / "weights.parquet"


def find_sentiment(pipeline: Pipeline) -> None:
    """Make the work table `post_sentiment` for the pipeline's `posts`."""
    pipeline.values["sentiment_weights"] = str(WEIGHTS)
    pipeline.make("post_sentiment")
