"""Writes posts as tables and as platforms give them."""

import csv
import json

import duckdb

COLUMNS = ("id", "created_at", "author", "text")


def table(file, rows, columns=COLUMNS):
    """CSV, JSON Lines or Parquet, by the file's name."""
    file.parent.mkdir(exist_ok=True)
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    if file.suffix == ".parquet":
        shape = json.dumps([dict.fromkeys(columns, "varchar")])
        select = "select unnest(from_json(?, ?), recursive := true)"
        duckdb.sql(select, params=[json.dumps(records), shape]).write_parquet(str(file))
    elif file.suffix == ".csv":
        with file.open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows([columns, *rows])
    else:
        json_lines(file, records)
    return file


def json_lines(file, records):
    file.write_text("".join(f"{json.dumps(record)}\n" for record in records), "utf-8")
    return file


def tweet(id, text, earlier=()):
    history = [*map(str, earlier), str(id)]
    post = {"id": str(id), "text": text, "created_at": "2024-03-01T10:00:00.000Z", "author_id": "1"}
    return post | {"edit_history_tweet_ids": history}


def status(id, text, uri=None, **fields):
    return {
        "id": str(id),
        "uri": f"https://social.example/statuses/{uri or id}",
        "created_at": "2024-03-01T10:00:00Z",
        "content": f"<p>{text}</p>",
        "account": {"acct": "ann"},
        "visibility": "public",
        "edited_at": None,
    } | fields


def jetstream(key, text=None, created_at="2024-03-01T10:00:00Z"):
    """A post or, with no text, its delete notice."""
    commit = {"operation": "create" if text else "delete", "collection": "app.bsky.feed.post", "rkey": key}
    record = {"record": {"text": text, "createdAt": created_at}} if text else {}
    return {"did": "did:plc:a", "time_us": 1_785_578_400_000_000, "kind": "commit", "commit": commit | record}


def stored(engine, columns="id, text"):
    return engine.runner.rows(f"select {columns} from et.posts order by all")


def texts(engine):
    return [text for (text,) in stored(engine, "text")]
