"""Finds near-duplicate posts."""

from et_sql.duplicates.search import find_duplicates

__all__ = ["find_duplicates"]
