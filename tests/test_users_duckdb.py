"""The user's settings change no result and are not changed, and the user's file keeps its version."""

import duckdb
import pytest
from arrivals import posts, write
from support import Heard, add_posts

from et_sql import Engine, EtSqlError
from et_sql.core.layout import TABLES
from et_sql.core.standard_settings import STANDARD

ODD = {
    "binary_as_string": "true",
    "Calendar": "buddhist",
    "default_collation": "nocase.noaccent",
    "default_null_order": "nulls_first",
    "default_order": "desc",
    "dialect_compatibility_mode": "spark",
    "disable_timestamptz_casts": "true",
    "enable_macro_dependencies": "true",
    "enable_optimizer": "false",
    "enable_view_dependencies": "true",
    "error_on_division_by_zero": "false",
    "errors_as_json": "true",
    "ieee_floating_point_ops": "false",
    "integer_division": "true",
    "json_geometry_format": "geojson",
    "legacy_disable_null_type": "true",
    "old_implicit_casting": "true",
    "pandas_analyze_sample": "1",
    "prefer_range_joins": "true",
    "preserve_identifier_case": "uppercase",
    "preserve_insertion_order": "false",
    "regex_match_operator_semantics": "full",
    "scalar_subquery_error_on_multiple_rows": "false",
    "TimeZone": "Pacific/Chatham",
}
# These need not be held still.
HARMLESS = {
    "arrow_large_buffer_size": "true",
    "arrow_lossless_conversion": "true",
    "arrow_output_version": "1.5",
    "default_transaction_invalidation_policy": "syntactic_errors_do_not_invalidate",
    "disabled_optimizers": "join_order,top_n,common_subexpressions,compressed_materialization",
    "file_search_path": "/nowhere",
    "force_compression": "uncompressed",
    "home_directory": "/nowhere",
    "immediate_transaction_mode": "true",
    "lambda_syntax": "disable_single_arrow",
    "order_by_non_integer_literal": "true",
    "parquet_can_have_nan": "true",
    "python_enable_replacements": "false",
    "table_function_identifier_conversion": "disable_implicit_string",
    "threads": "3",
}


def odd_connection(scope="session", settings=ODD):
    connection = duckdb.connect()
    for name, value in settings.items():
        connection.execute(f"set {scope} {name} = '{value}'")
    return connection


def settings_of(connection):
    return {name: connection.execute(f"select current_setting('{name}')").fetchall() for name in ODD}


def everything(engine, folder):
    """What the jobs return and store."""
    engine.load(write(folder / "first.jsonl", posts("04T12", "05T20")))
    results = [engine.detect(), engine.dedupe(), engine.enrich()]
    results += [engine.update(write(folder / "more.jsonl", posts("05T20", "06"))), engine.stories()]
    results += [engine.show(1), engine.search("storm")]
    assert 0 not in list(map(len, results))
    stored = {
        name: engine.runner.rows(f"from et.{name} order by all") for name in TABLES.keys() - {"sources"}
    }
    return [(result.columns, result.fetchall()) for result in results], stored


def test_no_setting_changes_a_result(engine, tmp_path):
    assert ODD.keys() == STANDARD.keys()
    connection = odd_connection("", HARMLESS | ODD)
    before = settings_of(connection)
    assert everything(Engine(connection), tmp_path) == everything(engine, tmp_path)
    assert settings_of(connection) == before


def test_a_setting_of_the_whole_database_is_still_followed_afterwards():
    connection = odd_connection("global", {"default_order": "desc"})
    other, seen = connection.cursor(), []

    class Watcher(Heard):
        def step_started(self, *_):
            seen.append(other.execute("from range(2) order by 1").fetchall())

    add_posts(Engine(connection, observer=Watcher()), ["hello"])
    assert seen == [[(1,), (0,)]]
    other.execute("set global default_order = 'asc'")
    assert connection.execute("from range(2) order by 1").fetchall() == [(0,), (1,)]


def test_settings_come_back_after_a_fault_in_the_transaction_of_the_user():
    connection = odd_connection()
    before, engine = settings_of(connection), Engine(connection)
    connection.begin()
    with pytest.raises(duckdb.InvalidInputException, match="broken"), engine.store.writing():
        engine.runner.rows("select error('broken')")
    with pytest.raises(duckdb.TransactionException):
        connection.execute("select 1")
    connection.rollback()
    assert settings_of(connection) == before


@pytest.mark.parametrize("run", [lambda engine: engine.query, lambda engine: engine.connection.execute])
def test_what_is_set_on_our_connection_holds_for_the_sql_of_the_user_alone(engine, run):
    run(engine)("set integer_division = true")
    assert engine.runner.value("select 7 / 2") == 3.5
    assert engine.query("select 7 / 2").fetchall() == [(3,)]


def test_a_locked_setting_is_named():
    connection = odd_connection("global", {"integer_division": "true", "lock_configuration": "true"})
    with pytest.raises(EtSqlError, match=r"integer_division .* allowed_configs"):
        Engine(connection)


def test_a_locked_connection_in_another_time_zone_works():
    connection = odd_connection("global", {"TimeZone": "Asia/Tokyo", "lock_configuration": "true"})
    connection.begin()
    add_posts(engine := Engine(connection), ["hello"])
    assert len(engine.search("hello")) == 1


def test_a_result_that_is_held_does_not_change(engine, tmp_path):
    engine.load(write(tmp_path / "first.jsonl", posts("05", "06")))
    held = [engine.detect(), engine.events().limit(5), engine.query("from events"), engine.search("flood")]
    before = [result.fetchall() for result in held]
    engine.load(write(tmp_path / "more.jsonl", posts("06", "07")))
    assert engine.detect().fetchall() != before[0]
    assert [result.fetchall() for result in held] == before


@pytest.mark.parametrize("name", ["news.duckdb", "et.duckdb"])
@pytest.mark.parametrize("version", [None, "v1.0.0", "v1.5.0", "v2.0.0"])
def test_a_new_file_is_for_duckdb_1_4_and_any_other_keeps_its_version(tmp_path, name, version):
    if version:
        duckdb.connect(tmp_path / name, config={"storage_compatibility_version": version}).close()
    with Engine(tmp_path / name) as engine:
        add_posts(engine, ["hello"])
    with duckdb.connect(tmp_path / name, read_only=True) as connection:
        [(tags,)] = connection.execute("select tags from duckdb_databases() where not internal").fetchall()
    assert tags["storage_version"] == f"{version or 'v1.4.0'}+"


@pytest.mark.parametrize("option", [{"read_only": True}, {"memory_limit": "1GB"}, {"threads": 1}])
def test_an_option_for_opening_a_file_is_not_ignored_on_a_connection(option):
    with pytest.raises(EtSqlError, match="on your own connection"):
        Engine(duckdb.connect(), **option)
