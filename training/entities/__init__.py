"""Builds what `et_sql/data/entities` holds. docs/entities.md says how to run it."""
