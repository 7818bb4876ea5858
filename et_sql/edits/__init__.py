"""A user's corrections of events and stories, which outlast `update` and `detect`."""
