"""Finds near-duplicate posts."""
