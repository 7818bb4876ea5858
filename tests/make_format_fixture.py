"""Writes a database of today's stored format into fixtures/. Run it once, for that format's release."""

import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

from arrivals import json_lines, posts
from support import FIXTURES

from et_sql import Engine
from et_sql.core.layout import FORMAT_VERSION

if __name__ == "__main__":
    with TemporaryDirectory() as name:
        folder = Path(name)
        unreadable = {"id": "0", "created_at": "never", "text": "This post has no time."}
        with Engine(folder / "demo.duckdb") as engine:
            engine.load_page(json_lines([*posts(until="06T06"), unreadable]), "demo")
            engine.run()
        fixture = FIXTURES / f"format_{FORMAT_VERSION}.duckdb.xz"
        fixture.write_bytes(lzma.compress((folder / "demo.duckdb").read_bytes()))
        print(f"Wrote {fixture}.")
