"""Collects posts from X, Bluesky, Mastodon, Jetstream and feeds."""
