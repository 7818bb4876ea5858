"""Gives readers a plain UTF-8 file: the file itself where it is one, or else a scratch copy."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import secrets
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path

from et_sql.errors import EtSqlError
from et_sql.loading.files import STDIN
from et_sql.loading.options import MAX_RECORD_BYTES, TOO_LARGE

_CHUNK = 2**20
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class CutShort(Exception):
    """Compressed data ends early. `readable` holds what came before."""

    def __init__(self, readable: Path) -> None:
        self.readable = readable


def head(path: Path, size: int = 4096) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def tail(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - size, 0))
        return file.read()


def chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    return iter(lambda: stream.read1(_CHUNK), b"")


def copy(data: Iterable[bytes], scratch: Path) -> Path:
    """Write a scratch file, and stop at once if no record ends within the limit."""
    path = scratch / secrets.token_hex(8)
    unbroken = 0
    with path.open("wb") as file:
        try:
            for chunk in data:
                unbroken = 0 if any(end in chunk for end in b"\n\r}>") else unbroken + len(chunk)
                if unbroken > MAX_RECORD_BYTES:
                    raise EtSqlError(TOO_LARGE)
                file.write(chunk)
        except EOFError:
            raise CutShort(path) from None
    return path


def drop_unfinished_line(path: Path) -> None:
    end = tail(path, MAX_RECORD_BYTES)
    os.truncate(path, path.stat().st_size - len(end) + max(end.rfind(b"\n"), end.rfind(b"\r")) + 1)


def rereadable(path: Path, scratch: Path) -> Path:
    """Standard input and other pipes can be read only once."""
    if path.is_file() and path != STDIN:
        return path
    with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as pipe:
        return copy(iter(lambda: pipe.read(_CHUNK), b""), scratch)


def decompressed(path: Path, scratch: Path) -> Path:
    """Compression is known by a file's first bytes, whatever its name."""
    start = head(path)
    if re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", start):
        return copy(_zstd_chunks(path), scratch)
    for magic, kind in (
        (b"\x1f\x8b", gzip.GzipFile),
        (b"BZh[1-9]1AY", bz2.BZ2File),
        (b"\xfd7zXZ", lzma.LZMAFile),
    ):
        if re.match(magic, start):
            try:
                with kind(path) as stream:
                    return copy(chunks(stream), scratch)
            except (zlib.error, lzma.LZMAError) as error:
                raise EtSqlError(f"Its compressed data is damaged: {error}") from error
    return path


def as_utf8(path: Path, encoding: str | None, scratch: Path) -> Path:
    """The text of a file in the encoding that its byte-order mark or the user names, without the mark."""
    start = head(path)
    if start.startswith((*_UTF_16_MARKS, codecs.BOM_UTF8)):
        encoding = "utf-16" if start.startswith(_UTF_16_MARKS) else "utf-8-sig"
    if encoding is None:
        return path
    try:
        with path.open(encoding=encoding, newline="") as text:
            return copy((chunk.encode() for chunk in iter(lambda: text.read(_CHUNK), "")), scratch)
    except UnicodeError as error:
        raise EtSqlError(f"It is not {encoding} text. Name its encoding with --encoding.") from error


def _zstd_chunks(path: Path) -> Iterator[bytes]:
    import zstandard

    decompressor = zstandard.ZstdDecompressor(max_window_size=2**31)  # as Reddit's dumps declare
    frame = decompressor.decompressobj()
    try:
        with path.open("rb") as file:
            while data := (frame.unused_data if frame.eof else b"") or file.read(4096):
                if frame.eof:
                    frame = decompressor.decompressobj()
                yield frame.decompress(data)
    except zstandard.ZstdError as error:
        raise EtSqlError(f"Its compressed data is damaged: {error}") from error
    if not frame.eof:
        raise EOFError
