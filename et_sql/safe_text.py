"""What a terminal or a spreadsheet would obey in users' text. Python and DuckDB read these patterns alike."""

# Control characters, and the marks that reorder the text after them.
UNSAFE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f" + "\u202a-\u202e\u2066-\u2069]"

# The start of a cell that a spreadsheet would run. In CSV it gets an apostrophe before it.
FORMULA = "^[\t\n \u00a0\u2000-\u200a\u202f\u3000]*[=+@-]"
