"""Rewrites DuckDB's regular expressions (RE2) so that they mean the same to Spark's (Java)."""

import re

_PIECE = re.compile(r"\\[pPx]\{\w+\}|\\.|\)[*+](?!\?)|.", re.DOTALL)
_SPACE = r"\t\n\f\r "  # Java's \s also has the vertical tab
_IN_CLASS = {r"\s": _SPACE, r"\S": f"[^{_SPACE}]", "&": r"\&", "[": r"\["}
_OUTSIDE = {
    r"\s": f"[{_SPACE}]",
    r"\S": f"[^{_SPACE}]",
    r"\b": r"(?:(?<!\w)(?=\w)|(?<=\w)(?!\w))",  # Java 17 counts é as a word's letter here, but not in \w
    r"\B": r"(?:(?<!\w)(?!\w)|(?<=\w)(?=\w))",
    "$": r"\z",  # Java's also matches before a last line end
    ".": r"[^\n]",
    # Java's stack grows with each repeat of a group that may give back, and a long post would overflow it.
    # No pattern that runs on Spark needs a group to give back.
    ")+": ")++",
    ")*": ")*+",
}


def for_java(pattern: str) -> str:
    pieces, in_class = [], False
    for piece in _PIECE.findall(pattern):
        pieces.append((_IN_CLASS if in_class else _OUTSIDE).get(piece, piece))
        in_class = piece != "]" if in_class else piece == "["
    return "".join(pieces)
