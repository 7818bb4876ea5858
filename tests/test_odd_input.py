"""Input and requests that are odd, but that a user may well have."""

import pytest
from streams import FIRE, Stream
from support import add_posts


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_very_long_post_does_not_stop_detection(engine, method):
    stream = Stream(days=12).event("fire", 9, 80, FIRE)
    stream.add("essay", 3, 1, lambda: stream.filler(25_000))
    add_posts(engine, stream.rows())
    engine.detect(method=method)
    assert "fire" in stream.kinds(engine)[0]
