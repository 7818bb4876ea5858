"""Turns what the user named into files: folders, globs and `-` for standard input."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from et_sql.errors import EtSqlError

STDIN = Path("-")

# What is read from a folder or a zip file. Of an X archive's scripts, only these hold posts.
_POST_FILE = re.compile(
    r"(.*\.(csv|tsv|json|jsonl|ndjson|parquet|pq|xml|xlsx)|tweets?(-part\d+)?\.js|[^.]*(?=\.))(\.(gz|zst|bz2|xz))?",
    re.IGNORECASE,
)


def expand(arguments: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Each file once, in the order given; those of a folder or glob by name."""
    files: list[Path] = []
    for argument in arguments:
        path = Path(os.path.expanduser(argument))  # noqa: PTH111 (Path's raises on an unknown user)
        if path == STDIN:
            files.append(path)
            continue
        matches = [path] if os.path.exists(path) else _matches(path)  # noqa: PTH110 (as above, on a long name)
        if not matches:
            raise EtSqlError(f"There is no file {path}.")
        for match in matches:
            files += [file.absolute() for file in (in_folder(match) if match.is_dir() else [match])]
    return list(dict.fromkeys(files))


def in_folder(folder: Path) -> list[Path]:
    files = [file for file in folder.rglob("*") if holds_posts(file.relative_to(folder)) and file.is_file()]
    if not files:
        raise EtSqlError(f"The folder {folder} has no files of a kind that et-sql reads.")
    return sorted(files)


def holds_posts(path: Path) -> bool:
    """Whether a folder's file is one to read. Hidden files and tools' own, such as _SUCCESS, are not."""
    hidden = any(part.startswith((".", "_", "~$")) and "=" not in part for part in path.parts)
    return not hidden and bool(_POST_FILE.fullmatch(path.name))


def _matches(pattern: Path) -> list[Path]:
    return sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207 (it may be absolute)
