"""Steps that run together give what they give in turn, and leave nothing behind."""

import threading
from unittest.mock import patch

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from streams import FIRE, QUAKE, Stream
from support import Heard, add_posts

from et_sql import Engine, EtSqlError, Settings
from et_sql.core.parallel import ROWS_A_GROUP, parallel_pipeline
from et_sql.core.pipeline import Pipeline
from et_sql.core.side_by_side import side_by_side
from et_sql.core.steps import Step, sliced_rows
from et_sql.detection.stages import BLOCKS, RESULTS, WORDS, values_of, walk

LEFT_BEHIND = """
select database_name from duckdb_databases() where prefix(database_name, 'et_work')
union all select table_name from duckdb_tables() where prefix(table_name, 'et_work')
union all select 'a setting' where not current_setting('enable_optimistic_write')
union all select 'a threshold' where current_setting('checkpoint_threshold') <> '16.0 MiB'
"""
MEETING = threading.Barrier(2)


def meet(number):
    MEETING.wait(timeout=30)
    return number


@pytest.fixture
def engine():
    with Engine(threads=2, observer=Heard()) as engine:
        add_posts(engine, Stream(days=5).event("fire", 3, 40, FIRE).rows())
        yield engine


def planned(work, **steps):
    """Let these stand for the files of `sql/`. `{name}` is another of them."""
    tables = {name: work.table(name) for name in steps}
    work.render = lambda name: Step(
        name, steps[name].format(**tables), tuple(need for need in steps if f"{{{need}}}" in steps[name])
    )


def results(engine):
    return {name: engine.runner.rows(f"from et.{name} order by all") for name in RESULTS.makes}


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_transaction_runs_the_steps_in_turn_with_the_same_results(engine, method):
    assert engine.detect(method=method).fetchall()
    together = results(engine)
    assert engine.runner.rows(LEFT_BEHIND) == []
    with engine.store.writing():
        engine.observer.steps.clear()
        engine.detect(method=method)
    assert results(engine) == together
    in_order = [step for step, _ in engine.explain().fetchall()]
    assert engine.observer.steps[: len(in_order)] == in_order


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_update_hands_its_rows_to_the_lanes_with_the_same_results(method):
    stream = Stream(days=5).event("fire", 2, 40, FIRE).event("quake", 4, 40, QUAKE, hours=1)
    rows = sorted(stream.rows(), key=lambda post: post["created_at"])

    def updated(fewest_to_spread):
        with Engine(threads=2, observer=Heard()) as engine:
            add_posts(engine, rows[:250])
            engine.detect(method=method)
            engine.alerts()
            add_posts(engine, rows[250:])
            with patch("et_sql.core.parallel.FEWEST_TO_SPREAD", fewest_to_spread):
                before = results(engine)
                with pytest.raises(EtSqlError, match="undone"), engine.store.writing():
                    engine.update()
                    raise EtSqlError("undone")
                assert results(engine) == before
                assert engine.update().fetchall()
            assert engine.runner.rows(LEFT_BEHIND) == []
            spread = {"spread_posts", "numbered_posts"}.intersection(engine.observer.steps)
            return len(spread), results(engine), engine.runner.rows("from et.alerts order by all")

    (spread, *handed_over), (unspread, *in_turn) = updated(0), updated(len(rows))
    assert (spread, unspread) == (2, 0)
    assert handed_over == in_turn


def test_the_copy_of_many_posts_gives_the_same_words(engine):
    def words(posts):
        with parallel_pipeline(engine.store, values_of(Settings()), posts=posts) as work:
            return sorted(walk(work, (BLOCKS, WORDS)).rows("post_words"))

    few = words(0)
    assert "spread_posts" not in engine.observer.steps
    assert words(100_000) == few
    assert "spread_posts" in engine.observer.steps


def test_independent_steps_run_at_once_and_can_call_python(engine):
    with (
        parallel_pipeline(engine.store, posts=0) as work,
        engine.runner.function("meet", meet, ["integer"], "integer"),
    ):
        planned(work, one="select meet(1) as a", two="select meet(2) as b", both="from {one}, {two}")
        assert work.rows("both") == [(1, 2)]


def test_a_step_waits_for_a_value_that_an_earlier_one_chooses(engine):
    with parallel_pipeline(engine.store, posts=0) as work:
        planned(work, choice="select sum(range) from range(1000000)", reader="select $chosen")
        work.make("choice", "reader", then=lambda _: work.values.update(chosen=7))
        assert work.rows("reader") == [(7,)]


def test_a_step_can_be_put_off_until_another_has_run(engine):
    with parallel_pipeline(engine.store, posts=0) as work:
        planned(work, quick="select 1", slow="select sum(range) from range(1000000)")
        ended = []
        work.make("quick", "slow", then=ended.append, after={"quick": "slow", "slow": "not planned"})
        assert ended == ["slow", "quick"]


@given(st.lists(st.integers(-3, 30), max_size=60))
def test_slices_give_what_the_whole_table_gives(installed, blocks):
    runner = installed.runner
    rows = f"(select unnest({blocks}::integer[]) as block)"
    sql = "select block, count(*) from {} group by block"
    with patch("et_sql.core.steps.LEAST_SLICE_ROWS", 2), Pipeline(installed.store) as work:
        work.run(Step("counts", sql.format(sliced_rows(rows, "block")), (), (rows, "block")))
        assert sorted(work.rows("counts")) == sorted(runner.rows(sql.format(rows)))


def test_a_small_table_is_shared_out_and_never_written_to_the_file(engine):
    with parallel_pipeline(engine.store, posts=0) as work:
        planned(work, numbers=f"from range({ROWS_A_GROUP * 20})")
        work.make("numbers")
        stored = "select count(distinct row_group_id), bool_or(persistent) from pragma_storage_info($table)"
        assert engine.runner.rows(stored, {"table": work.table("numbers")}) == [(20, False)]


def test_a_step_that_fails_stops_those_beside_it(engine):
    with pytest.raises(duckdb.Error, match="broken"), parallel_pipeline(engine.store, posts=0) as work:
        planned(
            work, endless="select sum(range) from range(1000000000000000)", bad="select error('broken') = 1"
        )
        work.make("endless", "bad")
    assert engine.runner.rows(LEFT_BEHIND) == []


def test_a_job_that_fails_stops_the_steps_of_a_job_beside_it(engine):
    def endless(worker, _):
        with (
            parallel_pipeline(worker.store, posts=0) as work,
            worker.runner.function("meet", meet, ["integer"], "integer"),
        ):
            planned(work, endless=f"select sum(range) from range({10**15})", met="select meet(1)")
            work.make("endless", "met")

    def failing(*_):
        meet(0)
        raise EtSqlError("broken")

    with pytest.raises(EtSqlError, match="broken"):
        side_by_side(engine, {"endless": endless, "failing": failing})


def test_no_table_is_made_once_the_results_are_being_stored(engine):
    with (
        parallel_pipeline(engine.store, posts=0) as work,
        engine.store.writing(),
        pytest.raises(RuntimeError),
    ):
        work.make("post_minutes")


@pytest.mark.parametrize("setting", ["lock_configuration = true", "enable_external_access = false"])
def test_a_connection_that_can_attach_nothing_runs_the_steps_in_turn(engine, setting):
    engine.query(f"set {setting}")
    with parallel_pipeline(engine.store, posts=0) as work:
        assert work.rows("post_minutes")
    assert engine.runner.rows(LEFT_BEHIND) == []


def test_a_source_may_read_what_only_its_own_connection_sees(engine):
    expected = engine.detect().fetchall()
    with Engine(threads=2) as other:
        other.connection.execute(
            "create temp table mine (id varchar, created_at timestamp, text varchar, author varchar)"
        )
        rows = engine.runner.rows("select id, created_at, text, author from et.posts")
        other.connection.execute(
            "insert into mine select unnest(?), unnest(?), unnest(?), unnest(?)",
            list(map(list, zip(*rows, strict=True))),
        )
        other.use("mine")
        assert other.detect().fetchall() == expected
