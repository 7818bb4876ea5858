"""Temporary folders that do not outlive a killed process for good: the next one removes them."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import IO

# A folder's owner keeps this file locked, and writes to it once it has the lock. The system lifts the lock
# when the process ends, however it ends.
_LOCK = ".in-use"


@contextmanager
def scratch_folder(parent: str | PathLike[str] | None = None) -> Iterator[Path]:
    """A new folder in `parent`, where it is hidden, or else among the system's temporary files.

    It holds one hidden file, which must stay.
    """
    remove_abandoned(parent)
    with (
        TemporaryDirectory(prefix=_prefix(parent), dir=parent, ignore_cleanup_errors=True) as name,
        Path(name, _LOCK).open("wb", buffering=0) as lock,
    ):
        with suppress(OSError):  # where there are no locks, the folder is never taken for abandoned
            _take(lock)
            lock.write(b"et-sql")
        yield Path(name).absolute()


def remove_abandoned(parent: str | PathLike[str] | None = None) -> None:
    for folder in Path(parent or gettempdir()).glob(f"{_prefix(parent)}*"):
        with suppress(OSError):  # it is in use, or not ours
            if (folder / _LOCK).stat().st_size:
                with (folder / _LOCK).open("r+b") as lock:
                    _take(lock)
                shutil.rmtree(folder)


def _prefix(parent: object) -> str:
    return ".et-sql-" if parent else "et-sql-"


def _take(lock: IO[bytes]) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
