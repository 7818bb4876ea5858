"""Every parameter of the analysis, with its default."""

from dataclasses import dataclass
from typing import Literal, get_args

from et_sql.errors import EtSqlError

Method = Literal["default", "paper"]
Measure = Literal["jaro-winkler", "levenshtein", "needleman-wunsch", "smith-waterman"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A value left at None is chosen from the posts, or by the method or measure."""

    stop_words: tuple[str, ...] = ()

    measure: Measure = "jaro-winkler"
    duplicate_threshold: float | None = None

    def __post_init__(self) -> None:
        _one_of("measure", self.measure, get_args(Measure))
        _share("threshold", self.duplicate_threshold)


def _one_of(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise EtSqlError(f"Unknown {name} {value!r}. Choose from {', '.join(choices)}.")


def _share(name: str, value: float | None) -> None:
    if value is not None and not 0 < value <= 1:
        raise EtSqlError(f"The {name} must be above 0 and at most 1, not {value}.")
