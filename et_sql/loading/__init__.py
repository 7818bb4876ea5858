"""Reads files and tables into posts."""
