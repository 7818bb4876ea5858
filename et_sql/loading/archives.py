"""Takes the files of posts out of a zip or tar file, such as an account's archive or a data set."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from et_sql.errors import EtSqlError
from et_sql.loading import files, unpacking
from et_sql.runner import Observer

_WORKBOOK_PARTS = {Path("xl/workbook.xml"), Path("META-INF/manifest.xml")}
_FAULTS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, RuntimeError, ValueError)


def members(
    name: str, path: Path, scratch: Path, observer: Observer
) -> Iterator[tuple[str, Path, list[Path]]]:
    """Each file's name, and scratch copies of it and its side files, in turn. A workbook stays whole."""
    try:
        archive: Any
        is_zip = unpacking.head(path, 2) == b"PK"
        with zipfile.ZipFile(path) if is_zip else tarfile.TarFile(path) as archive:
            if is_zip:
                inside = {Path(file.filename): file for file in archive.infolist() if not file.is_dir()}
            else:
                inside = {Path(file.name): file for file in archive if file.isfile()}
            if inside.keys() & _WORKBOOK_PARTS:
                yield name, path, []
                return

            def copied(file: Path) -> Path:
                with (archive.open if is_zip else archive.extractfile)(inside[file]) as stream:
                    return unpacking.copy(unpacking.chunks(stream), scratch)

            for file in files.of_posts(sorted(f for f in inside if not files.is_hidden(f)), name, observer):
                copy = copied(file)
                yield (
                    f"{name}/{file.as_posix()}",
                    copy,
                    [copied(f) for f in files.beside(file) if f in inside],
                )
                copy.unlink()
    except _FAULTS as error:
        raise EtSqlError(f"It cannot be unzipped: {error}") from error
