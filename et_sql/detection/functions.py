"""The Python UDFs of detection, which exist on the connection only while it runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import duckdb

from et_sql.detection.merging import LEAF_TYPE, merge_loop
from et_sql.detection.phrases import phrases

_FUNCTIONS: dict[str, tuple[Any, list[Any], str]] = {
    "et_merge_loop": (
        merge_loop,
        ["double[]", "integer[]", "integer[]", "double[]", "varchar", "double"],
        f"{LEAF_TYPE}[]",
    ),
    "et_phrases": (phrases, ["varchar[]", "double[]"], "varchar[]"),
}


@contextmanager
def detection_functions(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    try:
        for name, (function, parameters, result) in _FUNCTIONS.items():
            connection.create_function(name, function, parameters, result, side_effects=True)
        yield
    finally:
        for name in _FUNCTIONS:
            with suppress(duckdb.Error):
                connection.remove_function(name)
