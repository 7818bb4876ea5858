"""Short ways to write and read posts in the tests of loading."""

import json


def posts(engine, columns="id, created_at, text"):
    return engine.runner.rows(f"select {columns} from et.posts order by id")


def rejects(engine):
    return engine.runner.rows("select line, reason from et.rejects order by line")


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
