import os
import subprocess
import sys
import tempfile

from support import ROOT

from et_sql import Engine
from et_sql.core.drafts import drafts_of
from et_sql.core.scratch import scratch_folder

KILLED = """
import os, pathlib, signal
from et_sql import Engine
from et_sql.core.drafts import drafts_of

scratch, engine = Engine(), Engine("news.duckdb", memory_limit="16MB", threads=1)
engine.query("create temp table large as select md5(range::varchar) from range(1000000)")
with drafts_of(pathlib.Path("report.html")) as [draft]:
    draft.write_text("half")
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_next_run_removes_what_a_killed_one_left_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", KILLED], cwd=tmp_path, env=environment)
    assert sum(path.is_dir() for path in tmp_path.iterdir()) == 3
    (tmp_path / "et-sql-notes").mkdir()
    with Engine(tmp_path / "news.duckdb"), drafts_of(tmp_path / "report.html") as [draft]:
        draft.write_text("whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["et-sql-notes", "news.duckdb", "report.html"]


def test_a_folder_in_use_stays(tmp_path):
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert first.is_dir() and second.is_dir()
    assert list(tmp_path.iterdir()) == []
