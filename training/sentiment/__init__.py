"""Builds the sentiment weights. See docs/sentiment.md."""
