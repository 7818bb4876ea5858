"""Finds events and stories."""
