"""Keeps results current and exports them."""
