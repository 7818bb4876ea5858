"""Events, stories, names and moods from social-media posts, in SQL on DuckDB."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from et_sql.engine import Engine
    from et_sql.errors import EtSqlError
    from et_sql.settings import Settings

__all__ = ["Engine", "EtSqlError", "Settings"]
__version__ = "0.2.0"

_HOMES = {"Engine": "engine", "EtSqlError": "errors", "Settings": "settings"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `et-sql --help` does not wait for DuckDB.
    if name not in _HOMES:
        raise AttributeError(f"module 'et_sql' has no attribute {name!r}")
    return getattr(import_module(f"et_sql.{_HOMES[name]}"), name)
