"""Keeps users' text from acting on a terminal."""

import re

from et_sql.safe_text import UNSAFE

_UNSAFE = re.compile(UNSAFE)


def plain(text: str, *, lines: bool = False) -> str:
    """`text` with nothing that a terminal would obey; on one line unless `lines`."""
    if not lines:
        text = " ".join(text.split())
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))
