"""Takes from a file the records that its writer has finished."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from et_sql.loading.options import MAX_RECORD_BYTES

_FINGERPRINT_BYTES = 4096
_ENDING_BYTES = 64
_ENDINGS = {".parquet": (b"PAR1",), ".json": (b"]", b"}")}


@dataclass(frozen=True)
class Progress:
    bytes_read: int = 0
    lines_read: int = 0
    fingerprint: str = ""


def is_json_lines(path: Path) -> bool:
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
        return False
    with path.open("rb") as file:
        lines = (line for line in iter(lambda: file.readline(MAX_RECORD_BYTES), b"") if line.strip())
        return _is_object(next(lines, b""))


def is_delimited(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def can_be_read_now(path: Path) -> bool:
    """Whether a file is read line by line, or has the ending of a finished one."""
    try:
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - _ENDING_BYTES, 0))
            ending = _ENDINGS.get(path.suffix.lower(), ())
            return file.read().rstrip().endswith(ending) or is_delimited(path) or is_json_lines(path)
    except OSError:
        return True  # reading it will say why


def resumed(path: Path, progress: Progress) -> Progress:
    """Where to go on reading: at the start, unless the file has only grown."""
    with path.open("rb") as file:
        return progress if _fingerprint(file, progress.bytes_read) == progress.fingerprint else Progress()


def copy_finished(path: Path, start: Progress, copy: Path, *, abandoned: bool) -> Progress:
    """Copy the lines after `start`. A last one with no line end waits, unless it is whole or `abandoned`."""
    end, lines = start.bytes_read, start.lines_read
    with path.open("rb") as file, copy.open("wb") as out:
        file.seek(end)
        for line in file:
            ended = line.endswith(b"\n")
            if ended or abandoned or _is_whole(line):
                end += out.write(line)
                lines += ended
            if not ended:
                break
        return Progress(end, lines, _fingerprint(file, end))


def _is_whole(line: bytes) -> bool:
    rest = line.rstrip(b"\0")  # the other half of a line end in UTF-16
    return not rest or rest.endswith(b"\r") or _is_object(line)


def _is_object(line: bytes) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _fingerprint(file: BinaryIO, end: int) -> str:
    start = file.seek(max(end - _FINGERPRINT_BYTES, 0))
    return hashlib.sha256(file.read(end - start)).hexdigest()
