import pytest
from hypothesis import settings

from et_sql import Engine

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture
def engine():
    with Engine() as scratch:
        yield scratch
