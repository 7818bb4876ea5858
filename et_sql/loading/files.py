"""Turns what the user named into files: folders, globs and `-` for standard input."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.runner import Observer

STDIN = Path("-")

# What is read from a folder or a zip file. Of an X archive's scripts, only these hold posts.
_POST_FILE = re.compile(
    r"(.*\.(csv|tsv|json|jsonl|ndjson|parquet|pq|xml|xlsx?|zip)|tweets?(-part\d+)?\.js)(\.(gz|zst|bz2|xz))?"
    r"|(?!.*\.tar\.).*\.(gz|zst|bz2|xz)",
    re.IGNORECASE,
)


def expand(arguments: Iterable[str | os.PathLike[str]], observer: Observer) -> list[Path]:
    """Each file once, in the order given; those of a folder or glob by name."""
    files: list[Path] = []
    for argument in arguments:
        path = Path(os.path.expanduser(argument))  # noqa: PTH111 (Path's raises on an unknown user)
        if path == STDIN:
            files.append(path)
            continue
        matches = [path] if os.path.exists(path) else _matches(path)  # noqa: PTH110 (as above, on a long name)
        if not matches or not os.fspath(argument):
            raise EtSqlError(f"There is no file {argument}.")
        for match in map(Path.absolute, matches):
            files += (
                [match / file for file in of_posts(visible(match), match, observer)]
                if match.is_dir()
                else [match]
            )
    return list(dict.fromkeys(files))


def visible(folder: Path) -> list[Path]:
    """A folder's files, by their paths within it."""
    within = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return sorted(file for file in within if not is_hidden(file))


def is_hidden(path: Path) -> bool:
    """Hidden, or a tool's own, such as _SUCCESS."""
    return any(part.startswith((".", "_", "~$")) and "=" not in part for part in path.parts)


def holds_posts(path: Path) -> bool:
    return bool(_POST_FILE.fullmatch(path.name))


def of_posts(files: list[Path], folder: object, observer: Observer) -> list[Path]:
    """Those of a folder's or a zip file's files that are named like files of posts. Others are noted."""
    if not (chosen := list(filter(holds_posts, files))):
        raise EtSqlError(f"{folder} has no files named like those that et-sql reads, such as .csv or .jsonl.")
    if others := [file for file in files if not holds_posts(file)]:
        observer.note(f"Passed over {len(others):,} of the files in {folder}, such as {others[0]}.")
    return chosen


def _matches(pattern: Path) -> list[Path]:
    return sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207 (it may be absolute)
