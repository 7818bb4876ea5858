"""Tells of what is happening as soon as the posts show it, in a file of the past or in a live feed."""
