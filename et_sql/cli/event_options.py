"""The options by which several commands choose and split events."""

from datetime import datetime
from typing import Annotated, Any

from typer import BadParameter, Option

Search = Annotated[
    str | None, Option(metavar="QUERY", help="Events with these words in their titles, names or posts.")
]
By = Annotated[
    str | None, Option(metavar="COLUMN", help="Compare groups: by a column of your own, author or lang.")
]


def time_option(help: str) -> Any:
    def parse(text: str) -> datetime:
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            raise BadParameter(
                "Write it like 2020-03-23, 2020-03-23T20:30 or 2020-03-23T20:30+01:00."
            ) from None

    return Option(parser=parse, metavar="TIME", help=help)
