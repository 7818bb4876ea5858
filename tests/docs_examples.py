"""Runs each page's sh, python and sql blocks in order, beside the demo's files: `make test-docs`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from support import ROOT

from et_sql import Engine

BLOCK = re.compile(r"^```(sh|python|sql)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with Engine(folder / "demo.duckdb") as engine:
        engine.demo()
        engine.query("from posts").write_parquet(str(folder / "posts.parquet"))
    return folder


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, demo, tmp_path):
    folder = shutil.copytree(demo, tmp_path / "work")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in BLOCK.findall(page.read_text()):
        if language == "sql":
            with duckdb.connect(folder / "demo.duckdb", read_only=True) as connection:
                assert connection.execute(code).fetchall(), f"No rows from:\n{code}"
        else:
            program = ["bash", "-euo", "pipefail"] if language == "sh" else [sys.executable]
            result = subprocess.run(
                [*program, "-c", code],
                cwd=folder,
                env=environment,
                capture_output=True,
                text=True,
                check=False,
            )
            assert result.returncode == 0, f"{code}\n{result.stderr}"
