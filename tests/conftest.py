import pytest
import services
from hypothesis import settings
from support import Heard

from et_sql import Engine

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="module")
def installed():
    with Engine(observer=Heard()) as engine:
        with engine.store.writing():
            pass
        yield engine


@pytest.fixture
def engine():
    with Engine(observer=Heard()) as scratch:
        yield scratch


@pytest.fixture
def server(monkeypatch):
    """X, Bluesky and Mastodon with five posts, and the tokens for them."""
    for name, value in services.ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    with services.serve() as served:
        served.posts = 5
        yield served
