"""The options of `detect` as keywords, and the one check that they go through."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, TypedDict

from et_sql.errors import EtSqlError
from et_sql.settings import Method, Settings

_ONLY_FOR = {"detail": "default"} | dict.fromkeys(("co_occurring", "alpha", "beta", "threshold"), "paper")


class DetectOptions(TypedDict, total=False):
    """None is the same as leaving an option out."""

    method: Method | None
    block: str | None
    time_zone: str | None
    detail: float | None
    languages: Sequence[str] | None
    stop_words: Sequence[str] | None
    unigrams: bool | None
    gamma: float | None
    min_frequency: int | None
    min_rise: float | None
    co_occurring: int | None
    alpha: float | None
    beta: float | None
    threshold: float | None


def settings_from(options: Mapping[str, Any], base: Settings | None = None) -> Settings:
    """`base` with the options in place. One that is unknown, or is for the other method, is refused."""
    if unknown := sorted(options.keys() - DetectOptions.__annotations__.keys()):
        raise EtSqlError(f"There is no option {unknown[0]}.")
    given = {name: value for name, value in options.items() if value is not None}
    settings = replace(base or Settings(), **given)
    usual = Settings(alpha=Settings().blend[0], beta=Settings().blend[1])
    changed = (name for name, value in asdict(settings).items() if value not in (None, getattr(usual, name)))
    for name in (*given, *changed):
        if (method := _ONLY_FOR.get(name, settings.method)) != settings.method:
            raise EtSqlError(f"--{name.replace('_', '-')} works only with --method {method}.")
    return settings
