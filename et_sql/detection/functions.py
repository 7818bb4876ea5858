"""The Python UDFs of detection, which exist on the connection only while it runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from et_sql.core.runner import Runner
from et_sql.detection.merging import LEAF_TYPE, merge_loop
from et_sql.detection.phrases import phrases


@contextmanager
def detection_functions(runner: Runner) -> Iterator[None]:
    graph = ["double[]", "integer[]", "integer[]", "double[]"]
    with (
        runner.function("et_merge_loop", merge_loop, [*graph, "varchar", "double"], f"{LEAF_TYPE}[]"),
        runner.function("et_phrases", phrases, ["varchar[]", "double[]"], "varchar[]"),
    ):
        yield
