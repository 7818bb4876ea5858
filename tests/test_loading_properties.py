"""Generated and damaged input for the parsing that is our own."""

import csv
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FIXTURES

from et_sql import Engine, EtSqlError
from et_sql.loading import delimited, json_text

TEXT = st.text(alphabet='ab é🌊,;\t"\n{}[]\\', max_size=12)
SAMPLES = sorted(path for path in (FIXTURES / "formats").iterdir() if path.stem not in ("README", "expected"))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("generated") / "file"


@pytest.fixture(scope="module")
def engine():
    with Engine() as shared:
        yield shared


@given(st.lists(st.lists(TEXT.map(str.lstrip), min_size=2, max_size=3), max_size=6), st.sampled_from(",;\t"))
def test_written_csv_comes_back(file, rows, separator):
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows(rows)
    assert [row.cells for row in delimited.split(file, separator)] == rows


@settings(max_examples=200)
@given(st.text(alphabet='a,"\n', max_size=30))
def test_every_line_of_damaged_csv_is_in_some_row(file, text):
    file.write_text(text + "\nlast,row\n", newline="")
    rows = list(delimited.split(file, ","))
    spans = [1 + "".join(row.cells).count("\n") for row in rows]
    assert [row.line for row in rows] == [1 + sum(spans[:place]) for place in range(len(rows))]
    assert rows[-1].cells == ["last", "row"]


@given(
    st.lists(st.dictionaries(TEXT, TEXT | st.lists(st.dictionaries(TEXT, TEXT, max_size=2), max_size=2))),
    st.sampled_from([None, 1, 4]),
    st.booleans(),
)
def test_written_json_comes_back(file, records, indent, as_array):
    parts = [records] if as_array else records
    file.write_text("\n".join(json.dumps(part, indent=indent) for part in parts))
    assert [json.loads(record) for _, record, _ in json_text.split(file)] == records


@settings(max_examples=5)
@given(
    st.lists(
        st.tuples(
            st.datetimes(datetime(1971, 1, 1), datetime(2100, 1, 1)),
            st.integers(-48, 56),
            st.sampled_from(["%Y-%m-%dT%H:%M:%S%z", "%a %b %d %H:%M:%S %z %Y", "%d/%m/%Y %I:%M:%S %p %z"]),
        ),
        min_size=20,
    )
)
def test_times_with_an_offset_come_back_in_utc(file, times):
    written = {
        time.replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=15 * quarters))).strftime(form): time
        for time, quarters, form in times
    }
    file.write_text("".join(json.dumps({"time": text, "text": text}) + "\n" for text in written))
    with Engine() as engine:
        engine.load(file, date_order="dmy")
        found = dict(engine.runner.rows("select text, created_at from et.posts"))
    assert found == {text: time.replace(microsecond=0) for text, time in written.items()}


@settings(max_examples=50)
@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=False))
def test_a_damaged_file_is_counted_or_refused_and_nothing_else(engine, file, sample, random):
    data = bytearray(sample.read_bytes())
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        patch = random.choice([b"", b'"', b"\n", b"\r", b",", b"}", b"[", b"<", b"\xff", b"\0", b"9" * 25])
        data[start : start + random.choice([0, 1, 40, 10**6])] = patch
    file.write_bytes(data)

    def stored():
        return engine.runner.value("select count(distinct id) from et.posts") if engine.store.exists() else 0

    before, added = stored(), 0
    with suppress(EtSqlError):
        added = engine.load(file).added
    assert stored() == before + added
