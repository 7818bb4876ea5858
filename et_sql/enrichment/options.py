"""The options of `enrich`, checked and completed from those of its last run."""

from dataclasses import asdict, dataclass, field
from typing import Self

from et_sql.core.store import Store
from et_sql.enrichment.own_models.choice import Job, Model, OwnModel, choose
from et_sql.errors import EtSqlError

_JOB = "enrich"


@dataclass(frozen=True)
class Options:
    models: dict[Job, OwnModel] = field(default_factory=dict)
    events_only: bool = False

    @classmethod
    def remembered(cls, store: Store) -> Self:
        last = store.settings(_JOB) if store.exists() else {}
        models = {model["job"]: OwnModel(**model) for model in last.get("models", ())}
        return cls(models, last.get("events_only", False))

    @classmethod
    def given(
        cls, store: Store, sentiment_model: Model | None, names_model: Model | None, events_only: bool | None
    ) -> Self:
        """What is None stays as it was."""
        last = cls.remembered(store)
        models = dict(last.models)
        named: dict[Job, Model | None] = {"sentiment": sentiment_model, "names": names_model}
        for job, model in named.items():
            if model is not None:
                models.pop(job, None)
                if chosen := choose(job, model):
                    models[job] = chosen
        if events_only and not models:
            raise EtSqlError(
                "--events-only limits a model of your own. Give --sentiment-model or --names-model."
            )
        if events_only and not (store.exists() and store.settings("detect")):
            raise EtSqlError("--events-only needs events. Run `detect` first.")
        return cls(models, bool(models) and (last.events_only if events_only is None else events_only))

    @property
    def keys(self) -> list[str]:
        return sorted(model.key for model in self.models.values())

    def remember(self, store: Store) -> None:
        models = [asdict(model) for model in self.models.values()]
        store.save_settings(_JOB, {"models": models, "events_only": self.events_only})
