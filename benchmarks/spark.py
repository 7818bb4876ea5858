"""Runs detection on a standalone Spark cluster of two workers on loopback, and measures what moves.

Then it runs `enrich` there. The results of both must be DuckDB's.

python -m benchmarks.spark CORPORA_DIR [CORPUS]
"""

import json
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pyspark

from et_sql import Engine
from et_sql.core.steps import Step
from et_sql.detection.stages import RESULTS
from et_sql.spark.pipeline import SparkPipeline

LOOPBACK = "127.0.0.1"
COMPARED = (*RESULTS.makes, "post_sentiment", "post_entities")
SETTINGS = """
spark.driver.memory 1500m
spark.executor.memory 1500m
spark.sql.shuffle.partitions 8
spark.master.rest.enabled false
spark.eventLog.enabled true
spark.eventLog.compress false
spark.eventLog.rolling.enabled false
spark.eventLog.dir {log}
"""


@contextmanager
def cluster(folder: Path) -> Iterator[str]:
    """The master's URL. Each worker has one core."""
    (folder / "log").mkdir()
    (folder / "spark-defaults.conf").write_text(SETTINGS.format(log=folder / "log"))
    home = Path(pyspark.__file__).parent
    os.environ.update(
        SPARK_HOME=str(home), SPARK_CONF_DIR=str(folder), SPARK_LOCAL_IP=LOOPBACK, SPARK_DAEMON_MEMORY="256m"
    )
    os.environ["PYSPARK_PYTHON"] = sys.executable  # the workers run the tagger of names
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    url = f"spark://{LOOPBACK}:{port}"
    with ExitStack() as running:

        def start(name: str, *arguments: object) -> None:
            command = [home / "bin/spark-class", f"org.apache.spark.deploy.{name}", "--host", LOOPBACK]
            command += ["--webui-port", 0, *arguments]
            quiet = subprocess.DEVNULL
            process = running.enter_context(subprocess.Popen(map(str, command), stdout=quiet, stderr=quiet))
            running.callback(process.terminate)

        start("master.Master", "--port", port)
        for number in (1, 2):
            start(
                "worker.Worker", "--cores", 1, "--memory", "1500m", "--work-dir", folder / f"w{number}", url
            )
        yield url


class Sizes:
    """Bytes of Parquet, and rows."""

    def __init__(self) -> None:
        self.most_on_disk = 0
        self.copied: list[tuple[int, int, str]] = []
        self._run = SparkPipeline.run

    def run(self, pipeline: SparkPipeline, step: Step) -> None:
        self._run(pipeline, step)
        sizes = {
            name: sum(file.stat().st_size for file in files.glob("*.parquet"))
            for name, files in pipeline._files.items()
        }
        self.most_on_disk = max(self.most_on_disk, sum(sizes.values()))
        if step.name in sizes.keys() - pipeline.large:
            rows = pipeline.runner.value(f"select count(*) from {pipeline.table(step.name)}")
            self.copied.append((sizes[step.name], rows, step.name))


def print_tasks(log: Path) -> None:
    tasks = [task for task in map(json.loads, log.read_text().splitlines()) if "Task Metrics" in task]
    shuffled, busy = Counter[int](), Counter[str]()
    for task in tasks:
        shuffled[task["Stage ID"]] += task["Task Metrics"]["Shuffle Write Metrics"]["Shuffle Bytes Written"]
        busy[task["Task Info"]["Executor ID"]] += 1
    seconds = sum(task["Task Metrics"]["Executor CPU Time"] for task in tasks) / 1e9
    print(f"tasks by worker: {sorted(busy.values())}, with {seconds:.0f} CPU seconds in all")
    print(
        f"shuffled: {shuffled.total() / 1e6:.1f} MB, at most {max(shuffled.values()) / 1e6:.1f} MB in a stage"
    )


def results(engine: Engine) -> dict[str, Counter[str]]:
    return {name: Counter(map(repr, engine.query(f"from {name}").fetchall())) for name in COMPARED}


def main(corpora: str, corpus: str = "covid_london") -> None:
    file, sizes = Path(corpora, f"{corpus}.parquet"), Sizes()
    with Engine() as here, Engine() as there, TemporaryDirectory() as scratch:
        print(f"{corpus}: {here.load(file).added:,} posts in {file.stat().st_size / 1e6:.1f} MB")
        started = time.perf_counter()
        here.detect()
        print(f"DuckDB: {time.perf_counter() - started:.1f} s")
        here.enrich()

        there.use_parquet(file)
        with cluster(Path(scratch)) as url:
            started = time.perf_counter()
            with patch.object(SparkPipeline, "run", lambda *run: sizes.run(*run)):
                there.detect(spark=url, spark_folder=scratch)
            print(f"Spark: {time.perf_counter() - started:.1f} s")
            [log] = Path(scratch, "log").glob("app-*")
            print_tasks(log)
            there.enrich(spark=url, spark_folder=scratch)
        expected, found = results(here), results(there)

    print(f"work folder: at most {sizes.most_on_disk / 1e6:.1f} MB")
    print(f"copied to the driver: {sum(size for size, *_ in sizes.copied) / 1e6:.1f} MB; the largest:")
    for size, rows, name in sorted(sizes.copied, reverse=True)[:8]:
        print(f"  {name:<20} {size / 1e6:5.2f} MB {rows:9,} rows")
    for name in COMPARED:
        differing = (expected[name] - found[name]).total() + (found[name] - expected[name]).total()
        print(f"{name:<16} {found[name].total():9,} rows, {differing:,} differ from DuckDB's")
    if found != expected:
        sys.exit("The results differ.")


if __name__ == "__main__":
    main(*sys.argv[1:])
