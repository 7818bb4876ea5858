"""DuckDB's settings that could change a result, held at one value while our SQL runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb

from et_sql.errors import EtSqlError

# Each value is written as DuckDB gives it back. The other settings decide speed, limits, access and logging.
STANDARD = {
    "binary_as_string": "false",
    "Calendar": "gregorian",
    "default_collation": "",
    "default_null_order": "NULLS_LAST",
    "default_order": "ASCENDING",
    "dialect_compatibility_mode": "NONE",
    "disable_timestamptz_casts": "false",
    "enable_macro_dependencies": "false",
    "enable_optimizer": "true",
    "enable_view_dependencies": "false",
    "error_on_division_by_zero": "true",
    "errors_as_json": "false",
    "ieee_floating_point_ops": "true",
    "integer_division": "false",
    "json_geometry_format": "wkt",
    "legacy_disable_null_type": "false",
    "old_implicit_casting": "false",
    "pandas_analyze_sample": "1000",
    "prefer_range_joins": "false",  # DuckDB has no such join for some of our steps
    "preserve_identifier_case": "preserve_case",
    "preserve_insertion_order": "true",
    "regex_match_operator_semantics": "partial",
    "scalar_subquery_error_on_multiple_rows": "true",
    "TimeZone": "UTC",
}

# What a connection that we open needs to have them, and to print nothing.
OWN_CONNECTION = "set enable_progress_bar = false; set TimeZone = 'UTC'; set Calendar = 'gregorian'"

_ALIKE = {"Etc/UTC": "UTC", "ASC": "ASCENDING"}

_READ = "select name, value from (from duckdb_settings() union all from duckdb_settings(deprecated := true))"


@contextmanager
def standard_settings(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Only this connection is touched, and it has its own settings back after the block."""
    own = _to_change(_current(connection))
    try:
        for name in own:
            connection.execute(f"set session {name} = ?", [STANDARD[name]])
        yield
    finally:
        if own:
            _restore(connection, own)


def _to_change(current: dict[str, str]) -> dict[str, str]:
    own = {
        name: value
        for name, value in current.items()
        if name in STANDARD and _ALIKE.get(value, value) != STANDARD[name]
    }
    if current["lock_configuration"] == "true":  # asked first, as a refusal would abort an open transaction
        for name in own.keys() - set(re.findall(r"\w+", current["allowed_configs"])):
            if name != "TimeZone":  # it comes from the computer, and our SQL names the zones it needs
                raise EtSqlError(
                    f"et-sql needs DuckDB's {name} to be '{STANDARD[name]}' while it works, and this "
                    "connection has it locked. Name it in allowed_configs before you set lock_configuration."
                )
            del own[name]
    return own


def _restore(connection: duckdb.DuckDBPyConnection, own: dict[str, str]) -> None:
    try:
        connection.execute(";".join(f"reset session {name}" for name in own))
    except duckdb.TransactionException:
        # Nothing can be set in an aborted transaction. Its owner must find one, so another takes its place.
        connection.rollback()
        _restore(connection, own)
        with suppress(duckdb.InvalidInputException):
            connection.execute("begin; select error('an et-sql job failed')").fetchall()
        return
    for name, value in _current(connection).items():
        if own.get(name, value) != value:  # it was the connection's own value, and not the database's
            connection.execute(f"set session {name} = ?", [own[name]])


def _current(connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute(_READ).fetchall())
