"""Builds the word rates and stop words. See docs/development.md."""
