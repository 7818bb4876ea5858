"""The relations that callers get."""

from importlib.util import find_spec
from typing import Any

import duckdb


class _WithoutPyarrow(duckdb.DuckDBPyRelation):
    __slots__ = ()

    def pl(self, *_: Any, lazy: bool = False, **__: Any) -> Any:
        """DuckDB's own would import pyarrow, which is larger than all that et-sql needs."""
        import polars

        frame = polars.DataFrame(self)
        return frame.lazy() if lazy else frame


def held(query: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Its rows are read now, so that no later job or setting changes them."""
    rows = query.materialize()
    if not find_spec("pyarrow"):
        rows.__class__ = _WithoutPyarrow
    return rows
