"""X, Bluesky and Mastodon on loopback, as their docs describe them."""

import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN, PASSWORD, SESSION = "secret-token", "secret-password", "secret-session"
ENVIRONMENT = {
    "X_BEARER_TOKEN": TOKEN,
    "BLUESKY_HANDLE": "@reader.example.org",
    "BLUESKY_APP_PASSWORD": PASSWORD,
    "MASTODON_TOKEN": TOKEN,
    "MASTODON_SERVER": "",
}
FIRST_ID = 10**18 - 50  # ids get longer on the way
HANG_UP = object()
_COMMON_FIELDS = {"created_at", "geo", "lang", "public_metrics"}
X_FIELDS = {
    "tweet": {*_COMMON_FIELDS, "author_id", "note_tweet", "referenced_tweets"},
    "post": {*_COMMON_FIELDS, "note_post"},
}
X_EXPANSIONS = {
    "tweet": {"author_id", "geo.place_id", "referenced_tweets.id"},
    "post": {"author_id", "geo.place_id", "referenced_posts"},
}


@dataclass
class Request:
    path: str
    params: dict
    token: str | None
    body: dict | None
    headers: dict


class Services:
    """Serves the posts numbered 1 to `posts`. `faults` are answered first; None is a sound answer."""

    def __init__(self, url):
        self.url = self.home = url
        self.posts = 0
        self.faults = []
        self.requests = []
        self.sent = []  # the number of each post that was sent
        self.x_noun = "tweet"  # as in X's guides; its specification says "post"
        self.per_second = 3  # on Mastodon
        self.lateness = lambda number: 0  # seconds from the writing of a post until it reached Mastodon

    def text(self, number):
        return f"Flood report number {number} #flood"

    def answer(self, request):
        self.requests.append(request)
        if self.faults and (fault := self.faults.pop(0)):
            return fault
        if request.path == "/xrpc/com.atproto.server.createSession":
            if request.body != {"identifier": "reader.example.org", "password": PASSWORD}:
                return 401, {"error": "AuthenticationRequired", "message": "Invalid identifier or password"}
            home = {"id": "#atproto_pds", "serviceEndpoint": self.home}
            return 200, {"accessJwt": SESSION, "didDoc": {"service": [home]}}
        if request.path == "/2/tweets/search/recent":
            return self._x(request.params, request.token)
        if request.path == "/xrpc/app.bsky.feed.searchPosts":
            return self._bluesky(request.params, request.token)
        return self._mastodon(request.path, request.params, request.token)

    def _page(self, wanted, size):
        matches = [number for number in range(self.posts, 0, -1) if wanted(number)]
        self.sent += matches[:size]
        return matches[:size], len(matches) > size

    def _x(self, params, token):
        if token != TOKEN:
            return 401, {"title": "Unauthorized", "detail": f"Unauthorized: {token}", "status": 401}
        if not 10 <= int(params["max_results"]) <= 100:
            return 400, {"errors": [{"message": "max_results is not between 10 and 100"}]}
        if problem := _x_problem(params, self.x_noun):
            return 400, {"title": "Invalid Request", "errors": [{"message": problem}]}
        below = int(params.get("next_token") or params.get("until_id") or 2**63)
        above = int(params.get("since_id", 0))
        page, more = self._page(lambda n: above < FIRST_ID + n < below, int(params["max_results"]))
        if not page:
            return 200, {"meta": {"result_count": 0}}
        data = [
            {"id": str(FIRST_ID + n), "text": self.text(n), "created_at": _time(n), "author_id": "7"}
            for n in page
        ]
        meta = {"result_count": len(page)} | ({"next_token": data[-1]["id"]} if more else {})
        return 200, {"data": data, "includes": {"users": [{"id": "7", "username": "ann"}]}, "meta": meta}

    def _bluesky(self, params, token):
        if token != SESSION and "cursor" in params:
            return 403, b"<html>Forbidden</html>"
        since, until = params.get("since", ""), params.get("until", "9")
        below = int(params.get("cursor", 10**9))
        page, more = self._page(lambda n: since <= _time(n) < until and n < below, int(params["limit"]))
        posts = [
            {
                "uri": f"at://did:plc:ann/app.bsky.feed.post/{n}",
                "author": {"handle": "ann"},
                "record": {"text": self.text(n), "createdAt": _time(n)},
                "indexedAt": _time(n + 30),
            }
            for n in page
        ]
        return 200, {"posts": posts} | ({"cursor": str(page[-1])} if more else {})

    def _mastodon(self, path, params, token):
        if token not in (None, TOKEN):
            return 401, {"error": "The access token is invalid"}
        size = min(int(params["limit"]), 40)
        above, below = int(params.get("since_id", 0)), int(params.get("max_id", 2**63))
        if path.startswith("/api/v1/timelines/tag/"):
            page, _ = self._page(lambda n: above < _snowflake(n, self.per_second) < below, size)
            return 200, [self._status(n) for n in page]
        # A search is in the order of ids, but max_id means "written before the whole second of that id".
        before, offset = (below >> 16) // 1000, int(params.get("offset", 0))
        found = [n for n in range(self.posts, 0, -1) if self._written(n) < before and token]
        return 200, {"accounts": [], "statuses": [self._status(n) for n in found[offset : offset + size]]}

    def _written(self, number):
        return (_snowflake(number, self.per_second) >> 16) / 1000 - self.lateness(number)

    def _status(self, number):
        written = datetime.fromtimestamp(self._written(number), UTC).isoformat(timespec="milliseconds")
        id = str(_snowflake(number, self.per_second))
        return status(number, self.text(number)) | {"id": id, "created_at": written.replace("+00:00", "Z")}


def _x_problem(params, noun):
    if unknown := next((name for name in X_FIELDS if name != noun and f"{name}.fields" in params), None):
        return f"The query parameter [{unknown}.fields] is not one of [query,{noun}.fields]"
    for name, allowed in {f"{noun}.fields": X_FIELDS[noun], "expansions": X_EXPANSIONS[noun]}.items():
        if wrong := set(params[name].split(",")) - allowed:
            return f"The `{name}` query parameter value [{min(wrong)}] is not one of {sorted(allowed)}"
    if found := re.search(r"(?<![^ (-])(?:(?i:and)|or)(?![^ )])", re.sub('"[^"]*"', '""', params["query"])):
        return f"Ambiguous use of {found[0].lower()} as a keyword"
    return None


def status(number, text, visibility="public"):
    """A post as Mastodon gives it."""
    return {
        "id": str(_snowflake(number)),
        "created_at": _time(number),
        "content": f"<p>{text}</p>",
        "visibility": visibility,
        "account": {"acct": "ann"},
    }


def _snowflake(number, per_second=3):
    """Mastodon's id: the millisecond at which it stored the post, and 16 more bits."""
    return int((datetime(2024, 3, 1, tzinfo=UTC).timestamp() + number / per_second) * 1000) << 16


def _time(number):
    """Three posts share each moment."""
    return f"{datetime(2024, 3, 1) + timedelta(seconds=number // 3):%Y-%m-%dT%H:%M:%S}.000Z"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, size = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
        token = self.headers.get("Authorization", "").removeprefix("Bearer ") or None
        body = json.loads(self.rfile.read(size)) if size else None
        request = Request(url.path, dict(parse_qsl(url.query)), token, body, dict(self.headers))
        answer = self.server.services.answer(request)
        if answer is HANG_UP:
            return
        code, content, *headers = answer
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response_only(code)
        for name, value in ({"Content-Length": len(content)} | dict(*headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET


@contextmanager
def serve():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.services = Services(f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        try:
            yield server.services
        finally:
            server.shutdown()
            thread.join()
