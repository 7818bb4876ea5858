"""Runs models that users bring, in place of the ones that ship."""
