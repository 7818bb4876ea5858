"""An engine that is set up once, and a way to load a text as a file."""

import json

import pytest


@pytest.fixture
def engine(installed):
    installed.observer.notes.clear()
    installed.connection.begin()
    yield installed
    installed.connection.rollback()


@pytest.fixture
def load(engine, tmp_path):
    """Takes bytes, a text, or a value to be written as JSON."""

    def write_and_load(content, **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (path := tmp_path / "posts [1]").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return engine.load(path, **options)

    return write_and_load
