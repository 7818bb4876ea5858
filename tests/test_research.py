"""Scores, plots and the methods paragraph."""

import sys
from collections import Counter
from itertools import combinations, permutations
from math import log
from statistics import mean

import duckdb
import pytest
from arrivals import posts, write
from hypothesis import given, settings
from hypothesis import strategies as st
from planted_events import plant
from support import ROOT, add_posts, call_cli

import et_sql
from et_sql import Engine, EtSqlError

LABELS = ["fire"] * 8 + ["flood"] * 6 + ["vote"] * 2 + [None] * 4


@pytest.fixture
def found(engine):
    add_posts(engine, [{"text": "a post", "extra": {"label": label, "side": "$x_"}} for label in LABELS])
    plant(engine, {11: {1: range(1, 7), 2: range(7, 14)}, 12: {3: range(16, 21)}})
    return engine


def row(relation):
    return dict(zip(relation.columns, relation.fetchall()[0], strict=True))


def test_f1_is_that_of_each_label_s_best_event(found):
    scores = row(found.score())
    assert scores["f1"] == round(mean([12 / 14, 10 / 13, 2 / 7]), 3)
    assert (scores["true_events"], scores["detected"], scores["found"], scores["precision"]) == (
        3,
        3,
        2,
        0.667,
    )
    assert found.score(each=True).project("label, id").fetchall() == [("vote", 3), ("flood", 2), ("fire", 1)]
    assert row(found.score(stories=True))["f1"] == round(mean([16 / 21, 10 / 19, 2 / 7]), 3)


def by_every_shuffle(labels, clusters):
    """ARI and AMI from their definitions: a measure against its mean over all orders of the labels."""
    size = len(labels)

    def pairs(a, b):
        return sum(a[i] == a[j] and b[i] == b[j] for i, j in combinations(range(size), 2))

    def information(a, b):
        cells = Counter(zip(a, b, strict=True)).items()
        return sum(n / size * log(size * n / (a.count(x) * b.count(y))) for (x, y), n in cells)

    for measure in (pairs, information):
        chance = mean(measure(order, clusters) for order in set(permutations(labels)))
        best = (measure(labels, labels) + measure(clusters, clusters)) / 2
        yield (measure(labels, clusters) - chance) / (best - chance) if best - chance > 1e-9 else 1


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([1, 2, None])), min_size=3, max_size=5))
def test_ari_and_ami_agree_with_their_definitions(drawn):
    labels, events = zip(("a", 1), ("b", 2), *drawn, strict=True)
    with Engine() as engine:
        add_posts(engine, [{"text": "a post", "extra": {"label": label}} for label in labels])
        plant(engine, {9: {id: [n for n, event in enumerate(events, 1) if event == id] for id in (1, 2)}})
        [scores] = engine.score().project("ari, ami").fetchall()
    clusters = [event or -number for number, event in enumerate(events, 1)]
    assert scores == pytest.approx(tuple(by_every_shuffle(labels, clusters)), abs=6e-4)


def test_labels_come_from_a_sheet_or_a_frame_and_may_cover_a_sample(found, tmp_path):
    lines = "".join(f"{number};{label or ''}\r\n" for number, label in enumerate(LABELS, 1))
    (tmp_path / "coded.csv").write_text(f"Tweet ID;Code\r\n{lines}99;fire\r\n", encoding="utf-8-sig")
    assert row(found.score(tmp_path / "coded.csv", label="code")) == row(found.score())
    assert "Left out 1 label" in found.observer.notes[-1]
    sample = found.connection.sql("from (values (1.0, 7), (2.0, 7), (9.0, 8)) as labels (id, label)")
    assert found.score(sample).project("f1, ari, posts").fetchall() == [(1, 1, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,topic\n1,a\n", "no column label. Name it with --label"),
        ("id,label\n1,a\n1,b\n", "The post 1 has several labels"),
        ("id,label\n1.3E+18,a\n", "such as 1.3E.18, are not those of the posts"),
        ("", "There are no labels"),
    ],
)
def test_wrong_labels_are_explained(found, tmp_path, text, message):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(EtSqlError, match=message):
        found.score(tmp_path / "labels.csv")


def test_the_command_scores_a_file_of_labelled_posts_in_one_go(tmp_path):
    labelled = [post | {"label": "storm" if "Maren" in post["text"] else None} for post in posts(until="06")]
    printed = call_cli("score", write(tmp_path / "posts.jsonl", labelled), "--each", "--format", "csv").stdout
    assert printed.splitlines()[1].startswith("storm,")
    assert float(printed.split(",")[-1]) > 0.5


def test_plots_draw_every_post_and_keep_titles_as_text(found, tmp_path):
    pytest.importorskip("matplotlib")
    found.edit(1, title=r"From $5 to $\nothing <b> 🔥")
    timeline = found.plot()
    assert sum(timeline.axes[0].patches[-1].get_data().values) == len(LABELS)
    assert r"From $5 to $\nothing &lt;b&gt; (6)" in timeline._repr_svg_()
    story = found.plot(11, output=tmp_path / "story.pdf")
    assert [sum(layer.get_data().values) for layer in story.axes[0].patches] == [7, 13]
    assert (tmp_path / "story.pdf").read_bytes().startswith(b"%PDF")
    assert found.plot(1, by="label")._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(EtSqlError, match="no posts in that time"):
        found.plot(since="2030-01-01")


def test_without_matplotlib_the_extra_is_named(found, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "et_sql.research.plots", raising=False)
    monkeypatch.delattr("et_sql.research.plots", raising=False)
    with pytest.raises(EtSqlError, match=r"et-sql\[plots\]"):
        found.plot()


def test_the_paragraph_has_the_version_the_settings_and_the_corrections(engine, tmp_path):
    engine.load(write(tmp_path / "posts.jsonl", posts(until="06")))
    events = len(engine.detect(method="paper", block="6h", alpha=0.7))
    engine.edit(1, hide=True)
    said = engine.methods()
    for words in (
        f"{len(posts(until='06')):,} posts",
        f"et-sql {et_sql.__version__}.",
        "block 6h,",
        "alpha 0.7, beta 0.3 (chosen by et-sql)",
    ):
        assert words in said
    assert f"was {events - 1} event" in said
    assert "1 removed" in said
    engine.export(tmp_path / "events.parquet")
    kept = duckdb.execute(
        "select decode(value) from parquet_kv_metadata(?)", [str(tmp_path / "events.parquet")]
    )
    assert kept.fetchall() == [(et_sql.__version__,)]


def test_the_citation_is_of_this_version():
    assert f"\nversion: {et_sql.__version__}\n" in (ROOT / "CITATION.cff").read_text()
