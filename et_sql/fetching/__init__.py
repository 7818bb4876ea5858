"""Collects posts from X, Bluesky and Mastodon."""
