"""The options that say how events are found."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from et_sql.cli.app import options_in

if TYPE_CHECKING:
    from et_sql.settings import Settings

_option = options_in("Method")
_paper = options_in("The paper's method")


@dataclass(frozen=True)
class Method:
    method: Annotated[Literal["default", "paper"] | None, _option("Ours, or the paper's as printed.")] = None
    block: Annotated[
        str | None, _option("Such as 15m, 6h, 1d or 1w; chosen from the posts by default.", metavar="LENGTH")
    ] = None
    time_zone: Annotated[
        str | None, _option("The calendar that blocks follow; UTC by default.", metavar="ZONE")
    ] = None
    detail: Annotated[float | None, _option("Above 1 gives finer events, below 1 coarser ones.")] = None
    languages: Annotated[
        list[str] | None,
        _option(
            "Use this language's stop words; found from the posts by default.", "--language", metavar="CODE"
        ),
    ] = None
    stop_words: Annotated[
        list[str] | None, _option("More words to ignore.", "--stop-word", metavar="WORD")
    ] = None
    unigrams: Annotated[bool | None, _option("Single words as keywords.", "--unigrams")] = None
    gamma: Annotated[
        float | None, _option("The share of a block above which a keyword is frequent; from the posts.")
    ] = None
    min_frequency: Annotated[int | None, _option("Fewest uses of a keyword in a block; 4 by default.")] = None
    min_rise: Annotated[float | None, _option("A burst is this many times the usual rate; 3 by default.")] = (
        None
    )
    co_occurring: Annotated[int | None, _paper("Co-occurring bigrams a keyword; 25 by default.")] = None
    alpha: Annotated[float | None, _paper("The weight of content; 0.6 by default.")] = None
    beta: Annotated[float | None, _paper("The weight of appearance; 0.4 by default.")] = None
    threshold: Annotated[float | None, _paper("Clusters merge above this similarity; 0.6 by default.")] = None

    @property
    def settings(self) -> "Settings":
        from et_sql.detection.options import settings_from

        return settings_from(asdict(self))
