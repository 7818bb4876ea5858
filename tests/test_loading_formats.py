"""Every sample export gives exactly the posts of expected.jsonl."""

import json
from collections import Counter

import pytest
from support import FIXTURES

from et_sql import Engine, EtSqlError
from et_sql.loading.options import Counts

FORMATS = FIXTURES / "formats"
EXPECTED = [json.loads(line) for line in (FORMATS / "expected.jsonl").read_text("utf-8").splitlines()]
FILES = sorted({post["file"] for post in EXPECTED})
NEEDS = {
    "sentiment140.csv": ({"id": 2, "time": 3, "author": 5, "text": 6}, "no header.*--text"),
    "sheet_ambiguous_dates.csv": ({"date_order": "dmy"}, "date order.*--date-order"),
    "sheet_windows1252.csv": ({"encoding": "windows-1252"}, "not UTF-8.*--encoding"),
}
SKIPPED = {
    "x_v1_stream.jsonl": 2,
    "x_v2_pages.jsonl": 1,
    "x_v2_stream.jsonl": 1,
    "bluesky_jetstream.jsonl": 5,
    "reddit_comments.zst": 2,
}


def stored(engine):
    sql = """
        select if(id like 'g%', null, id), strftime(created_at, '%Y-%m-%dT%H:%M:%SZ'), text, author,
            is_repost, round(lat, 6), round(lon, 6)
        from et.posts
    """
    return Counter(engine.runner.rows(sql))


def expected(*files):
    return Counter(tuple(post.values())[1:] for post in EXPECTED if post["file"] in files)


@pytest.mark.parametrize("name", FILES)
def test_a_sample_gives_its_posts_once(engine, name):
    options = NEEDS.get(name, [{}])[0]
    posts, skipped, rejected = expected(name).total(), SKIPPED.get(name, 0), int("cut_off" in name)
    assert engine.load(FORMATS / name, **options) == Counts(posts, 0, skipped, rejected)
    assert engine.load(FORMATS / name, **options) == Counts(0, posts, skipped, rejected)
    assert stored(engine) == expected(name)
    assert engine.runner.rows("select line from et.rejects") == [(4,)] * rejected
    assert not engine.runner.rows("from duckdb_tables() where temporary")


@pytest.mark.parametrize("name", NEEDS)
def test_an_ambiguous_sample_is_refused_with_the_option_that_settles_it(engine, name):
    with pytest.raises(EtSqlError, match=NEEDS[name][1]):
        engine.load(FORMATS / "kaggle.csv", FORMATS / name)
    assert not engine.store.exists()


@pytest.mark.parametrize("name", ["bluesky_search.json", "mastodon.json", "x_v2_pages.jsonl"])
def test_a_page_from_a_service_goes_through_the_same_mappings(engine, name):
    page = (FORMATS / name).read_bytes()
    for answer in page.splitlines() if name.endswith("jsonl") else [page]:
        engine.load_page(answer, "a service")
    assert stored(engine) == expected(name)


@pytest.mark.parametrize(
    "page",
    [b"[]", b'{"posts": []}', b'{"accounts":[],"statuses":[],"hashtags":[]}', b'{"meta":{"result_count":0}}'],
)
def test_an_empty_page_is_no_fault(engine, page):
    counts = engine.load_page(page, "a service")
    assert (counts.added, counts.rejected) == (0, 0)


@pytest.mark.parametrize("name", ["x_v1_stream.jsonl", "x_v2_stream.jsonl", "mastodon.json", "twint.csv"])
def test_a_table_in_a_platforms_own_shape_is_recognised(engine, name):
    engine.runner.rows(f"create table raw as from '{FORMATS / name}'")
    engine.use("raw")
    assert stored(engine) == expected(name)


@pytest.mark.parametrize(
    "name", ["x_v1_stream.jsonl", "x_v2_pages.jsonl", "x_v2_flat.jsonl", "twarc_csv.csv", "mastodon.json"]
)
def test_a_repost_names_who_wrote_it_and_every_post_has_its_address(engine, name):
    engine.load(FORMATS / name)
    rows = engine.runner.rows("select is_repost, author, original_author, url from et.posts")
    assert {is_repost for is_repost, *_ in rows} == {True, False}
    for is_repost, author, original_author, url in rows:
        assert (original_author not in (None, author)) == is_repost
        assert url.startswith("https://")


def test_a_first_load_that_fails_leaves_no_database(tmp_path):
    with pytest.raises(EtSqlError), Engine(tmp_path / "new.duckdb") as engine:
        engine.load(FORMATS / "kaggle.csv", FORMATS / "sentiment140.csv")
    assert not list(tmp_path.iterdir())


def test_a_cell_of_spaces_is_empty(engine, tmp_path):
    spaced = (FORMATS / "twarc_csv.csv").read_text("utf-8").replace(",,", ", ,").replace(",,", ", ,")
    (tmp_path / "spaced.csv").write_text(spaced, "utf-8")
    engine.load(tmp_path / "spaced.csv")
    assert stored(engine) == expected("twarc_csv.csv")
