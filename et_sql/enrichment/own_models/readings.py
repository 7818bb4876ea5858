"""Has a model read each distinct text once, and keeps its answers in `model_readings`."""

import json
import time
from datetime import timedelta
from typing import Any

from et_sql.core.pipeline import Pipeline
from et_sql.core.store import Store
from et_sql.enrichment.own_models import answers
from et_sql.enrichment.own_models.choice import OwnModel
from et_sql.errors import EtSqlError

BATCH = 128  # texts


def read_texts(store: Store, model: OwnModel, *, events_only: bool) -> None:
    """Each batch is committed alone, unless a transaction is open, so an interrupted run goes on later."""
    runner, values = store.runner, {"model": model.key, "events_only": events_only, "batch": BATCH}
    with Pipeline(store, values) as pipeline:
        pipeline.make("unread_texts")
        unread, started = pipeline.table("unread_texts"), time.monotonic()
        if total := runner.count(unread):
            runner.observer.note(f"Texts for {model.name} to read: {total:,}.")
        for done in range(0, total, BATCH):
            left = timedelta(seconds=round((time.monotonic() - started) * (total - done) / (done or 1)))
            runner.observer.status(
                f"{model.job.title()}: {done:,} of {total:,} texts" + (f", {left} to go" if done else "")
            )
            rows = runner.rows(f"select text_hash, text from {unread} where batch = $n", {"n": done // BATCH})
            readings = _readings(model, [text for _, text in rows])
            with store.writing():
                runner.rows(
                    f"insert into {store.table('model_readings')} "
                    "select $model, unnest($hashes::ubigint[]), unnest($readings), false",
                    values | {"hashes": [str(hash) for hash, _ in rows], "readings": readings},
                )
        runner.observer.status("")


def _readings(model: OwnModel, texts: list[str]) -> list[str]:
    reader = model.reader()
    try:
        given = list(reader(list(texts)))
    except Exception as error:
        raise EtSqlError(f"The {model.job} model {model.name} failed: {error!r}") from error
    if len(given) != len(texts):
        raise EtSqlError(
            f"The {model.job} model {model.name} gave {len(given)} answers to {len(texts)} texts."
        )
    return [json.dumps(_checked(model, *pair)) for pair in zip(texts, given, strict=True)]


def _checked(model: OwnModel, text: str, answer: Any) -> object:
    try:
        return (answers.mood if model.job == "sentiment" else answers.spans)(text, answer)
    except (TypeError, ValueError) as error:
        raise EtSqlError(f"The {model.job} model {model.name} answered {answer!r:.80}: {error}.") from error
