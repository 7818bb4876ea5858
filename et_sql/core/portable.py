"""Rewrites the SQL of a stored view or macro, so that it means the same to whoever reads it.

DuckDB 2 stores `if()` in a form that 1.4 and 1.5 do not know, and an order that names no direction follows
the reader's `default_order` and `default_null_order`. sqlglot would be too slow for every new database.
"""

import re
from collections.abc import Iterator
from itertools import groupby

_TOKEN = re.compile(
    r"""(?:\s+|--[^\n]*|/\*.*?\*/)*+
    (\b[eE]'(?:\\.|''|[^'])*' | (?:'[^']*')+ | (?:"[^"]*")+ | \$(\w*)\$.*?\$\2\$ | \w+ | . | \Z)""",
    re.DOTALL | re.VERBOSE,
)
_AFTER_ORDER = re.compile(
    r"(limit|offset|fetch|union|except|intersect|;) |(ignore|respect) nulls"
    r"|(rows|range|groups) (between|unbounded|current|interval|\d)"
)

# A token in lower case, or "(" for all that is in brackets; and its text, with the space before it.
Part = tuple[str, str]


def portable(sql: str) -> str:
    return _text(_parts((found[1].lower(), found[0]) for found in _TOKEN.finditer(sql)))


def _parts(tokens: Iterator[Part]) -> list[Part]:
    """The tokens up to and with the bracket that ends this level."""
    parts: list[Part] = []
    for word, text in tokens:
        if word in ("(", "[", "{"):
            *inside, (_, closing) = _parts(tokens)
            function = parts[-1][0] if parts and word == "(" else None
            if function in ("if", "list_sort"):
                arguments = [_text(list(run)) for is_comma, run in groupby(inside, _is_comma) if not is_comma]
                if function == "if" and len(arguments) == 3:
                    parts[-1] = "(", " (case when {} then {} else {} end)".format(*arguments)
                    continue
                closing = "".join([", 'asc'", ", 'nulls last'"][len(arguments) - 1 :]) + closing
            parts.append(("(", text + _text(inside) + closing))
        else:
            parts.append((word, text))
            if word in (")", "]", "}"):
                break
    return _with_directions(parts)


def _with_directions(parts: list[Part]) -> list[Part]:
    words = [word for word, _ in parts]
    if "order" not in words:
        return parts
    key: list[str] | None = None  # the words so far of a key of an ORDER BY
    for place, word in enumerate(words):
        is_last = place == len(words) - 1 or _AFTER_ORDER.match(f"{word} {words[place + 1]}")
        if key and (word == "," or is_last):
            nulls = place - 2 if key[-2:-1] == ["nulls"] else place
            if words[nulls - 1] not in ("asc", "desc", "ascending", "descending"):
                parts[nulls - 1] = "", f"{parts[nulls - 1][1]} asc"
            if nulls == place:
                parts[place - 1] = "", f"{parts[place - 1][1]} nulls last"
            key = None if is_last else []
        elif key is not None:
            key.append(word)
        elif words[place - 1 : place + 1] == ["order", "by"]:
            key = []
    return parts


def _is_comma(part: Part) -> bool:
    return part[0] == ","


def _text(parts: list[Part]) -> str:
    return "".join(text for _, text in parts)
