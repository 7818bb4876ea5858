"""Files as people save them give the same posts as clean ones, or a message that names the cause."""

import bz2
import gzip
import json
import lzma
import zipfile
from datetime import datetime

import pytest
import zstandard
from loading_support import posts, rejects
from support import FIXTURES, run_cli

from et_sql import EtSqlError
from et_sql.loading.options import MAX_RECORD_BYTES, Counts

FORMATS = FIXTURES / "formats"
CLEAN = 'id,created_at,text\n1,2024-03-13 09:05:00,"Café, shut"\n2,2024-03-14 21:00:00,Open\n'
POSTS = [("1", datetime(2024, 3, 13, 9, 5), "Café, shut"), ("2", datetime(2024, 3, 14, 21), "Open")]
RECORDS = [{"id": id, "created_at": str(time), "text": text} for id, time, text in POSTS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
XML = "<posts>\n" + "".join(
    f'<post id="{id}"><date>{time}</date><text>{text}</text></post>\n' for id, time, text in POSTS
)


SAVED = {
    "tabs": CLEAN.replace(",", "\t").replace("é\t", "é,"),
    "capitals": CLEAN.replace("id,created_at,text", "ID, Created At ,TEXT"),
    "spaces and a title": "Posts\n\n" + CLEAN.replace(",2", ", 2").replace(',"', ', "'),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "empty rows": CLEAN.replace("\n2", "\n\n,,\n  \n2"),
    "title": "Posts of 13/03/2024\n\n" + CLEAN,
    "separator hint": "sep=,\n" + CLEAN,
    "ids with a point": CLEAN.replace("\n1,", "\n1.0,"),
    "UTF-16": CLEAN.encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zstd frames": b"".join(zstandard.compress(line.encode()) for line in LINES.splitlines(True)),
    "JSON with a mark": "\ufeff" + LINES,
    "JSON with CR": LINES.replace("\n", "\r"),
    "JSON run together": LINES.replace("\n", ""),
    "array": json.dumps(RECORDS, indent=2),
    "array with a last comma": json.dumps(RECORDS)[:-1] + ",]",
    "an array a line": "\n".join(json.dumps([record]) for record in RECORDS),
    "XML": XML + "</posts>",
    "wrapped": json.dumps({"count": 2, "results": RECORDS}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_reads_as_the_clean_file(engine, load, form):
    assert load(SAVED[form]) == Counts(added=2)
    assert posts(engine) == POSTS


def test_times_are_read_in_many_spellings(engine, load):
    spellings = [
        *["2024-03-13T21:05:00Z", "2024-03-14T06:05:00.9+09:00", "2024-03-13 16:05:00 -0500", "1710363900"],
        *[
            "1710363900123",
            "Wed Mar 13 21:05:00 +0000 2024",
            "Wed, 13 Mar 2024 22:05:00 CET",
            "13.03.24 21:05",
        ],
        *["March 13th, 2024 at 9:05 p.m.", "13/03/2024 9:05 PM", "2024/3/13 21:05", "45364.878472222"],
        *["20240313210500", "Wed Mar 13 2024 22:05:00 GMT+0100 (Central European Time)", "13-Mar-2024 21:05"],
        *["Mittwoch, 13. März 2024 um 21:05 Uhr", "mercredi 13 mars 2024 à 21h05", "2024年3月13日 21:05"],
        *["mié., 13 de marzo de 2024 a las 21:05", "quarta-feira, 13 de março de 2024 às 21:05"],
    ]
    assert load("time|text\n" + "".join(f"{time}|{time}\n" for time in spellings)) == Counts(len(spellings))
    assert dict(posts(engine, "text, created_at")) == dict.fromkeys(spellings, datetime(2024, 3, 13, 21, 5))


def test_every_month_is_read_by_its_name(engine, load):
    french = "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."
    dates = [f"1er {name} 2024|{month}" for month, name in enumerate(french.split(), start=1)]
    dates += [f"{datetime(2024, month, 1):%B} 1st, 2024|{month}" for month in range(1, 13)]
    assert load("\n".join(["time|text", *dates, "1 marraskuuta 2024|11"])) == Counts(added=24, rejected=1)
    assert all(str(month) == text for month, text in posts(engine, "month(created_at), text"))


@pytest.mark.parametrize(
    "content",
    [
        "Datum;Uhrzeit;Nachricht\n13.03.24;21:05;a\n",
        "date,posted time,text\n2024-03-13 00:00:00,21:05,a\n",
        "date,time,text\n2024-03-13 21:05,22:05,a\n",
        "date(yyyyMMddHHmmss),duration,text\n20240313210500,1:30,a\n",
    ],
)
def test_the_time_of_day_may_have_a_column_of_its_own(engine, load, content):
    load(content)
    assert posts(engine, "created_at") == [(datetime(2024, 3, 13, 21, 5),)]


def test_a_zone_applies_only_to_times_that_name_none(engine, load):
    content = "id,time,text\n1,2024-07-01 12:00,a\n2,2024-07-01 12:00Z,b\n3,2024-07-01 12:00 BST,c\n"
    load(content, input_zone="Europe/London")
    assert posts(engine, "hour(created_at)") == [(11,), (12,), (11,)]


def test_reposts_are_known_by_their_mark_with_or_without_a_colon(engine, load):
    load("id,text\n1,RT @ann: flood\n2,RT @ann RT @bo.example flood\n3,ART @ann\n", undated=True)
    assert posts(engine, "text, is_repost, original_author") == [
        ("flood", True, "ann"),
        ("flood", True, "bo.example"),
        ("ART @ann", False, None),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "date,text,party,it's\n2024-03-13,a,Green,\n",
        '{"date": "2024-03-13", "text": "a", "party": "Green", "it\'s": null}',
        '<a><b party="Green"><date>2024-03-13</date><text>a</text></b></a>',
    ],
)
def test_the_other_columns_are_kept(engine, load, content):
    load(content)
    [(extra,)] = posts(engine, "extra")
    assert {name: value for name, value in json.loads(extra).items() if value} == {"party": "Green"}


def test_an_id_that_fits_its_time_as_xs_do_gives_an_address(engine, load):
    load("id,date,text\n1311516759472640002,2020-10-01,a\n1311516759472640003,2024-03-13,b\n")
    assert posts(engine, "url") == [("https://x.com/i/status/1311516759472640002",), (None,)]


def test_a_table_with_some_of_xs_names_keeps_its_other_columns(engine, load):
    load("id,created_at,text,user_screen_name,lat,lon,likes\n1,2024-03-13,a,@ann,1.5,2.5,7\n")
    assert posts(engine, "author, lat, lon, likes") == [("ann", 1.5, 2.5, 7)]


@pytest.mark.parametrize(
    ("content", "line", "reason"),
    [
        (CLEAN.replace("\n2", '\n3,2024-03-13,"never closed\n2'), 3, "quote"),
        (CLEAN.replace("\n2", "\n3,2024-03-13,one,too many\n2"), 3, "4 cells"),
        (CLEAN + '\n3,soon,"two\nlines"\n', 5, "unreadable time: soon"),
        (CLEAN + "3,2024-03-13 10:00 IST,x\n", 4, "--input-zone"),
        (LINES.replace("\n", '\n\n{"id": \n', 1), 3, "not valid JSON"),
        ('the end of a record"}\n' + LINES, 1, "not valid JSON"),
        (LINES + '{"text": "\\ud83d"}\n', 3, "surrogate"),
        (LINES + "[" * 100_000 + "\n", 3, "not a JSON object"),
        (json.dumps([RECORDS[0], {"text": "?"}, RECORDS[1]], indent=1).replace('"?"', "?"), 7, "not valid"),
        (json.dumps([*RECORDS, RECORDS[0]])[:-9], 1, "not valid JSON"),
        (XML, 4, "not sound XML"),
        (XML + "<post><date>2024-03-13</date><text>cut sh", 4, "not sound XML"),
        (XML + "</posts>\n<more/>", 5, "not sound XML"),
        (XML + "<post><text>when?</text></post></posts>", 4, "no time"),
        (gzip.compress(LINES.encode())[:-6], None, "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_broken_record_costs_only_itself_and_is_recorded_once(engine, load, content, line, reason):
    assert load(content) == Counts(added=2, rejected=1)
    assert load(content) == Counts(known=2, rejected=1)
    assert posts(engine) == POSTS
    [(found_line, found_reason)] = rejects(engine)
    assert found_line == line
    assert reason in found_reason


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no posts"),
        ("time,tweet,body\n2024-03-13,a,b\n", {}, "tweet or body.*--text"),
        ("id,text\n1,a\n", {}, "--time"),
        (CLEAN, {"text": "words"}, "no column words.*id, created_at, text"),
        ("time,text\nsoon,a\n", {}, "No post could be read.*line 2"),
        ("time,text\n13/01/2024,a\n01/13/2024,b\n", {}, "--date-order"),
        (CLEAN, {"input_zone": "Mars"}, "no time zone"),
        (CLEAN, {"encoding": "klingon"}, "no encoding"),
        (CLEAN.encode("utf-16-le"), {}, "--encoding"),
        ('{"a": oops}\n{"b": 1\n', {}, "line 1: not valid JSON"),
        ('{"text": oops}\n', {}, "line 1: not valid JSON"),
        ('{"a":' * 200 + "1" + "}" * 200, {}, "nested deeper"),
        ("<a>" * 200 + "</a>" * 200, {}, "nested deeper"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "posts.csv">]><a><b><text>&e;</text></b></a>', {}, "entities"),
        (b"PAR1 and no more", {}, "Cannot read"),
        (b"PK\x03\x04 and no more", {}, "unzipped"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_unclear_or_unreadable_is_refused_with_its_cause(load, content, options, message):
    with pytest.raises(EtSqlError, match=message):
        load(content, **options)


def test_a_record_past_the_limit_is_refused(load):
    with pytest.raises(EtSqlError, match="limit of 32 MB"):
        load(zstandard.compress(b'{"text": "' + b"a" * (2 * MAX_RECORD_BYTES)))


def test_a_folder_of_mixed_files_counts_each_post_once(engine, tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN, "utf-8")
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    (tmp_path / "README.md").write_text("Not posts")
    (tmp_path / ".hidden.csv").write_text("Not posts")
    assert engine.load(tmp_path, tmp_path / "*.csv") == Counts(added=2, known=2)


def test_small_files_read_together_keep_their_own_rejects(engine, tmp_path):
    for number, page in enumerate((FORMATS / "x_v2_pages.jsonl").read_text("utf-8").splitlines()):
        (tmp_path / f"{number}.json").write_text(page + "\n{cut" * (number == 1), "utf-8")
    assert engine.load(tmp_path) == Counts(added=5, skipped=1, rejected=1)
    assert engine.runner.rows("select source, line from et.rejects") == [(str(tmp_path / "1.json"), 2)]


def test_an_account_archive_is_read_still_zipped(engine, tmp_path):
    with zipfile.ZipFile(tmp_path / "archive.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(FORMATS / "tweets.js", "data/tweets.js")
        archive.writestr(
            "data/direct-messages.js", f"window.YTD.direct_messages.part0 = {json.dumps(RECORDS)}"
        )
    assert engine.load(tmp_path / "archive.zip") == Counts(added=4)


def test_different_posts_that_share_an_id_stay_separate(engine, load):
    assert load(CLEAN) == Counts(added=2)
    other = "id,created_at,text\n1,2024-04-01,Another file's first row\n"
    assert (load(other), load(other)) == (Counts(added=1), Counts(known=1))
    assert len(set(posts(engine, "id"))) == 3


def test_parquet_files_with_no_ids_count_a_shared_post_once(engine, tmp_path):
    for name in "ab":
        engine.runner.rows(
            f"copy (select date '2024-03-13' as day, 'hi' as body) to '{tmp_path / name}.parquet'"
        )
    assert engine.load(tmp_path) == Counts(added=1, known=1)


def test_the_command_reads_standard_input_and_ends_with_the_counts(tmp_path):
    done = run_cli("load", "-", "--db", tmp_path / "posts.duckdb", stdin=CLEAN + "3,soon,x\n")
    assert done.stdout == "2 added, 0 known already, 0 skipped, 1 rejected\n"
    assert "standard input, line 4: unreadable time: soon" in done.stderr


def test_entities_are_decoded_until_none_is_left(engine, load):
    load("text\n&amp;amp;amp;lt;3 caf&eacute; &#x1F30A; &#39;a&region=1&unknown; &#0;&nbsp;\n", undated=True)
    assert posts(engine, "text") == [("<3 café 🌊 'a&region=1&unknown; &#0;",)]


def test_a_streamed_file_numbers_its_rejects_and_guesses_no_date_order(engine, load):
    tweet = {"id_str": "1", "created_at": "Wed Mar 13 21:05:00 +0000 2024", "text": "a", "truncated": False}
    lines = [json.dumps(tweet)] * 5000 + ["{cut", json.dumps(tweet | {"created_at": "03/04/2024"})]
    assert load("\n".join(lines)) == Counts(added=1, known=4999, rejected=2)
    assert [line for line, _ in rejects(engine)] == [5001, 5002]
    assert "--date-order" in rejects(engine)[1][1]
