"""The four SQL functions against the paper's formulas, written out plainly."""

import duckdb
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import add_posts

from et_sql import Engine


def jaro_winkler(a, b):
    reach = max(max(len(a), len(b)) // 2 - 1, 0)
    matched = {}
    for i, letter in enumerate(a):
        free = [j for j in range(len(b)) if abs(i - j) <= reach and b[j] == letter and j not in matched]
        if free:
            matched[free[0]] = letter
    if not (m := len(matched)):
        return 0
    t = sum(x != b[j] for x, j in zip(matched.values(), sorted(matched), strict=True)) // 2
    jaro = (m / len(a) + m / len(b) + (m - t) / m) / 3
    prefix = max(n for n in range(min(4, len(a), len(b)) + 1) if a[:n] == b[:n])
    return jaro + prefix * 0.1 * (1 - jaro)


def edit_similarity(a, b, gap):
    row = [j * gap for j in range(len(b) + 1)]
    for i, x in enumerate(a, start=1):
        above, row = row, [i * gap]
        for j, y in enumerate(b, start=1):
            row.append(min(above[j] + gap, row[-1] + gap, above[j - 1] + (x != y)))
    return 1 - row[-1] / (max(len(a), len(b)) * gap)


def smith_waterman(a, b):
    best, row = 0, [0] * (len(b) + 1)
    for x in a:
        above, row = row, [0]
        for j, y in enumerate(b, start=1):
            row.append(max(0, above[j] - 0.5, row[-1] - 0.5, above[j - 1] + (1 if x == y else -2)))
        best = max(best, *row)
    return best / min(len(a), len(b))


@pytest.fixture(scope="module")
def similarities():
    sql = """select et_jaro_winkler($a, $b), et_levenshtein($a, $b),
                    et_needleman_wunsch($a, $b), et_smith_waterman($a, $b)"""
    with Engine() as engine:
        engine.register_functions()
        yield lambda a, b: engine.runner.rows(sql, {"a": a, "b": b})[0]


texts = st.text("abcé🌊 ", min_size=1, max_size=25)


@given(a=texts, b=texts)
@example(a="abcdwxyzwxyz", b="abcdmnopmnop")  # a Jaro score under 0.7 still gets the prefix bonus
def test_measures_follow_the_paper(similarities, a, b):
    expected = jaro_winkler(a, b), edit_similarity(a, b, 1), edit_similarity(a, b, 2), smith_waterman(a, b)
    assert similarities(a, b) == pytest.approx(expected)


def test_winklers_own_example(similarities):
    assert similarities("MARTHA", "MARHTA")[0] == pytest.approx(0.961, abs=0.001)


def test_empty_and_missing_texts(similarities):
    assert similarities("", "") == (1, 1, 1, 1)
    assert similarities("", "a") == (0, 0, 0, 0)
    assert similarities(None, "a") == (None,) * 4


def test_registering_twice_on_a_read_only_database(tmp_path):
    with Engine(tmp_path / "posts.duckdb") as engine:
        add_posts(engine, ["hello"])
    with Engine(tmp_path / "posts.duckdb", read_only=True) as engine:
        engine.register_functions()
        engine.register_functions()
        assert engine.runner.value("select et_levenshtein(text, 'hallo') from et.posts") == 0.8


def test_functions_outlive_the_cursor_that_registered_them():
    connection = duckdb.connect()
    with connection.cursor() as cursor:
        Engine(cursor).register_functions()
    Engine(connection).register_functions()
    assert connection.sql("select et_levenshtein('a', 'a')").fetchall() == [(1,)]
