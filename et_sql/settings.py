"""Every parameter of the analysis, with its default."""

from dataclasses import dataclass
from typing import Literal, get_args

from et_sql.errors import EtSqlError, check_choice
from et_sql.times import seconds_in, zone_name

Method = Literal["default", "paper"]
Measure = Literal["jaro-winkler", "levenshtein", "needleman-wunsch", "smith-waterman"]

# Those of et_sql/data/language/words.parquet.
LANGUAGES = """
    ar bg bn ca cs da de el en es fa fi fr he hi hr hu id is it ja ko lt lv mk ms nb nl pl pt ro ru sk sl sv
    ta tl tr uk ur vi zh
""".split()  # noqa: SIM905


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A value left at None is chosen from the posts, or by the method or measure."""

    method: Method = "default"
    block: str | None = None
    time_zone: str = "UTC"
    detail: float = 1.0

    languages: tuple[str, ...] | None = None
    stop_words: tuple[str, ...] = ()
    unigrams: bool = False

    gamma: float | None = None
    min_frequency: int = 4
    min_rise: float = 3.0

    co_occurring: int = 25
    alpha: float | None = None
    beta: float | None = None
    threshold: float = 0.6

    measure: Measure = "jaro-winkler"
    duplicate_threshold: float | None = None

    def __post_init__(self) -> None:
        check_choice("method", self.method, get_args(Method))
        check_choice("measure", self.measure, get_args(Measure))
        for name in ("languages", "stop_words"):
            if (words := getattr(self, name)) is not None:
                object.__setattr__(self, name, (words,) if isinstance(words, str) else tuple(words))
        for language in self.languages or ():
            check_choice("language", language, LANGUAGES)
        if self.block is not None:
            seconds_in(self.block)
        object.__setattr__(self, "time_zone", zone_name(self.time_zone))
        _between("detail", self.detail, 0.1, 3)
        _between("minimum frequency", self.min_frequency, 2, 1e9)
        _between("minimum rise", self.min_rise, 1, 1e9)
        _between("number of co-occurring bigrams", self.co_occurring, 1, 1000)
        for name in ("gamma", "alpha", "beta", "threshold"):
            _between(name, getattr(self, name), 0, 1)
        if sum(self.blend) == 0:
            raise EtSqlError("Alpha and beta cannot both be 0.")
        if self.duplicate_threshold is not None and not 0 < self.duplicate_threshold <= 1:
            raise EtSqlError(f"The threshold must be above 0 and at most 1, not {self.duplicate_threshold}.")

    @property
    def blend(self) -> tuple[float, float]:
        """Alpha and beta: 0.6 and 0.4, or with one of them given, the other is what is left of 1."""
        if self.beta is None:
            alpha = 0.6 if self.alpha is None else self.alpha
            return alpha, round(1 - alpha, 9)
        return round(1 - self.beta, 9) if self.alpha is None else self.alpha, self.beta


def _between(name: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        raise EtSqlError(f"The {name} must be from {lowest:,} to {highest:,.0f}, not {value}.")
