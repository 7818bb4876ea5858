"""Polars frames go in and come out, with pyarrow or without."""

from datetime import datetime

import pytest

polars = pytest.importorskip("polars")


def test_a_frame_is_loaded_and_a_result_becomes_one(engine):
    frame = polars.DataFrame({"id": [7], "time": [datetime(2024, 3, 1)], "text": ["The river is high"]})
    assert engine.load(frame).added == 1
    for found in (engine.search("river").pl(), polars.DataFrame(engine.search("river").limit(1))):
        assert found.select("id", "created_at").rows() == [("7", datetime(2024, 3, 1))]
