"""The exports that researchers have, in the shapes that their writers give them."""

import io
import json
import tarfile
import zipfile
from collections import Counter
from datetime import datetime

import pytest
from loading_support import lines, posts, rejects
from support import FIXTURES

from et_sql import EtSqlError
from et_sql.loading.options import Counts

CASES = FIXTURES / "cases"
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text("utf-8").splitlines()]
NAMES = sorted(path.name for path in CASES.glob("[a-z]*") if path.name != "expected.jsonl")
NINE = datetime(2024, 3, 13, 9, 15)


def first_line(name):
    return json.loads((CASES / name).read_text("utf-8").splitlines()[0])


@pytest.mark.parametrize("name", NAMES)
def test_a_case_gives_its_posts_with_no_options(engine, name):
    assert engine.load(CASES / name).rejected == 0
    wanted = [post for post in EXPECTED if post["file"] == name]
    stored = posts(engine, "id, strftime(created_at, '%Y-%m-%dT%H:%M:%SZ'), text, author, is_repost")
    assert Counter(row[1:] for row in stored) == Counter(tuple(post.values())[2:] for post in wanted)
    assert {post["id"] for post in wanted} - {None} <= {row[0] for row in stored}


@pytest.mark.parametrize(
    ("name", "writer", "url"),
    [
        ("telegram.json", "Town Crier", "https://t.me/c/5550001/4"),
        ("zeeschuimer_x.ndjson", "mira_holt", "https://x.com/tobin_vale/status/1767840000000001118"),
        ("minet_bluesky.csv", "oskferrow.example", "https://bsky.app/profile/did:plc:aaaa2/post/3kx2"),
        ("shape_tags.csv", "mira_holt", "http://twitter.com/tobin_vale/statuses/1767840000000001118"),
    ],
)
def test_a_repost_keeps_its_origin(engine, name, writer, url):
    engine.load(CASES / name)
    assert engine.runner.rows("select original_author, url from et.posts where is_repost") == [(writer, url)]


def test_a_whole_telegram_account_gives_only_its_public_chats(engine, load):
    chat = json.loads((CASES / "telegram.json").read_text("utf-8"))
    export = {
        "contacts": {"list": [{"first_name": "Ann", "date": "2020-01-01T10:00:00"}]},
        "chats": {"list": [chat | {"id": 1, "type": "personal_chat"}, chat]},
        "left_chats": {"list": [chat | {"id": 2, "type": "public_channel"}]},
    }
    assert load(export) == Counts(added=6, skipped=6, private=3)


def test_a_document_may_be_larger_than_a_record(engine, load):
    chat = json.loads((CASES / "telegram.json").read_text("utf-8"))
    chat["messages"] += [chat["messages"][-1] | {"photo": "p" * 2**20}] * 33
    assert load(json.dumps(chat)).added == 3


def test_naming_a_column_of_a_known_format_changes_only_that(engine, load):
    [status] = json.loads((CASES / "mastodon_direct.json").read_text("utf-8"))
    public = status | {"id": "2", "uri": "u2", "visibility": "public", "content": "<p>Open</p>"}
    assert load([status, public], author="account.display_name", text="content") == Counts(1, private=1)
    assert posts(engine, "text, author") == [("Open", "Hesper Dunn")]


def test_a_mastodon_archive_is_read_still_packed_without_its_private_posts(engine, load):
    outbox = json.loads((CASES / "mastodon_outbox.json").read_text("utf-8"))
    first, second = outbox["orderedItems"][:2]
    first["to"], second["to"], second["cc"] = ["https://b.example/users/bo"], [], second["to"]
    members = {
        "outbox.json": outbox,
        "likes.json": {"type": "OrderedCollection", "orderedItems": ["https://b.example/1"]},
        "actor.json": {"type": "Person", "summary": "<p>Me</p>", "published": "2022-01-01T00:00:00Z"},
    }
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, value in members.items():
            (member := tarfile.TarInfo(name)).size = len(data := json.dumps(value).encode())
            archive.addfile(member, io.BytesIO(data))
    assert load(packed.getvalue()) == Counts(added=2, skipped=1, private=1)


def test_an_unpacked_x_archive_reads_as_the_zip_file(engine, tmp_path):
    zipfile.ZipFile(CASES / "x_archive.zip").extractall(tmp_path)
    engine.load(tmp_path)
    assert sorted(posts(engine, "text, author")) == sorted(
        (post["text"], "ann") for post in EXPECTED if post["file"] == "x_archive.zip"
    )


def test_academictwitter_gives_a_retweet_its_whole_text(engine, tmp_path):
    post = {"created_at": "2024-03-13T09:15:00.000Z", "author_id": "7", "public_metrics": {"like_count": 0}}
    data = [
        post | {"id": "1", "text": "RT @bo: Cut…", "referenced_tweets": [{"type": "retweeted", "id": "9"}]},
        post
        | {"id": "2", "text": "Own", "referenced_tweets": {}, "geo": {"place_id": {}}},  # R's empty value
    ]
    included = {"users": [{"id": "7", "username": "ann"}], "tweets": [{"id": "9", "text": "Cut no more"}]}
    for name, value in {"data": data, "users": included, "errors": [{"title": "Not Found Error"}]}.items():
        (tmp_path / f"{name}_1.json").write_text(json.dumps(value))
    assert engine.load(tmp_path) == Counts(added=2)
    assert posts(engine, "text, author, original_author") == [
        ("Cut no more", "ann", "bo"),
        ("Own", "ann", None),
    ]


def test_zeeschuimers_newer_and_rarer_shapes(engine, load):
    tweet, video, picture = (
        first_line(f"zeeschuimer_{name}.ndjson") for name in ("x", "tiktok", "instagram")
    )
    user = {
        "core": {
            "user_results": {"result": {"core": {"screen_name": "ann"}, "privacy": {"protected": False}}}
        }
    }
    limited = {"result": {"tweet": user | {"legacy": {"full_text": "Limited"}}}}
    tweet["data"] |= user | {"legacy": tweet["data"]["legacy"] | {"retweeted_status_result": limited}}
    video["data"] |= {"author": "bo"}
    hidden = picture | {
        "data": picture["data"] | {"code": "x", "user": {"username": "cy", "is_private": True}}
    }
    grid = picture | {
        "data": {"pk": "3322000000000000000", "code": "y", "media_type": 1, "caption": {"text": "Grid"}}
    }
    assert load(lines(tweet, video, hidden, grid)) == Counts(added=3, private=1)
    assert posts(engine, "text[:7], author, original_author, created_at::date::varchar") == [
        ("Limited", "ann", "ann", "2024-03-13"),
        ("Grid", None, None, "2024-03-12"),
        ("The fer", "bo", None, "2024-03-13"),
    ]


def test_a_reddit_thread_gives_its_replies_too(engine, load):
    def listing(*things):
        return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": thing} for thing in things]}}

    def comment(id, replies=""):
        return {"id": id, "created_utc": 1710321300.0, "subreddit": "s", "body": id, "replies": replies}

    load([listing(comment("a", listing(comment("b", listing(comment("c"))), {"count": 9})))])
    assert posts(engine, "text") == [("a",), ("b",), ("c",)]


@pytest.mark.parametrize("as_page", [True, False])
def test_youtubes_threads_give_their_comments_and_replies(engine, load, as_page):
    def comment(id, html):
        snippet = {
            "videoId": "v",
            "textDisplay": html,
            "authorDisplayName": "@ann",
            "publishedAt": f"{NINE}Z",
        }
        return {"id": id, "snippet": snippet}

    threads = [
        {"id": f"a{number}", "snippet": {"topLevelComment": comment(f"a{number}", "It&#39;s<br>shut")}}
        for number in range(1000)
    ]
    threads[250]["replies"] = {"comments": [comment("b", "Yes")]}
    assert load({"items": threads} if as_page else lines(*threads)) == Counts(added=1001)
    assert posts(engine, "text, author, url")[0] == (
        "It's\nshut",
        "ann",
        "https://www.youtube.com/watch?v=v&lc=a0",
    )


def test_instagrams_whole_post_goes_before_its_copy_in_a_grid(engine, load):
    grid = {"pk": "3314000000000000001", "code": "C", "media_type": 1, "caption": {"text": "Shut"}}
    whole = grid | {"taken_at": 1710321300, "user": {"username": "ann"}, "like_count": 3}
    load(lines(grid, whole | {"like_and_view_counts_disabled": True}))
    assert posts(engine, "created_at, author, likes") == [(NINE, "ann", None)]


@pytest.mark.parametrize(
    ("content", "post"),
    [
        (
            "id,thread_id,timestamp,unix_timestamp,link,body,author,is_retweet,retweeted_user\n"
            "1,1,2024-03-13 10:15:00,1710321300,https://x.com/ann/status/1,RT @bo: Shut,ann,yes,bo\n",
            ("Shut", "ann", "bo"),
        ),
        (
            "id,thread_id,author,author_username,body,timestamp,unix_timestamp,author_forwarded_from_name\n"
            "1,c,902,ann,Shut,2024-03-13 10:15:00,1710321300,Bo\n",
            ("Shut", "ann", "Bo"),
        ),
        (
            "id,timestamp_utc,local_time,user_screen_name,text,to_username,user_name,retweeted_id,retweeted_user\n"
            "1,1710321300,2024-03-13T10:15:00,ann,Shut,cy,Ann A.,9,bo\n",
            ("Shut", "ann", "bo"),
        ),
        (
            "id,bid,正文,日期,转发数,完整日期,是否原创,源用户昵称,源微博正文\n"
            "1\t,b,转发微博,2024-03-13,0,2024-03-13 17:15:00,False,小波,停航\n",
            ("停航", None, "小波"),
        ),
        (
            "微博id,微博正文,是否为原创微博,发布时间\n"
            '1,"转发理由:唉\n原始用户: 小波\n转发内容: 停航",False,2024-03-13 17:15\n',
            ("停航", None, "小波"),
        ),
        (
            "Page Name,User Name,Post Created,Type,Likes,URL,Message,Link,Link Text\n"
            "Ann's,ann,2024-03-13 05:15:00 EDT,Link,1,https://f.example/1,,https://n.example,Shut\n",
            ("Shut", "ann", None),
        ),
        (
            "Group Name,User Name,Followers at Posting,Created,Type,Likes,URL,Message,Link\n"
            "Locals,,5,2024-03-13 05:15:00 EDT,Status,1,https://f.example/1,Shut,\n",
            ("Shut", "Locals", None),
        ),
        (
            "Account,User Name,Post Created,Type,Likes,URL,Link,Title,Description\n"
            "Ann,ann,2024-03-13 10:15:00 CET,IGTV,1,https://i.example/1,,Bridge,Shut\n",
            ("Bridge\n\nShut", "ann", None),
        ),
        (
            "username,id,shortcode,caption,taken_at_timestamp\nann,1,C,Shut,1710321300\n",
            ("Shut", "ann", None),
        ),
        ("id,description,timestamp,author_unique_id\n1,Shut,1710321300,ann\n", ("Shut", "ann", None)),
        (
            "id,video_description,create_time,username,voice_to_text\n1,Shut,1710321300,ann,um\n",
            ("Shut", "ann", None),
        ),
    ],
    ids=[
        *("4CAT X", "4CAT Telegram", "minet X", "weibo-crawler", "weiboSpider", "CrowdTangle"),
        *("early CrowdTangle", "CrowdTangle Instagram", "minet Instagram", "minet TikTok", "TikTok research"),
    ],
)
def test_a_tools_csv_gives_the_time_the_author_and_the_writer(engine, load, content, post):
    load(content)
    assert posts(engine, "created_at, text, author, original_author") == [(NINE, *post)]


def test_a_weibo_repost_keeps_its_comment(engine, load):
    load('微博正文,发布时间\n"转发理由:唉\n原始用户: 小波\n转发内容: 停航",2024-03-13 17:15\n')
    assert posts(engine, "text, is_repost, extra ->> 'comment'") == [("停航", True, "唉")]


ATOM = """
<?xml version="1.0" encoding="iso-8859-1"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>Post</title><author><name>Ann</name></author>
<entry><id>tag:a,1</id><title>Café: 1 &lt; 2</title><updated>2024-03-13T10:15:00+01:00</updated>
<link rel="edit" href="https://a.example/edit"/><link href="https://a.example/1"/>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Shut <b>now</b></p></div></content></entry>
</feed>"""
RSS = """<rss version="2.0"><channel><title>Post</title><item><title>Fish & chips</title>
<description><![CDATA[<p>Shut&nbsp;<a href="x">now</a></p><script>x()</script>]]></description>
<link>https://a.example/1</link><pubDate>Wed, 13 Mar 2024 03:15:00 CST</pubDate></item></channel></rss>"""


@pytest.mark.parametrize(
    ("feed", "text", "author"),
    [
        (ATOM.encode("latin-1"), "Café: 1 < 2\n\nShut now", "Ann"),
        (RSS, "Fish & chips\n\nShut\xa0now", "Post"),
    ],
    ids=["Atom", "RSS"],
)
def test_a_feed_gives_each_items_title_and_words(engine, load, feed, text, author):
    load(feed)
    assert posts(engine, "created_at, text, author, url") == [(NINE, text, author, "https://a.example/1")]


def test_a_summary_that_only_repeats_the_title_is_left_out(engine, load):
    summary = "<![CDATA[<a href='https://a.example'>Shut</a>&nbsp;&nbsp;<font>Crier</font>]]>"
    item = f"<title>Shut - Crier</title><description>{summary}</description><pubDate>{NINE}</pubDate>"
    load(f"<rss version='2.0'><channel><item>{item}</item></channel></rss>")
    assert posts(engine, "text") == [("Shut - Crier",)]


def test_the_last_item_of_a_feed_that_is_cut_short_is_rejected(engine, load):
    assert load((CASES / "rss.xml").read_text("utf-8").split("reopens")[0]) == Counts(added=2, rejected=1)
    assert rejects(engine)[0][0] == 3


def test_an_ods_workbook_is_read(engine, load):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    date = '<table:table-cell office:value-type="date" office:date-value="2024-03-13T09:15:00"/>'
    rows = [cell.format("date") + cell.format("text"), date + cell.format("Shut")]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as workbook:
        workbook.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        workbook.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        workbook.writestr(
            "content.xml", f'<office:body><table:table table:name="a">{table}</table:table></office:body>'
        )
    load(packed.getvalue())
    assert posts(engine, "created_at, text") == [(NINE, "Shut")]


def test_side_files_of_a_folder_are_named_and_passed_over(engine, tmp_path):
    (tmp_path / "users.csv").write_text("id,name,description,created_at\n7,Ann,Lives here,2015-01-05\n")
    (tmp_path / "labels.csv").write_text("id,text,label\n1,Shut,news\n")
    (tmp_path / "about.json").write_text('{"title": "Study", "date": "2024-04-01"}')
    with zipfile.ZipFile(tmp_path / "media.zip", "w") as media:
        media.writestr("1.jpg", "")
    with pytest.raises(EtSqlError, match="Cannot read"):
        engine.load(tmp_path)
    (tmp_path / "posts.csv").write_text("id,date,text\n1,2024-03-13,Shut\n")
    assert engine.load(tmp_path) == Counts(added=1)
    assert sum("seems to hold no posts" in note for note in engine.observer.notes) == 4
    with pytest.raises(EtSqlError, match=r"posts\.csv.*no column description"):
        engine.load(tmp_path, text="description")
    with pytest.raises(EtSqlError, match=r"users\.csv"):
        engine.load(tmp_path / "posts.csv", tmp_path / "users.csv")
