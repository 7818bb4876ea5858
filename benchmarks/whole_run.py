"""Times the way from a file to a report: `python -m benchmarks.whole_run CORPORA`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Run, et_sql, median, show, word_count


def in_new_database(*commands: tuple[object, ...]) -> Run:
    """The commands in turn. The last one writes the report."""
    with TemporaryDirectory() as folder:
        *first, last = commands
        runs = [
            et_sql(*command, "--db", f"{folder}/news.duckdb")
            for command in (*first, (*last, "-o", f"{folder}/report.html"))
        ]
    return Run(sum(run.seconds for run in runs), max(run.gigabytes for run in runs), "")


def main(corpora: Path) -> None:
    for name in ("vast2014", "congress2020", "covid_london"):
        file = corpora / f"{name}.parquet"
        baseline = word_count(file)
        ways = {
            "detect, dedupe, enrich and report": [("detect", file), ("dedupe",), ("enrich",), ("report",)],
            "run": [("run", file)],
        }
        show(f"{name}: word count", baseline, baseline)
        for way, commands in ways.items():
            show(f"{name}: {way}", median(lambda commands=commands: in_new_database(*commands)), baseline)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
