"""Times `load` on Parquet, on 1 GB of X's JSON Lines, and on every other format at 100,000 posts.

Usage: python -m benchmarks.loading CORPORA_DIR [parquet|gigabyte|formats]
"""

import csv
import gzip
import io
import json
import re
import sys
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import zstandard

from benchmarks.timing import et_sql, median, run, show, word_count

SAMPLES = Path(__file__).parent.parent / "fixtures" / "formats"
POSTS = 100_000

# The samples are repeated with other ids.
_ID = re.compile(r'(?<![\d.])\d{12}(?=\d{6,7}(?![\d.]))|(?<=app\.bsky\.feed\.post/)|(?<="rkey":")')
_OTHER_IDS = {
    "reddit_comments.zst": r'(?<="id":")|(?<="id": ")',
    "statuses.xml": r"(?<=<id>)",
    "sheet_semicolon_bom.csv": r"(?m)^(?=\d)",
    "sentiment140.csv": r'(?<=^"\d",")|(?<=\n"\d",")',
}

_TWEET = "id varchar, full_text varchar, text varchar, extended_tweet struct(full_text varchar)"
_READ_FIELDS = f"""
import sys, duckdb
duckdb.execute('''
    create table posts as from read_json($file, format = 'newline_delimited', columns = {{
        id_str: 'varchar', created_at: 'varchar', text: 'varchar', full_text: 'varchar', lang: 'varchar',
        extended_tweet: 'struct(full_text varchar)', retweeted_status: 'struct({_TWEET})',
        user: 'struct(screen_name varchar)', coordinates: 'struct(coordinates double[])',
        place: 'struct(bounding_box struct(coordinates double[][][]))',
        retweet_count: 'bigint', favorite_count: 'bigint'
    }})
''', {{"file": sys.argv[1]}})
"""


def sample(name: str) -> str:
    data = (SAMPLES / name).read_bytes()
    if name.endswith(".zst"):
        data = zstandard.ZstdDecompressor(max_window_size=2**31).decompressobj().decompress(data)
    return data.decode("utf-8-sig")


def copies(text: str, times: int, name: str = "") -> Iterator[str]:
    pieces = re.split(_OTHER_IDS.get(name, _ID), text)
    return (str(10**11 + number).join(pieces) for number in range(times))


def repeated(name: str) -> str:
    """A sample's records, repeated up to the number of posts."""
    text, expected = sample(name), (SAMPLES / "expected.jsonl").read_text("utf-8")
    times = -(-POSTS // expected.count(f'"{name}"'))
    if name.endswith(".csv") and name != "sentiment140.csv":
        header, _, body = text.partition("\n")
        return header + "\n" + "".join(copies(body, times, name))
    if name.endswith(".xml"):
        start, end = text.index("<status>"), text.rindex("</statuses>")
        return text[:start] + "".join(copies(text[start:end], times, name)) + text[end:]
    if name == "bluesky_search.json":
        return "".join(copies(json.dumps(json.loads(text)) + "\n", times))
    if name.endswith((".json", ".js")):
        start, end = text.index("[") + 1, text.rindex("]")
        return text[:start] + ",".join(copies(text[start:end], times)) + text[end:]
    return "".join(copies(text, times, name))


def write_sample(name: str, path: Path) -> None:
    data = repeated(name).encode()
    path.write_bytes(zstandard.compress(data) if name.endswith(".zst") else data)


def write_pages(folder: Path) -> None:
    folder.mkdir()
    body = sample("mastodon.json").strip()[1:-1]
    statuses = copies(body, POSTS // 4)
    for number in range(POSTS // 40):
        (folder / f"{number}.json").write_text(f"[{','.join(next(statuses) for _ in range(10))}]", "utf-8")


def write_telegram(path: Path) -> None:
    chat = json.loads((SAMPLES.parent / "cases" / "telegram.json").read_text("utf-8"))
    messages = cycle(message for message in chat["messages"] if message["text"])
    chat["messages"] = [next(messages) | {"id": number} for number in range(POSTS)]
    path.write_text(json.dumps(chat, indent=1), "utf-8")


def write_workbook(path: Path) -> None:
    cell = '<c r="{}{}" t="inlineStr"><is><t>{}</t></is></c>'
    rows = ""
    for line, row in enumerate(csv.reader(io.StringIO(repeated("kaggle.csv"))), start=1):
        cells = (cell.format(column, line, escape(value)) for column, value in zip("ABCD", row, strict=True))
        rows += f'<row r="{line}">{"".join(cells)}</row>'
    with zipfile.ZipFile(SAMPLES / "sheet.xlsx") as model, zipfile.ZipFile(path, "w") as workbook:
        for name in model.namelist():
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            workbook.writestr(name, sheet if name.endswith("sheet1.xml") else model.read(name))


def parquet(corpora: Path, scratch: Path) -> None:
    file, db = corpora / "covid_london.parquet", scratch / "posts.duckdb"
    baseline = word_count(file)
    show("word count", baseline, baseline)
    show("load covid_london", median(lambda: et_sql("load", file)), baseline)
    show(
        "load covid_london --db",
        median(lambda: db.unlink(True) or et_sql("load", file, "--db", db)),
        baseline,
    )


def gigabyte(_corpora: Path, scratch: Path) -> None:
    file, text = scratch / "stream.jsonl", sample("x_v1_stream.jsonl")
    with file.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(copies(text, 10**9 // len(text.encode())))
    baseline = median(lambda: run(sys.executable, "-c", _READ_FIELDS, file))
    show("DuckDB reads the same fields of 1 GB of X v1.1", baseline, baseline)
    show("load 1 GB of X v1.1", median(lambda: et_sql("load", file)), baseline)
    file.unlink()


def formats(corpora: Path, scratch: Path) -> None:
    names = """
        x_v1_stream.jsonl x_v1_extended.json x_v2_pages.jsonl x_v2_flat.jsonl x_v2_stream.jsonl twarc_csv.csv
        tweets.js snscrape.jsonl twint.csv kaggle.csv sentiment140.csv vast2011.csv bluesky_search.json
        bluesky_jetstream.jsonl mastodon.json reddit_comments.zst sheet_semicolon_bom.csv statuses.xml
    """
    writers: dict[str, Callable[[Path], object]] = {
        name: partial(write_sample, name) for name in names.split()
    }
    writers["kaggle.csv.gz"] = lambda path: path.write_bytes(
        gzip.compress(repeated("kaggle.csv").encode(), 1)
    )
    writers["damaged.csv"] = lambda path: path.write_text(repeated("kaggle.csv") + '"cut', "utf-8")
    writers["sheet.xlsx"] = write_workbook
    writers["telegram.json"] = write_telegram
    writers["2,500 Mastodon pages"] = write_pages
    baseline = word_count(corpora / "covid_london.parquet")
    for name, write in writers.items():
        write(path := scratch / name)
        columns = ["--id", 2, "--time", 3, "--author", 5, "--text", 6] if "sentiment140" in name else []
        show(f"load {POSTS:,} posts: {name}", et_sql("load", path, *columns), baseline)
        if path.is_file():
            path.unlink()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for part in (parquet, gigabyte, formats):
            if sys.argv[2:] in ([], [part.__name__]):
                part(Path(sys.argv[1]), Path(folder))
