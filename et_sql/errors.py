"""The error that users are meant to read."""


class EtSqlError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the fix."""
