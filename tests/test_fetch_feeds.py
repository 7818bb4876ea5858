import pytest
import services as fake

from et_sql import EtSqlError

RSS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rss version="2.0"><channel><title>News</title>{}</channel></rss>"""
ITEM = """<item><guid>item-{0}</guid><title>Inondation à {0}</title><link>https://example.org/{0}</link>
<pubDate>Fri, 01 Mar 2024 12:0{0}:00 GMT</pubDate></item>"""
ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>
<entry><id>urn:entry:1</id><title>Flood</title><updated>2024-03-01T12:00:00Z</updated></entry></feed>"""


def rss(*numbers):
    return RSS.format("".join(map(ITEM.format, numbers))).encode("latin-1")


def test_a_feed_is_asked_only_for_a_change_and_adds_its_new_items(engine, server):
    marks = {"ETag": '"one"', "Last-Modified": "Fri, 01 Mar 2024 12:02:00 GMT"}
    server.faults = [(200, rss(2, 1), marks), (304, b""), (200, rss(3, 2)), (200, rss(3, 2))]
    runs = [engine.fetch("rss", f"{server.url}/feed.xml?topic=flood") for _ in range(4)]
    assert [(counts.added, counts.known) for counts in runs] == [(2, 0), (0, 0), (1, 1), (0, 0)]
    assert [request.headers.get("If-None-Match") for request in server.requests] == [
        None,
        '"one"',
        '"one"',
        None,
    ]
    assert {(request.params["topic"], request.token) for request in server.requests} == {("flood", None)}
    stored = engine.runner.rows("select text, url from et.posts order by created_at")
    assert stored == [(f"Inondation à {n}", f"https://example.org/{n}") for n in (1, 2, 3)]


def test_an_atom_feed_that_has_moved_within_its_site(engine, server):
    server.faults = [(301, b"", {"Location": "/atom.xml"}), (200, ATOM)]
    assert engine.fetch("rss", f"{server.url}/feed").added == 1
    assert server.requests[-1].path == "/atom.xml"


def test_a_redirect_to_another_site_is_named_and_not_followed(engine, server):
    with fake.serve() as other:
        server.faults = [(302, b"", {"Location": f"{other.url}/feed"})]
        with pytest.raises(EtSqlError, match="redirects to"):
            engine.fetch("rss", server.url)
    assert other.requests == []


def test_an_empty_feed_is_no_error(engine, server):
    server.faults = [(200, rss())]
    assert engine.fetch("rss", server.url).added == 0
    assert "found no posts" in engine.observer.notes[-1]


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([(200, b"<!doctype html><html><p>Welcome</p></html>")], "not an RSS or Atom feed"),
        ([(404, b"")], "404"),
        ([(302, b"", {"Location": "/again"})] * 5, "redirects more than"),
    ],
)
def test_what_is_no_feed_is_an_error(engine, server, faults, message):
    server.faults = faults
    with pytest.raises(EtSqlError, match=message):
        engine.fetch("rss", server.url)


@pytest.mark.parametrize("address", ["flood", "file:///feed.xml"])
def test_a_feed_needs_a_web_address(engine, address):
    with pytest.raises(EtSqlError, match="whole address"):
        engine.fetch("rss", address)
