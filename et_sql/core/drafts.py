"""Writes files so that each appears whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from et_sql.core.scratch import scratch_folder
from et_sql.errors import EtSqlError


@contextmanager
def drafts_of(*files: Path) -> Iterator[list[Path]]:
    """Paths to write in place of files in one folder. They take the files' names when the block has ended."""
    folder = files[0].parent
    try:
        with scratch_folder(folder) as unfinished:
            drafts = [unfinished / str(number) for number in range(len(files))]
            yield drafts
            for draft, file in zip(drafts, files, strict=True):
                if file.exists():
                    shutil.copymode(file, draft)
                draft.replace(file)
    except OSError as error:
        raise EtSqlError(f"Cannot write {folder if files[1:] else files[0]}: {error.strerror}.") from error
