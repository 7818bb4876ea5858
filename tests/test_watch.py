import json
import signal
import time
from contextlib import nullcontext
from itertools import pairwise

import duckdb
import pytest
from arrivals import posts, stream_of_news, tuned, write
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Heard, add_posts, call_cli, start_cli

from et_sql import Engine, EtSqlError
from et_sql.warehouse.folder import Folder
from et_sql.warehouse.watching import watch

NEWS = [
    {"id": str(number), **row}
    for number, row in enumerate(sorted(stream_of_news().rows(), key=lambda row: row["created_at"]), 1)
]
OLD_FIELDS = {"event_id", "story_id", "rank", "title", "keywords", "started_at", "peak_at", "ended_at"}
OLD_FIELDS |= {"posts", "expected_posts", "authors", "score"}


def stored(engine):
    return [engine.runner.rows(f"from et.{name} order by all") for name in ("alerts", "alert_posts")]


def mentions(alerts, *words):
    said = [f"{alert['title']} {alert['keywords']}".lower() for alert in alerts if alert["kind"] == "new"]
    return [any(word in text for text in said) for word in words]


class Slices(Folder):
    """Puts the next slice in the folder before each look, and ends the watch after the last."""

    def __init__(self, path, slices):
        super().__init__(path)
        self.slices = enumerate(slices)

    def collect(self, recent, spool):
        number, rows = next(self.slices, (None, None))
        if rows is None:
            raise KeyboardInterrupt
        write(self.path / f"{number}.jsonl", rows)
        self._next_look = 0
        return super().collect(recent, spool)


@pytest.mark.parametrize(
    "memory", [{}, {"memory": 300, "reach": 100, "follow_posts": 150}], ids=["long", "short"]
)
def test_any_slices_give_the_alerts_of_one_pass(tmp_path_factory, monkeypatch, memory):
    monkeypatch.setattr(Engine, "_update_results", lambda *_: None)
    in_events = [number for number, row in enumerate(NEWS) if len(row["text"].split()) > 8]

    @settings(max_examples=1, deadline=None, derandomize=True)
    @given(st.sets(st.sampled_from(in_events), min_size=7, max_size=7), st.integers(0, 7))
    def check(cuts, restart):
        ends = [0, *sorted(cuts), len(NEWS)]
        slices, told = [NEWS[start:end] for start, end in pairwise(ends)], []
        with Engine() as engine:
            for part in (slices[:restart], slices[restart:]):
                with pytest.raises(KeyboardInterrupt):
                    watch(
                        lambda: nullcontext(engine),
                        Slices(tmp_path_factory.mktemp("inbox"), part),
                        lambda _, alerts: told.extend(alerts.project("alert_id, title").fetchall()),
                        every=0,
                        in_background=False,
                    )
            assert stored(engine) == expected
            assert told == [(alert[0], alert[3]) for alert in expected[0]]

    with tuned(**memory), Engine() as whole:
        add_posts(whole, NEWS)
        assert len(whole.alerts()) >= 3
        expected = stored(whole)
        check()


def test_each_alert_is_told_once_across_restarts_and_leads_to_its_event(engine, tmp_path):
    assert engine.watch(tmp_path, once=True) == []
    write(tmp_path / "1.jsonl", posts("04", "06"))
    with pytest.raises(ZeroDivisionError):  # an alert that could not be told is told again
        engine.watch(tmp_path, lambda _: 1 / 0, once=True)
    first = engine.watch(tmp_path, once=True, block="6h")
    assert mentions(first, "maren", "flood") == [True, False]
    assert first[0].keys() >= OLD_FIELDS
    assert engine.runner.rows("from et.events where event_id = $id", {"id": first[-1]["event_id"]})
    assert engine.watch(tmp_path, once=True) == []
    write(tmp_path / "2.jsonl", posts("06", "07"))
    second = engine.watch(tmp_path, once=True)
    assert mentions(second, "landfall", "flood") == [False, True]
    assert second[0]["alert_id"] == first[-1]["alert_id"] + 1
    with pytest.raises(EtSqlError, match="another block"):
        engine.watch(tmp_path, once=True, block="1h")
    with pytest.raises(EtSqlError, match="--alpha works only with --method paper"):
        engine.watch(tmp_path, once=True, alpha=0.9)


def test_trying_other_options_leaves_the_record_of_a_watch_alone(engine, tmp_path):
    write(tmp_path / "1.jsonl", NEWS)
    told = engine.watch(tmp_path, once=True)
    before = stored(engine), engine.store.settings("alerts")
    tried = engine.alerts(per_day=20, topic="warehouse OR smoke OR flames")
    assert "not stored" in engine.observer.notes[-1]
    recorded = engine.store.read("alert_list", last_id=0, alert_ids_from=None)
    assert tried.columns == recorded.columns
    facts = "alert_id, title, event_id, best_post"
    assert tried.project(facts).fetchall() == recorded.project(facts).fetchall()[:1]
    assert len(told) > 1
    assert engine.alerts(topic="zeppelin").fetchall() == []
    assert (stored(engine), engine.store.settings("alerts")) == before


def test_ctrl_c_while_an_alert_is_told_neither_loses_nor_repeats_it(engine, tmp_path):
    write(tmp_path / "1.jsonl", NEWS[:600])
    told = []

    def tell(alert):
        signal.raise_signal(signal.SIGTERM)
        told.append(alert)

    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        engine.watch(tmp_path, tell)
    signal.signal(signal.SIGTERM, handler)
    assert len(told) == engine.runner.count("et.alerts") == 1
    assert engine.watch(tmp_path, once=True) == []


def test_history_and_late_files_are_no_news_and_a_wrong_time_silences_nothing(engine, tmp_path):
    day = {number: [row for row in NEWS if row["created_at"].day == number] for number in range(1, 5)}
    add_posts(engine, [*day[1], *day[3], {"id": "x", "text": "from the future", "created_at": "2999-01-01"}])
    write(tmp_path / "late.jsonl", day[2])
    assert engine.watch(tmp_path, once=True) == []
    write(tmp_path / "new.jsonl", day[4])
    assert [alert["raised_at"].day for alert in engine.watch(tmp_path, once=True)] == [4]
    assert engine.runner.count("et.posts") == len(NEWS) + 1


def test_an_alert_keeps_its_own_posts_where_files_reuse_ids(engine, tmp_path):
    with tuned(most_recalled=50):
        for day in (1, 2):
            rows = [row for row in NEWS if row["created_at"].day == day]
            write(tmp_path / f"{day}.jsonl", [row | {"id": id} for id, row in enumerate(rows)])
            alerts = engine.watch(tmp_path, once=True)
    [(days, count)] = engine.runner.rows(
        "select list(distinct day(created_at)), count(*) from et.alert_posts join et.posts on id = post_id"
    )
    assert (days, count) == ([2], alerts[0]["posts"])


def test_a_reader_holds_no_alert_back_and_dashboards_read_the_export(tmp_path):
    inbox, database, results = tmp_path / "inbox", tmp_path / "live.duckdb", tmp_path / "results"
    inbox.mkdir()
    with Engine(database) as engine:
        add_posts(engine, NEWS[:300])
    command = ("watch", inbox, "--db", database, "--format", "json", "--export", results)
    with duckdb.connect(database, read_only=True) as dashboard, start_cli(*command) as process:
        try:
            write(inbox / "1.jsonl", NEWS[300:600])
            alert = json.loads(process.stdout.readline())
            assert alert.keys() >= OLD_FIELDS
            assert any("Waiting for another process" in line for line in process.stderr)
            dashboard.close()
            for _ in range(600):
                if (links := results / "merged_ids.parquet").exists() and duckdb.read_parquet(
                    str(links)
                ).filter("id is not null").fetchall():
                    break
                time.sleep(0.1)
            assert duckdb.read_parquet(str(links)).project("old_id").fetchall() == [(alert["event_id"],)]
        finally:
            process.send_signal(signal.SIGTERM)
        notes = process.communicate()[1]
    assert (process.returncode, "Traceback" in notes) == (143, False)
    assert call_cli("show", alert["event_id"], "--db", database).returncode == 0


def test_a_half_written_file_in_place_is_waited_for(tmp_path):
    def parquet(name, rows):
        duckdb.read_json(str(write(tmp_path / "rows.jsonl", rows))).write_parquet(str(inbox / name))
        return inbox / name

    (inbox := tmp_path / "inbox").mkdir()
    with Engine(observer=Heard()) as engine:
        parquet("1.parquet", NEWS[:300])
        engine.use(folder=inbox)
        assert engine.watch(inbox, once=True) == []
        whole = (file := parquet("2.parquet", NEWS[300:600])).read_bytes()
        file.write_bytes(whole[: len(whole) // 2])
        assert engine.watch(inbox, once=True) == []
        assert "2.parquet" in engine.observer.notes[-1]
        file.write_bytes(whole)
        assert len(engine.watch(inbox, once=True)) == 1
        assert [engine.runner.count(f"et.{name}") for name in ("posts", "loaded_posts")] == [600, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "There is no folder"),
        ([".", "--once", "--every", "3"], "does not go with --once"),
        ([".", "--export", "results"], "outside the one that is watched"),
        ([".", "--topic", '"open'], "Cannot read the query"),
        ([".", "--input-zone", "Mars/Olympus"], "no time zone"),
        (["flood", "--from", "rss", "--text", "body"], "is for files"),
    ],
)
def test_bad_requests_are_refused(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = call_cli("watch", *arguments, "--db", "new.duckdb")
    assert (result.returncode, message in result.stderr) == (1, True)
    assert not list(tmp_path.iterdir())
