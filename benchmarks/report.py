"""The report's time, size and speed in a browser: python -m benchmarks.report CORPORA_DIR"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.timing import et_sql, median, show, word_count

_WATCH_TASKS = """
    longestTask = 0;
    new PerformanceObserver((tasks) => {
        for (const task of tasks.getEntries()) longestTask = Math.max(longestTask, task.duration);
    }).observe({type: "longtask", buffered: true});
"""
_NOW_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def open_page(file: Path, chromium: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_init_script(_WATCH_TASKS)
        page.goto(file.as_uri())
        page.locator("#panel").wait_for()
        print(f"Opened and painted in {page.evaluate(_NOW_PAINTED) / 1000:.2f} s")
        page.get_by_label("Search").press_sequentially(page.locator(".title").first.inner_text()[:8])
        page.locator(".row").last.click()
        page.get_by_role("link", name="Map").click()
        page.locator(".place").first.wait_for()
        page.evaluate(_NOW_PAINTED)
        print(f"Longest pause in opening, search and map: {page.evaluate('longestTask'):.0f} ms")


def main(corpora: Path) -> None:
    corpus = corpora / "covid_london.parquet"
    baseline = word_count(corpus)
    show("word count of covid_london", baseline, baseline)
    with TemporaryDirectory() as folder:
        database, page = Path(folder, "posts.duckdb"), Path(folder, "report.html")
        for jobs, name in [
            ((("detect", corpus),), "detect"),
            ((("dedupe",), ("enrich",)), "dedupe and enrich too"),
        ]:
            for job in jobs:
                et_sql(*job, "--db", database)
            measured = median(lambda: et_sql("report", "--db", database, "-o", page))
            show(f"report after {name} ({page.stat().st_size / 1e6:.1f} MB)", measured, baseline)
        if chromium := shutil.which("chromium"):
            open_page(page, chromium)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
