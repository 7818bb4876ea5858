"""Expressions that a plain translation would get wrong give DuckDB's results on Spark."""

import json
import random
import re
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spark_support import needs_spark, session

from et_sql.core import templates
from et_sql.detection import tokens
from et_sql.spark.patterns import for_java
from et_sql.spark.pipeline import SparkPipeline
from et_sql.spark.session import session_for
from et_sql.spark.translation import translate

PIECES = [
    *"aZ9_ .,:#@&;'’…/-\n\r\x0b\xa0éßİıΣςЖعि्ー々ア漢あกั😀\ufe0f\u200d",
    "n't",
    "http:",
    "www.",
    "the ",
    "7.4",
]


@pytest.fixture
def both(engine, tmp_path):
    """Runs a query on a table `texts` in DuckDB and on Spark."""
    with session_for(session()) as spark, SparkPipeline(engine.store, spark, tmp_path, "default") as work:

        def run(sql, texts, **values):
            work.values |= values | {"texts": json.dumps(texts)}
            work.adopt("texts", "select unnest(from_json($texts, '[\"varchar\"]')) as text")
            work._send("texts")
            sql = sql.replace("from texts", f"from {work.table('texts')}")
            found = spark.sql(*translate(sql, work.values, work._columns)).collect()
            return list(map(tuple, found)), engine.runner.rows(sql, work.values)

        yield run


def words_sql():
    macros = templates._environment.get_template("macros/words.sql").make_module({"on_spark": True})
    return f"select text, {macros.words_of('text')} as words from texts"


WORD_VALUES = tokens.PATTERNS | {"dropped_words": tokens.ignored_words(["the"])}


@needs_spark
def test_mixed_scripts_are_cut_into_the_same_words(both):
    draw = random.Random(6)
    texts = ["".join(draw.choices(PIECES, k=draw.randrange(12))) for _ in range(3000)]
    texts += ["😀" * 20_000, "7.4 " + "é" * 20_000, "#stayCOVIDsafe édon't ΟΔΟΣ İZMİR"]
    found, expected = both(words_sql(), texts, **WORD_VALUES)
    assert found == expected


@needs_spark
def test_every_letter_of_unicode_3_is_cut_and_folded_alike(both):
    """Java and DuckDB know different versions of Unicode, so the newest letters are left out."""
    characters = map(chr, range(1, sys.maxunicode))
    known = [char for char in characters if unicodedata.ucd_3_2_0.category(char) not in ("Cn", "Cs", "Co")]
    texts = [" x".join(known[start : start + 50]) for start in range(0, len(known), 50)]
    found, expected = both(words_sql(), texts, **WORD_VALUES)
    assert found == expected


@needs_spark
def test_slices_draws_and_replacements(both):
    sql = """
        select t.text[2:], t.text[:-3], t.text[3:-2], md5_number_lower(text), length(text) / 3,
            regexp_replace(text, '[ab]$|(c)', '$\\1'), regexp_replace(text, '(a)', '\\1\\1', 'g')
        from texts as t
    """
    found, expected = both(sql, ["", "a", "ab\n", "cacb", "😀é漢 and more"])
    assert found == expected


@needs_spark
def test_numbers_near_a_half_round_the_same_way(both):
    sql = """
        select round(place / 1000), round(place * 0.018e0, 1), round(place / -1000, 2), round(place / 128, 6)
        from (select unnest(range(length(text))) as place from texts)
    """
    found, expected = both(sql, ["x" * 5000])
    assert found == expected


@needs_spark
def test_quantiles_pick_the_same_row(both):
    sql = """
        select size, quantile_disc(place, [0.16, 0.5, 0.84, 0.07]),
            first(place order by place % 7 desc, place)
        from (select length(text) as size, unnest(range(length(text))) as place from texts)
        group by size order by size
    """
    found, expected = both(sql, ["x" * size for size in range(1, 301)])
    assert found == expected


@given(st.text(), st.lists(st.text(), min_size=1))
def test_values_are_bound_and_never_part_of_the_sql(word, words):
    sql = "select text = $word, list_contains($words, text) from texts"
    tables = {"texts": {"text": "string"}}
    translated, bound = translate(sql, {"word": word, "words": words}, tables)
    assert translated == translate(sql, {"word": "", "words": [""] * len(words)}, tables)[0]
    assert sorted(bound.values()) == sorted([word, *words])


@given(st.text())
def test_an_escaped_text_is_left_as_it_is_in_a_pattern(text):
    assert for_java(re.escape(text)) == re.escape(text)
