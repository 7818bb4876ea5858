"""All that is stored reads the same in older DuckDBs, and under a reader's own settings.

`make test-duckdb` names the Pythons of the older DuckDBs in OLDER_DUCKDB. Without it, those are skipped.
"""

import json
import os
import shutil
import subprocess
import sys
from itertools import zip_longest

import pytest
from arrivals import posts, write
from test_sql_alone import CALLS
from test_users_duckdb import ODD

from et_sql import Engine
from et_sql.core.layout import MACROS, TABLES, VIEWS

# Rows are compared as text, in the order in which a macro gives them.
READER = """
import json, sys, duckdb

def plain(value):
    if isinstance(value, (list, tuple)):
        return list(map(plain, value))
    return f"{value + 0:.9g}" if isinstance(value, float) else str(value)

file, settings, queries = json.load(sys.stdin)
connection, answers = duckdb.connect(file, read_only=True), {}
for name, value in settings.items():
    connection.execute(f"set {name} = '{value}'")
for query in queries:
    try:
        rows = plain(connection.execute(query).fetchall())
        answers[query] = rows if query.endswith(")") else sorted(rows, key=str)
    except duckdb.Error as error:
        answers[query] = str(error)
print(json.dumps(answers))
"""
EVERYTHING = [f"from et.{name}" for name in (*TABLES, *VIEWS)] + [
    f"from et.{name}({CALLS[name]})" for name in MACROS.keys() - {"paper_events"}
]
QUERIES = {
    "default": EVERYTHING,
    "paper": ["from et.paper_events(0.5)"],
    "table": ["from et.posts"],
    "texts": ["from et.posts"],
    "folder": ["from et.posts"],
}
# A collation is left out: whoever sets one asks for texts to be compared by it, in our views as in theirs.
SETTINGS = {name: ODD[name] for name in ODD.keys() - {"default_collation", "enable_optimizer"}}
OLDER = os.environ.get("OLDER_DUCKDB", "").split()


def read(python, folder, name, settings=None):
    task = json.dumps([str(folder / f"{name}_posts.duckdb"), settings or {}, QUERIES[name]])
    return json.loads(subprocess.check_output([python, "-c", READER], input=task, text=True))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("readers")
    with Engine(folder / "default_posts.duckdb") as engine:
        engine.demo()
    with Engine(shutil.copy(folder / "default_posts.duckdb", folder / "paper_posts.duckdb")) as engine:
        engine.detect(method="paper")
    rows = f"from '{write(folder / 'posts.jsonl', posts('05', '06'))}'"
    as_text = "text, strftime(created_at::timestamp, '%d %B %Y %H:%M') as time, 'blue' as party"
    for name, columns in {"table": "*", "texts": as_text}.items():
        with Engine(folder / f"{name}_posts.duckdb") as engine:
            engine.query(f"create table tweets as select {columns} {rows}")
            engine.use("tweets")
    with Engine(folder / "folder_posts.duckdb") as engine:
        engine.query(f"copy ({rows}) to '{folder / 'parts'}' (format parquet, per_thread_output)")
        engine.use(folder=folder / "parts")
    return folder


@pytest.fixture(scope="module", params=QUERIES)
def case(request, folder):
    expected = read(sys.executable, folder, request.param)
    assert not [answer for answer in expected.values() if isinstance(answer, str)]
    return request.param, expected


def assert_same(found, expected):
    differences = [
        f"{query}: {rows if isinstance(rows, str) else next(set_apart(rows, expected[query]))}"
        for query, rows in found.items()
        if rows != expected[query]
    ]
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)


def set_apart(rows, expected):
    return (f"{row}, not {right}" for row, right in zip_longest(rows, expected) if row != right)


def test_a_reader_s_settings_change_nothing(folder, case):
    name, expected = case
    assert_same(read(sys.executable, folder, name, SETTINGS), expected)


@pytest.mark.parametrize("python", OLDER)
def test_an_older_duckdb_reads_the_same(folder, case, python):
    name, expected = case
    assert_same(read(python, folder, name), expected)
