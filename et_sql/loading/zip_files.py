"""Takes the files of posts out of a zip file, such as an X account archive or a downloaded data set."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.loading import files, unpacking
from et_sql.runner import Observer


def members(name: str, path: Path, scratch: Path, observer: Observer) -> Iterator[tuple[str, Path]]:
    """Each file's name and a scratch copy, one at a time. A workbook is a zip file too, and stays whole."""
    try:
        with zipfile.ZipFile(path) as archive:
            inside = {Path(member.filename): member for member in archive.infolist() if not member.is_dir()}
            if Path("xl/workbook.xml") in inside:
                yield name, path
                return
            if Path("mimetype") in inside:
                raise EtSqlError("It is an OpenDocument file. Save it as xlsx or CSV.")
            for file in files.of_posts(sorted(f for f in inside if not files.is_hidden(f)), name, observer):
                with archive.open(inside[file]) as stream:
                    copy = unpacking.copy(iter(lambda: stream.read(2**20), b""), scratch)
                yield f"{name}/{file.as_posix()}", copy
                copy.unlink()
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, ValueError) as error:
        raise EtSqlError(f"It cannot be unzipped: {error}") from error
