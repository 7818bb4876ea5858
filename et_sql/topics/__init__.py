"""Searches posts and groups the answer."""
