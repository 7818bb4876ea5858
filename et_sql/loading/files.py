"""Turns what the user named into files: folders, globs and `-` for standard input."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.loading.options import NoPosts
from et_sql.runner import Observer

STDIN = Path("-")

# What is read from a folder or an archive. Of an X archive's scripts, only these hold posts.
_X_POSTS = r"(community-)?tweets?(-part\d+)?\.js"
_POST_FILE = re.compile(
    rf".*\.(csv|tsv|tab|json|jsonl|ndjson|parquet|pq|xml|rss|atom|xlsx?|ods|zip|tar|tgz|gz|zst|bz2|xz)|{_X_POSTS}",
    re.IGNORECASE,
)
# The files that complete a file of posts: in an X archive, and as academictwitteR writes them.
_SIDE_FILES = {_X_POSTS: ["account.js", "note-tweet.js"], r"data_(.*\.json)": [r"users_\1"]}


def expand(arguments: Iterable[str | os.PathLike[str]], observer: Observer) -> dict[Path, bool]:
    """Each file once, in the order given or else by name, and whether it was found in a folder."""
    files: dict[Path, bool] = {}
    for argument in arguments:
        path = Path(os.path.expanduser(argument))  # noqa: PTH111 (Path's raises on an unknown user)
        if path == STDIN:
            files[path] = False
            continue
        matches = [path] if os.path.exists(path) else _matches(path)  # noqa: PTH110 (as above, on a long name)
        if not matches or not os.fspath(argument):
            raise EtSqlError(f"There is no file {argument}.")
        for match in map(Path.absolute, matches):
            within = of_posts(visible(match), match, observer) if match.is_dir() else [Path()]
            files |= {match / file: match.is_dir() for file in within}
    side = {other for file in files for other in beside(file)}
    return {file: in_folder for file, in_folder in files.items() if file not in side}


def beside(file: Path) -> list[Path]:
    """Where a file's side files are, if it has any."""
    matches = ((re.fullmatch(pattern, file.name), names) for pattern, names in _SIDE_FILES.items())
    return [file.with_name(match.expand(name)) for match, names in matches if match for name in names]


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
    """Those of a folder's or an archive's files that are named like files of posts. Others are noted."""
    side = {other for file in files for other in beside(file)}
    if not (chosen := [file for file in files if holds_posts(file) and file not in side]):
        raise NoPosts(f"{folder} has no files named like those that et-sql reads, such as .csv or .jsonl.")
    if others := sorted({*files} - {*chosen} - side):
        observer.note(f"Passed over {len(others):,} of the files in {folder}, such as {others[0]}.")
    return chosen


def _matches(pattern: Path) -> list[Path]:
    return sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207 (it may be absolute)
