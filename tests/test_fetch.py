import json

import pytest
import services as fake
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import Heard, add_posts, call_cli

from et_sql import EtSqlError
from et_sql.fetching import client
from et_sql.fetching.bookmark import Bookmark
from et_sql.fetching.fetcher import Fetcher
from et_sql.fetching.search import Search
from et_sql.topics.services import service_queries

SEARCHES = [("x", "flood"), ("bluesky", "flood"), ("mastodon", "#flood"), ("mastodon", "flood report")]
NOON = "Fri, 01 Mar 2024 12:00:00 GMT"
NOON_SECONDS = 1709294400


@pytest.fixture(autouse=True)
def slept(monkeypatch):
    seconds = []
    monkeypatch.setattr(client.time, "sleep", seconds.append)
    return seconds


def taken(server, service, query="flood", observer=None, **options):
    """How many posts a first run takes, with no database."""
    with Fetcher(Search(service, query, server=server.url, **options), observer) as fetcher:
        return sum(page.posts for page in fetcher.pages(Bookmark()))


@pytest.mark.parametrize(("service", "query"), SEARCHES)
def test_runs_take_what_is_new_and_then_what_is_left(engine, server, service, query):
    def fetch(**options):
        counts = engine.fetch(service, query, server=server.url, **options)
        assert (counts.known, counts.skipped, counts.rejected) == (0, 0, 0)
        return counts.added

    server.posts = 115
    assert fetch(limit=105) == 105
    assert "Stopped at the limit of 105" in engine.observer.notes[-1]
    server.posts = 120
    assert [fetch(new_only=True), fetch(), fetch()] == [5, 10, 0]
    assert "no new posts" in engine.observer.notes[-1]
    stored = engine.runner.rows("select text, author from et.posts")
    assert sorted(stored) == sorted((server.text(n), "ann") for n in range(1, 121))
    if service == "x":
        assert sorted(server.sent) == list(range(1, 121))  # none is paid for twice


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@pytest.mark.parametrize(("service", "query"), SEARCHES)
@given(runs=st.lists(st.tuples(st.integers(0, 130), st.integers(1, 130)), max_size=5))
def test_every_post_comes_once_however_runs_are_cut(server, service, query, runs):
    server.posts, bookmark, found = 0, Bookmark(), []
    for posted, limit in [*runs, (1, 1000)]:
        server.posts += posted
        before = len(found)
        with Fetcher(Search(service, query, limit=limit, server=server.url)) as fetcher:
            for page in fetcher.pages(bookmark):
                bookmark = Bookmark.from_json(page.bookmark.to_json())
                found += [part.split()[0] for part in (page.body or b"").split(b"number")[1:]]
        assert len(found) == min(before + limit, server.posts)
    assert sorted(map(int, found)) == list(range(1, server.posts + 1))


def test_pages_before_a_lasting_fault_are_kept_and_not_fetched_again(engine, server, slept):
    server.posts, server.faults = 150, [None] + [(503, b"")] * client.ATTEMPTS
    with pytest.raises(EtSqlError, match="after 5 tries: 503"):
        engine.fetch("x", "flood", server=server.url)
    assert sum(slept) == 1 + 2 + 4 + 8
    assert "100 added" in engine.observer.notes[-1]
    assert engine.fetch("x", "flood", server=server.url).added == 50
    assert len(server.sent) == 150


def test_there_is_a_cap_by_default(server):
    server.posts = 700
    assert taken(server, "x") == len(server.sent) == 500


def test_popular_posts_leave_the_bookmark_alone(engine, server):
    engine.fetch("bluesky", "flood", server=server.url, order="popular", limit=2)
    assert server.requests[-1].params["sort"] == "top"
    assert engine.runner.rows("from et.fetches") == []


def test_passing_faults_are_outlasted(server):
    server.faults = [fake.HANG_UP, (502, b"<html>"), (200, b'{"data": ['), (200, b"{", {"Content-Length": 9})]
    assert taken(server, "x") == 5


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"x-rate-limit-reset": NOON_SECONDS + 90}, 91),
        ({"RateLimit-Reset": NOON_SECONDS + 90}, 91),
        ({"X-RateLimit-Reset": "2024-03-01T12:01:30.000000Z"}, 91),
        ({"Retry-After": 7, "RateLimit-Reset": NOON_SECONDS + 90}, 7),
        ({"Retry-After": "Fri, 01 Mar 2024 12:00:09 GMT"}, 10),
        ({"x-rate-limit-reset": NOON_SECONDS - 500}, 1),
        ({"x-rate-limit-reset": "soon"}, 60),
    ],
)
def test_a_rate_limit_is_waited_out_by_the_servers_clock(server, slept, headers, seconds):
    server.faults, heard = [(429, {}, {"Date": NOON, **headers})], Heard()
    assert taken(server, "x", observer=heard) == 5
    assert sum(slept) == seconds
    assert "Going on in 0:01" in heard.statuses
    assert f"rate limit reached. Waiting {seconds} s" in heard.notes[0]


def test_a_spent_allowance_is_waited_for_before_the_next_request(server, slept):
    spent = {"Date": NOON, "X-RateLimit-Remaining": 0, "X-RateLimit-Reset": "2024-03-01T12:05:00Z"}
    server.faults = [(200, [fake.status(6, "first")], spent)]
    assert taken(server, "mastodon", "#flood") == 6
    assert 290 < sum(slept) <= 301


@pytest.mark.parametrize(
    ("service", "fault", "message"),
    [
        ("x", (429, {"title": "UsageCapExceeded", "type": "problems/usage-capped"}), "UsageCapExceeded"),
        ("x", (429, {}, {"Retry-After": 86400}), "24.0 hours"),
        ("x", (400, {"errors": [{"message": "Ambiguous use of and"}]}), "Ambiguous use of and"),
        ("x", (403, {"title": "Client Forbidden"}), "403.*Client Forbidden"),
        ("x", (200, {"errors": [{"detail": "Not allowed"}]}), "Not allowed"),
        ("x", (200, {"hello": "world"}), "not one that X gives"),
        ("x", (200, b" " * (client.MAX_ANSWER_BYTES + 1)), "larger than the limit"),
        ("bluesky", (401, {"error": "AuthenticationRequired"}), "Check BLUESKY_HANDLE"),
        ("bluesky", (200, []), "did not answer the login"),
        ("mastodon", (422, {"error": "This method requires an authenticated user"}), "MASTODON_TOKEN"),
        ("mastodon", (404, b"<html>"), "404"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_an_error_at_once(server, slept, service, fault, message):
    server.faults = [fault]
    with pytest.raises(EtSqlError, match=message):
        taken(server, service, "#flood")
    assert (len(server.requests), slept) == (1, [])


@pytest.mark.parametrize(("service", "query"), SEARCHES)
def test_an_empty_result_is_no_error(engine, server, service, query):
    server.posts = 0
    assert engine.fetch(service, query, server=server.url).added == 0
    assert "found no posts" in engine.observer.notes[-1]


def test_an_unknown_tag_is_empty(server):
    server.faults = [(404, {"error": "Record not found"})]
    assert taken(server, "mastodon", "#flood") == 0


@pytest.mark.parametrize("cursor", ["same", "next {}"])
def test_paging_that_leads_nowhere_ends(server, cursor):
    server.faults = [(200, {"meta": {"result_count": 0, "next_token": cursor.format(n)}}) for n in range(99)]
    assert taken(server, "x") == 0
    assert len(server.requests) <= 20


def test_x_bounds_that_have_passed_out_of_its_seven_days(engine, server):
    def too_old(name):
        return 400, {"errors": [{"message": f"'{name}' must be a tweet id created after 2024-03-01T00:00Z."}]}

    engine.fetch("x", "flood", server=server.url, limit=2)
    server.faults = [too_old("since_id"), (200, {"meta": {"result_count": 0}}), too_old("until_id")]
    assert engine.fetch("x", "flood", server=server.url).added == 0
    assert ["since_id" in request.params for request in server.requests[1:3]] == [True, False]
    assert engine.runner.value("select bookmark ->> 'gaps' from et.fetches") == "[]"


def test_x_is_asked_by_the_newer_field_names_if_it_refuses_the_older(server):
    server.x_noun = "post"
    assert taken(server, "x") == 5
    assert "note_post" in server.requests[1].params["post.fields"]


def test_all_that_x_charges_for_is_told(engine, server):
    engine.fetch("x", "flood", server=server.url, max_posts=2)
    assert "(posts: 5, users: 1). Stopped at the limit of 2." in engine.observer.notes[-1]


@pytest.mark.parametrize("per_second", [3, 100])
@pytest.mark.parametrize("lateness", [lambda n: 0, lambda n: n % 7 * 40, lambda n: 3600, lambda n: -(n % 3)])
def test_mastodons_word_search_loses_no_post_and_ends(server, per_second, lateness):
    server.posts, server.per_second, server.lateness, bookmark, found = (
        300,
        per_second,
        lateness,
        Bookmark(),
        [],
    )
    for limit in (130, 500):
        with Fetcher(Search("mastodon", "flood report", limit=limit, server=server.url)) as fetcher:
            for page in fetcher.pages(bookmark):
                bookmark = page.bookmark
                found += [status["id"] for status in json.loads(page.body)["statuses"]] if page.body else []
    assert (len(found), len(set(found)), bookmark.gaps) == (300, 300, ())


def test_bluesky_logs_in_again_and_asks_the_accounts_own_server(server):
    with fake.serve() as home:
        server.home, home.posts, home.faults = home.url, 150, [None, (400, {"error": "ExpiredToken"})]
        assert taken(server, "bluesky") == 150
    assert [request.path.rpartition(".")[2] for request in server.requests] == ["createSession"] * 2
    assert {(request.token, request.body) for request in home.requests} == {(fake.SESSION, None)}


def test_bluesky_without_a_login_gives_one_page(server, monkeypatch):
    monkeypatch.delenv("BLUESKY_HANDLE")
    monkeypatch.delenv("BLUESKY_APP_PASSWORD")
    server.posts, heard = 150, Heard()
    assert taken(server, "bluesky", observer=heard) == 100
    assert "without a login" in heard.notes[0]


def test_private_messages_are_left_out(server):
    statuses = [fake.status(9 - n, "hello", seen) for n, seen in enumerate(["direct", "private", "public"])]
    server.posts, server.faults = 0, [(200, {"statuses": statuses})]
    assert taken(server, "mastodon") == 1


def test_no_redirect_or_link_leads_a_token_elsewhere(server):
    with fake.serve() as other:
        for service in ("x", "bluesky", "mastodon"):
            server.faults = [(307, b"", {"Location": f"{other.url}/moved"})]
            with pytest.raises(EtSqlError, match=r"redirects to 127\.0\.0\.1"):
                taken(server, service)
        server.faults = [(200, [fake.status(6, "first")], {"Link": f'<{other.url}/more>; rel="next"'})]
        assert taken(server, "mastodon", "#flood") == 6
    assert other.requests == []


def test_a_mastodon_token_goes_only_to_its_own_server(server, monkeypatch):
    with fake.serve() as home:
        monkeypatch.setenv("MASTODON_SERVER", home.url)
        assert taken(server, "mastodon", "flood") == 5
        with pytest.raises(EtSqlError, match="Without a token"):
            taken(server, "mastodon", "flood report")
    assert {(request.path, request.token) for request in server.requests} == {
        ("/api/v1/timelines/tag/flood", None)
    }


@pytest.mark.parametrize("token", ["wrong-secret", "wrong-secret\nmore", "wrong-secret…", ""])
def test_a_bad_token_is_named_but_never_shown(server, monkeypatch, token):
    monkeypatch.setenv("X_BEARER_TOKEN", token)
    with pytest.raises(EtSqlError, match=r"(?i)token") as raised:
        taken(server, "x")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("address", ["example.org", " https://Example.org/ ", "https://example.org:443"])
def test_a_server_may_be_written_in_several_ways(address):
    assert str(client.server_url(address)) == "https://example.org"


@pytest.mark.parametrize(
    "address", ["http://example.org", "https://ann:secret@example.org", "ftp://a", "a:b"]
)
def test_an_unsafe_or_broken_address_is_refused(address):
    with pytest.raises(EtSqlError, match="https://example"):
        client.server_url(address)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("y", "a"), "Unknown service"),
        (("x", " "), "empty"),
        (("x", "a" * 5000), "longer"),
        (("x", "a", "latest", 0), "at least 1"),
        (("jetstream", "a", "popular"), "does not apply"),
        (("rss", "https://example.org/feed", "latest", 10), "read whole"),
    ],
)
def test_a_search_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(EtSqlError, match=message):
        Search(*arguments)


def test_a_broken_certificate_setting_is_named(server, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with pytest.raises(EtSqlError, match="SSL_CERT_FILE"):
        taken(server, "x")


def test_the_command_saves_posts_and_no_secret(server, tmp_path):
    database = tmp_path / "posts.duckdb"
    done = call_cli("fetch", "bluesky", "flood", "--server", server.url, "--db", database, "--format", "json")
    assert json.loads(done.stdout)["added"] == 5
    assert b"secret-" not in database.read_bytes() + done.stderr.encode()
    assert "--db" in call_cli("fetch", "x", "flood", "--server", server.url).stderr


@pytest.mark.parametrize(
    ("query", "on_x", "on_bluesky"),
    [
        ("search and rescue", 'search "and" rescue', 'search "and" rescue'),
        ("flood min_likes:100 -min_reposts:5", "flood min_likes:100 -min_reposts:5", "flood"),
        ("flood rain OR lang:fr", "flood", "flood"),
    ],
)
def test_a_topic_is_asked_for_in_words_that_the_service_takes(engine, server, query, on_x, on_bluesky):
    assert service_queries(engine.store, query, "x") == [on_x]
    assert service_queries(engine.store, query, "bluesky") == [on_bluesky]
    assert taken(server, "x", on_x) == 5


def test_an_operator_is_applied_or_refused_and_never_taken_for_a_phrase(engine):
    add_posts(engine, [{"text": "flood", "likes": likes} for likes in (None, 99, 100)])
    assert engine.search("flood min_likes:100").project("likes").fetchall() == [(100,)]
    for query in ("min_likes:many", "min_replies:5", "conversation_id:1", "place_country:FR"):
        with pytest.raises(EtSqlError, match=query):
            engine.search(query)
