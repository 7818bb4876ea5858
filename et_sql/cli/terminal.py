"""Keeps users' text from acting on a terminal."""

import re

# Control characters, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str, *, lines: bool = False) -> str:
    """`text` with nothing that a terminal would obey; on one line unless `lines`."""
    if not lines:
        text = " ".join(text.split())
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))
