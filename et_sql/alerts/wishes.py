"""What a user can ask of the alerts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from et_sql.alerts.tuning import TUNING
from et_sql.core.store import Store
from et_sql.errors import EtSqlError
from et_sql.topics.query import check

JOB = "alerts"
_FEWEST, _MOST = 0.1, 1_000


@dataclass(frozen=True)
class Wishes:
    per_day: float = TUNING.per_day
    topics: tuple[str, ...] = ()

    @classmethod
    def of(cls, store: Store, per_day: float | None = None, topic: str | Iterable[str] | None = None) -> Self:
        """The options of `alerts` and `watch`, checked."""
        if per_day is not None and not _FEWEST <= per_day <= _MOST:
            raise EtSqlError(f"The alerts a day must be from {_FEWEST} to {_MOST:,}, not {per_day:g}.")
        topics = (topic,) if isinstance(topic, str) else tuple(topic or ())
        for query in topics:
            check(store, query)
        return cls(TUNING.per_day if per_day is None else per_day, topics)

    @property
    def evidence(self) -> float:
        """What a burst needs. For fewer alerts it stays, and sparks must grow larger instead."""
        lowered = TUNING.evidence - TUNING.leniency * math.log(max(self.per_day / TUNING.per_day, 1))
        return max(lowered, TUNING.lowest_evidence)
