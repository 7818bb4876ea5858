"""Jetstream on loopback, as its lexicon and its first README describe it."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

from websockets import ConnectionClosed
from websockets.sync.server import serve

METHOD = "network.bsky.jetstream.subscribeEvents"
POSTS = "app.bsky.feed.post"


class Jetstream:
    def __init__(self, protocol):
        self.protocol = protocol
        self.events = []
        self.floor = 1  # the number of the oldest event that is kept
        self.cursors = []  # one for each connection
        self.drops = []  # for each of the next connections, after how many events it is lost
        self.refusals = []  # statuses that are answered first

    def post(self, key, text, *, account="ann", seconds_ago=60, operation="create"):
        written = datetime.fromtimestamp(time.time() - seconds_ago, UTC).isoformat()
        record = {"record": {"text": text, "createdAt": written, "langs": ["en"]}}
        self._add("commit", account, seconds_ago, operation=operation, collection=POSTS, rkey=key, **record)

    def delete(self, key, account="ann"):
        self._add("commit", account, 1, operation="delete", collection=POSTS, rkey=key)

    def close_account(self, account):
        self._add("account", account, 1, account={"active": False, "status": "deleted"})

    def _add(self, kind, name, seconds_ago, /, **fields):
        seen = max([int((time.time() - seconds_ago) * 1e6), *(event[1] + 1 for event in self.events[-1:])])
        self.events.append((len(self.events) + 1, seen, kind, f"did:plc:{name}", fields))

    def admit(self, connection, request):
        url = urlsplit(request.path)
        query = parse_qs(url.query)
        path, filter = (
            (f"/xrpc/{METHOD}", "collections") if self.protocol == 2 else ("/subscribe", "wantedCollections")
        )
        if self.refusals or url.path != path:
            return connection.respond(self.refusals.pop(0) if self.refusals else 404, "")
        if query.get(filter) != [POSTS] or query.keys() - {filter, "kinds", "cursor"}:
            return connection.respond(400, '{"error": "InvalidRequest"}')
        if int(query["cursor"][0]) < self.floor:
            return connection.respond(400, '{"error": "CursorTooOld", "message": "below the floor"}')
        self.cursors.append(int(query["cursor"][0]))
        return None

    def stream(self, connection):
        cursor, left = self.cursors[-1], self.drops.pop(0) if self.drops else -1
        is_time, place = cursor >= 10**15, self.floor - 1
        with suppress(ConnectionClosed):
            if is_time and self.floor > 1 and cursor < self.events[place][1]:
                connection.send(_message({"$type": f"{METHOD}#info", "name": "OutdatedCursor"}))
            while left:
                if place == len(self.events):
                    with suppress(TimeoutError):
                        connection.recv(0.005)
                    continue
                event, place = self.events[place], place + 1
                if event[is_time] >= cursor:
                    connection.send(self._frame(*event))
                    left -= 1
            if self.protocol == 2:
                connection.send('{"$type": "error", "error": "ConsumerTooSlow"}')

    def _frame(self, number, seen, kind, did, fields):
        if self.protocol == 1:
            event = {"did": did, "time_us": seen, "kind": kind}
            return json.dumps(event | ({"commit": fields} if kind == "commit" else fields))
        moment = datetime.fromtimestamp(seen / 1e6, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        return _message({"$type": f"{METHOD}#{kind}", "seq": number, "did": did, "time": moment, **fields})


def _message(payload):
    return json.dumps({"$type": "message", "payload": payload})


@contextmanager
def serve_jetstream(protocol=2):
    jetstream = Jetstream(protocol)
    with serve(jetstream.stream, "127.0.0.1", 0, process_request=jetstream.admit) as server:
        jetstream.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            yield jetstream
        finally:
            server.shutdown()
            thread.join()
