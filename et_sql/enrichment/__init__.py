"""Finds sentiment and named entities."""
