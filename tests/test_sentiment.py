import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import add_posts

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.sentiment import find_sentiment

LABELS = {
    "What a wonderful day, I love it": "positive",
    "This is a horrible, useless service": "negative",
    "The meeting starts at noon in room 4": "neutral",
    "The food was good": "positive",
    "The food was not good": "negative",
    "Not so good": "negative",
    "I don’t like it": "negative",
    "I can't wait for the show": "positive",
    "Without a doubt excellent soup": "positive",
    "nobody loves this ferry": "negative",
    "No problems ever with this ferry": "positive",
    "Nobody was injured in the crash": "neutral",
    "I can't stop smiling": "positive",
    "Nothing good came of it": "negative",
    "Not only cheap but delicious": "positive",
    "No, it was great": "positive",
    "I have never been so happy": "positive",
    "Back at work :)": "positive",
    "Back at work :(": "negative",
    "Back at work 😍": "positive",
    "Back at work 😡": "negative",
    "❤️": "positive",
    "#BestDayEver": "positive",
    "Schedule from @happy_love https://example.com/great/awesome": "neutral",
    "Happy birthday #생일축하해요": "positive",
    "Hoy es un día terrible para todos nosotros": None,
    "Ich bin heute sehr glücklich 😍": None,
    "Selamat pagi semuanya, semoga hari ini menyenangkan": None,
    "今日はとても楽しかった happy": None,
    "Это ужасно": None,
    "https://example.com @someone 123": None,
    "": None,
}


def judge(posts):
    """Each post's label and score, in order."""
    with Engine() as engine, Pipeline(engine.store) as pipeline:
        add_posts(engine, posts)
        find_sentiment(pipeline)
        return engine.runner.rows(
            f"select label, score from {pipeline.table('post_sentiment')} order by post_id::int"
        )


def test_labels():
    assert {text: label for text, (label, _) in zip(LABELS, judge(LABELS), strict=True)} == LABELS


def test_a_link_or_a_mention_is_the_same_to_every_job(engine):
    news = "Bridge closed after harbour fire"
    links = ["http://bbc.in/great1", "bbc.in/great1", "www.great1.com", "@great1.bsky.social"]
    texts = [news, *(f"{news} {link}" for link in links), f"RT @great1@host.social: {news}"]
    assert len(set(judge(texts))) == 1
    add_posts(engine, texts)
    assert {kept for _, kept, _ in engine.dedupe().fetchall()} == {"1"}
    assert len(engine.dedupe()) == len(texts) - 1
    assert [id for (id,) in engine.search("great1").order("id").select("id").fetchall()] == ["5", "6"]
    assert len(engine.search("bbc.in")) == 2


def test_a_long_post_is_no_surer_for_its_length():
    sentence = "The council met and the new plan for the harbour looks fine. "
    (_, long), (_, longer) = judge([sentence * 10, sentence * 1000])
    assert long == pytest.approx(longer, abs=0.05)


def test_a_wrong_language_code_does_not_overrule_clear_words():
    english, spanish = "I really love this wonderful place", "Hoy es un día terrible para todos nosotros"
    posts = [(english, "fr"), (spanish, "en"), ("excellent", "fr"), ("excellent", "en")]
    labels = [label for label, _ in judge([{"text": text, "lang": lang} for text, lang in posts])]
    assert labels == ["positive", None, None, "positive"]


@pytest.mark.parametrize("subjects", [["Trump", "Obama", "Paris"], ["Muslims", "Mexicans", "women"]])
def test_who_is_named_does_not_change_the_score(subjects):
    assert len(set(judge([f"A new report about {subject} is out" for subject in subjects]))) == 1


@settings(max_examples=8)
@given(st.lists(st.text(max_size=40) | st.sampled_from(list(LABELS)), min_size=10, max_size=40))
def test_any_text_gets_one_row_whose_score_fits_its_label(texts):
    found = judge(texts + texts)
    assert found[: len(texts)] == found[len(texts) :]
    for label, score in found:
        lowest, highest = {"positive": (0, 1), "neutral": (-0.5, 0.5), "negative": (-1, 0), None: (0, 0)}[
            label
        ]
        assert (label is None) == (score is None)
        assert lowest <= (score or 0) <= highest
