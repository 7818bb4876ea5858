"""The errors that users are meant to read."""

import errno
import os
from collections.abc import Collection


class EtSqlError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the fix."""


class Busy(EtSqlError):
    """Another process has the database open. Trying again later may work."""


def lack_of_space(error: BaseException | None) -> str | None:
    """The system's words for why a write did not fit, if that is behind `error`. DuckDB gives only text."""
    while error:
        for reason in map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            if reason in str(error):
                return reason
        error = error.__cause__ or error.__context__
    return None


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise EtSqlError(f"Unknown {name} {value!r}. Choose from {', '.join(choices)}.")


def first_line(error: BaseException) -> str:
    """A library's message, without the SQL that it goes on to quote."""
    return str(error).partition("\n")[0]
