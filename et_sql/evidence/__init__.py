"""Reads events and stories back, with the posts, people and links behind them."""
