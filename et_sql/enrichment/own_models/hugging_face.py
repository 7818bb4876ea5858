"""A Hugging Face model as a function of texts. It needs the extra `models`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from et_sql import text_rules
from et_sql.enrichment.own_models.answers import kind_of, label_of
from et_sql.errors import EtSqlError, first_line

_TASKS = {"sentiment": "text-classification", "names": "token-classification"}
_AT_ONCE = 16
_MOST_TOKENS = 512
_OVERLAP = 32  # tokens that the windows of a longer text share


def reader(job: str, name: str) -> Callable[[list[str]], Iterator[Any]]:
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError as error:
        raise EtSqlError(
            f"The Hugging Face model {name} needs more packages: pip install 'et-sql[models]'"
        ) from error
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        _check_labels(job, name, list(config.id2label.values()))
        model = transformers.pipeline(_TASKS[job], name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise EtSqlError(f"Cannot load the {job} model {name}: {first_line(error)}") from error
    model.tokenizer.model_max_length = min(model.tokenizer.model_max_length, _MOST_TOKENS)
    return partial(_moods if job == "sentiment" else _names, model)


def _check_labels(job: str, name: str, labels: list[str]) -> None:
    if job == "sentiment":
        wanted, fits = "positive, neutral and negative", all(map(label_of, labels))
    else:
        wanted, fits = "PER, ORG and LOC", any(kind_of(re.sub("^[BI]-", "", label)) for label in labels)
    if not fits:
        raise EtSqlError(
            f"The labels of {name} are {', '.join(labels[:9])}, and a {job} model needs {wanted}. "
            "Wrap the model in a function that translates them."
        )


def _moods(model: Any, texts: list[str]) -> Iterator[tuple[str, float] | None]:
    noise = "|".join([text_rules.REPOST_PREFIX, text_rules.LINK, text_rules.MENTION])
    said = [" ".join(re.sub(noise, " ", text).split()) for text in texts]
    for text, ratings in zip(
        said, model(said, top_k=None, truncation=True, batch_size=_AT_ONCE), strict=True
    ):
        chances: Any = Counter()
        for rating in ratings:
            chances[label_of(rating["label"])] += rating["score"]
        score = max(-1, min(chances["positive"] - chances["negative"], 1))
        yield (max(chances, key=chances.get), score) if text else None


def _names(model: Any, texts: list[str]) -> Iterator[list[tuple[int, int, str]]]:
    # Only a tokenizer that marks the pieces inside a word can tell where words end in any script.
    knows_words = getattr(model.tokenizer.backend_tokenizer.model, "continuing_subword_prefix", None)
    strategy = "first" if knows_words else "simple"
    for names in model(texts, aggregation_strategy=strategy, stride=_OVERLAP, batch_size=_AT_ONCE):
        spans: list[tuple[int, int, str]] = []
        for name in names:
            start, kind = name["start"], name["entity_group"]
            if spans and spans[-1][1:] == (start, kind) and not knows_words:  # two pieces of one word
                start = spans.pop()[0]
            spans.append((start, name["end"], kind))
        yield [span for span in spans if span[0] < span[1]]
