"""What a user can say about their files, what a load answers, and the limits on input."""

import codecs
import re
from dataclasses import dataclass
from typing import Literal, Self, TypedDict

from et_sql.errors import EtSqlError

MAX_RECORD_BYTES = 32 * 2**20
MAX_DOCUMENT_BYTES = 2**30  # of what must be in memory at once: a workbook, or JSON around many records
MAX_NESTING = 100
SAMPLE = 200  # how many records show what a source's fields are
TOO_LARGE = f"A record is larger than the limit of {MAX_RECORD_BYTES // 2**20} MB."
TOO_DEEP = f"A record is nested deeper than the limit of {MAX_NESTING} levels."
# Not %Z: DuckDB reads some zones' names wrongly.
_TIME_FORMAT = r"(?=.*%-?[Yy])(?=.*%-?[mbBj])(?=.*%-?[dj])([^%]|%-?[dmyjHIMS]|%[YbBaApfz%])*"

DateOrder = Literal["dmy", "mdy", "ymd"]


class NoPosts(EtSqlError):
    """A file has nothing that looks like posts. In a folder it is taken for a side file."""


class Options(TypedDict, total=False):
    """The fields of `Reading`, as keyword arguments."""

    text: str | int | None
    time: str | int | None
    id: str | int | None
    author: str | int | None
    date_order: DateOrder | None
    time_format: str | None
    input_zone: str | None
    encoding: str | None
    undated: bool
    include_private: bool


@dataclass(frozen=True)
class Reading:
    """How to read what a file does not say itself. A column is given by name, or by number from 1."""

    text: str | int | None = None
    time: str | int | None = None
    id: str | int | None = None
    author: str | int | None = None
    date_order: DateOrder | None = None
    time_format: str | None = None  # as for strptime
    input_zone: str | None = None  # of times that name none; UTC if not given
    encoding: str | None = None
    undated: bool = False  # accept posts that have no time column
    include_private: bool = False  # also load what the platform marks as private

    def __post_init__(self) -> None:
        if self.date_order not in (None, "dmy", "mdy", "ymd"):
            raise EtSqlError("The date order is dmy (day first), mdy (month first) or ymd (year first).")
        if self.time_format is not None and not re.fullmatch(_TIME_FORMAT, self.time_format):
            raise EtSqlError(
                "A time format names at least the year, the month and the day, as in '%d.%m.%Y %H:%M'. "
                "It may also have %y, %b, %B, %a, %A, %I, %p, %S, %f and %z."
            )
        try:
            codecs.decode(b"", self.encoding or "utf-8") + ""
        except (LookupError, TypeError, ValueError):
            raise EtSqlError(f"There is no encoding {self.encoding}. Try one such as windows-1252.") from None

    @property
    def named(self) -> dict[str, str]:
        """The columns that the user has named, by role."""
        given = {"text": self.text, "time": self.time, "id": self.id, "author": self.author}
        return {role: str(column) for role, column in given.items() if column is not None}

    def gives_same_posts(self, other: Self) -> bool:
        """Whether a table's rows get the same ids, times, texts and authors from both."""
        same_times = (self.date_order, self.input_zone) == (other.date_order, other.input_zone)
        return same_times and self.time_format == other.time_format and self.named == other.named


@dataclass(frozen=True)
class Counts:
    """What became of every record."""

    added: int = 0
    known: int = 0  # stored already, or met earlier in the same load
    skipped: int = 0  # sound, but not a post
    rejected: int = 0  # unreadable; see the table rejects
    private: int = 0  # left out, as the platform marks them so
    deleted: int = 0  # taken away by a delete notice
    edited: int = 0  # replaced by a later version

    @property
    def changed(self) -> bool:
        return bool(self.added or self.deleted or self.edited)

    def __add__(self, other: Self) -> "Counts":
        return Counts(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __str__(self) -> str:
        rare = {"private": self.private, "deleted": self.deleted, "edited": self.edited}
        return (
            f"{self.added:,} added, {self.known:,} known already, "
            f"{self.skipped:,} skipped, {self.rejected:,} rejected"
        ) + "".join(f", {count:,} {name}" for name, count in rare.items() if count)
