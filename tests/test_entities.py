"""Names, their variants and their places. Dates are in test_entity_dates.py."""

import random

import pytest
from entity_support import mentions
from hypothesis import given
from hypothesis import strategies as st
from support import add_posts

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.core.templates import DATA_ROOT
from et_sql.enrichment.entities import find_entities, words
from et_sql.enrichment.entities.tagger import shipped_tagger

FRAGMENTS = [
    "Barack Obama",
    " in ",
    "Paris",
    "#NewYork",
    "the U.S.",
    "Oct 3",
    "'s",
    " ",
    "\n",
    "\0",
    "\1",
    "😀",
    "é",
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=12).map("".join)


def names(posts):
    return [[mention.name for mention in found if mention.kind != "date"] for found in mentions(posts)]


def test_each_kind_is_found_with_its_offsets(engine):
    add_posts(engine, ["😀 Barack Obama visits Microsoft in Seattle tomorrow"])
    with Pipeline(engine.store) as pipeline:
        find_entities(pipeline)
        assert sorted((row[:7] for row in pipeline.rows("post_entities")), key=lambda row: row[3]) == [
            ("1", "person", "Barack Obama", 2, 14, None, None),
            ("1", "organization", "Microsoft", 22, 31, None, None),
            ("1", "location", "Seattle", 35, 42, 47.61, -122.33),
            ("1", "date", "2024-03-02", 43, 51, None, None),
        ]
    assert engine.runner.rows("from duckdb_tables() where temporary") == []
    assert engine.runner.rows("from duckdb_functions() where function_name = 'et_tag_names'") == []


def test_names_that_no_list_holds_are_found_by_their_context():
    [found] = mentions(["Mayor Oltena Varnick said the flood in Drelsworth has closed Quillby Road"])
    assert [(mention.kind, mention.words) for mention in found] == [
        ("person", "Oltena Varnick"),
        ("location", "Drelsworth"),
        ("location", "Quillby Road"),
    ]


def test_what_is_no_name_is_left_alone():
    posts = [
        "RT @BarackObama: see https://example.com/London and www.Paris.fr",
        "New COVID-19 cases rise as Covid spreads",
        "The Senator met a Russian scientist",
        "no tengo ganas de ir para la escuela",
        "今日は東京で雨です",
        "",
        None,
    ]
    assert names(posts) == [[]] * len(posts)


def test_no_posts_give_no_rows():
    assert mentions([]) == []


def test_variants_share_a_name():
    variants = {
        "New York": ["Snow in NYC", "Snow in #NewYork", "just landed in new york", "Snow in New York City"],
        "United States": ["Flights to the U.S. are off", "Made in the USA", "Floods in the United States"],
        "São Paulo": [
            "Rain in Sao Paulo",
            "Rain in São Paulo",
            "Rain in Sa\u0303o Paulo",
            "Rain in 𝐒𝐚𝐨 𝐏𝐚𝐮𝐥𝐨",
        ],
        "Angela Merkel": ["Angela Merkel speaks", "Chancellor Merkel's plan", "I agree with #AngelaMerkel"],
        "World Health Organization": ["The World Health Organization warns", "Ebola is spreading, says WHO"],
        "Boston": ["Thinking of everyone #PrayForBoston"],
    }
    posts = {post: [name] for name, its_posts in variants.items() for post in its_posts}
    assert dict(zip(posts, names(list(posts)), strict=True)) == posts


def test_a_surname_that_two_people_share_stays_as_it_is():
    posts = ["Hillary Clinton speaks", "Bill Clinton speaks", "Clinton said no"]
    assert names(posts) == [["Hillary Clinton"], ["Bill Clinton"], ["Clinton"]]


def test_texts_that_are_tagged_in_parts_give_the_same_names(monkeypatch):
    posts = [f"Angela Merkel speaks in Berlin to {number} people" for number in range(40)]
    whole = names(posts)
    monkeypatch.setattr("et_sql.enrichment.entities.BYTES_A_BATCH", 50)
    assert names(posts) == whole == [["Angela Merkel", "Berlin"]] * 40


def test_new_posts_take_the_names_that_are_stored(engine):
    add_posts(engine, ["Angela Merkel speaks", "Merkel said no"])
    for post in "12":
        chosen = f"(from {engine.store.table('posts')} where id = '{post}')"
        with engine.store.writing(), Pipeline(engine.store, inputs={"posts": chosen}) as pipeline:
            find_entities(pipeline)
            engine.store.append("post_entities", pipeline.table("post_entities"))
    assert engine.runner.rows("select name from et.post_entities") == [("Angela Merkel",)] * 2


PLACES = {
    "Fire in Paris": ("Paris", 49, 2),
    "Fire in Paris, Texas": ("Paris, Texas", 34, -96),
    "Fire in Portland, Maine": ("Portland, Maine", 44, -70),
    "Fire in Portland, OR": ("Portland", 46, -123),
    "Fire in Baton Rouge, LA": ("Baton Rouge", 30, -91),
    "Floods in Georgia have reached Tbilisi": ("Georgia", 42, 43),
    "Fire in Washington DC": ("Washington, D.C.", 39, -77),
    "Fire in East London": ("London", 52, 0),
    "Fire in Bombay": ("Mumbai", 19, 73),
    "Fire in Springfield": ("Springfield", None, None),
    "Fire in Drelsworth": ("Drelsworth", None, None),
    "Fire in Moscow, Maine": ("Moscow, Maine", 45, -70),
    "Fire in Tokyo, Maine": ("Tokyo", None, None),
}


def rounded(mention):
    return mention.name, *(degrees and round(degrees) for degrees in (mention.lat, mention.lon))


def test_a_place_has_coordinates_only_if_it_is_clear_which_is_meant():
    assert {
        post: rounded(found[0]) for post, found in zip(PLACES, mentions(list(PLACES)), strict=True)
    } == PLACES


@pytest.mark.parametrize(
    ("city", "place"),
    [("Chicago", ("Georgia, United States", 33, -84)), ("Glasgow", ("Georgia", None, None))],
)
def test_the_country_that_most_posts_are_about_settles_a_place(city, place):
    posts = [f"Fire number {number} in {city}" for number in range(60)]
    assert rounded(mentions(["Floods in Georgia", *posts])[0][0]) == place


def test_order_and_threads_change_nothing():
    posts = [
        {"id": str(number), "text": text} for number, text in enumerate([*PLACES, *PLACES, "Obama said no"])
    ]
    results = []
    for threads in (1, 4):
        random.Random(threads).shuffle(posts)
        with Engine(threads=threads) as engine, Pipeline(engine.store) as pipeline:
            add_posts(engine, posts)
            find_entities(pipeline)
            results.append(sorted(pipeline.rows("post_entities"), key=str))
    assert results[0] == results[1] != []


@given(st.lists(texts, max_size=4))
def test_pieces_cover_the_texts(posts):
    pieces = words.cut(posts)
    covered = "".join(pieces.text[start:end] for start, end in zip(pieces.starts, pieces.ends, strict=True))
    assert [letter for letter in covered if letter.isalnum()] == [a for a in "".join(posts) if a.isalnum()]
    assert (pieces.initials == words.BREAK).sum() == max(len(posts) - 1, 0) + 2 * words.MARGIN


@given(st.lists(texts, min_size=1, max_size=4))
def test_a_text_is_tagged_alike_beside_any_others(posts):
    together, alone = shipped_tagger().spans(posts), [shipped_tagger().spans([post]) for post in posts]
    assert together["number"] == [number for number, spans in enumerate(alone) for _ in spans["number"]]
    for column in ("start", "end", "kind", "spelling"):
        assert together[column] == [value for spans in alone for value in spans[column]]


def test_many_texts_are_tagged_alike_on_any_number_of_threads():
    posts = [f"{post} ({number})" for number in range(2000) for post in PLACES]
    spans = shipped_tagger().spans(posts, threads=4)
    assert spans == shipped_tagger().spans(posts)
    places = zip(spans["number"], spans["start"], spans["end"], strict=True)
    assert [posts[number][start:end] for number, start, end in places] == spans["spelling"] != []


def test_mentions_lie_in_order_within_any_text():
    generator = random.Random(0)
    posts = ["".join(generator.choices(FRAGMENTS, k=12)) for _ in range(300)]
    found = mentions(posts)
    assert sum(map(len, found)) > 100
    for post, its_mentions in zip(posts, found, strict=True):
        bounds = [bound for mention in its_mentions for bound in (mention.start, mention.end)]
        assert [0, *bounds, len(post)] == sorted([0, *bounds, len(post)])
        assert all(mention.words == mention.words.strip() != "" for mention in its_mentions)


def test_the_data_that_ships_is_small():
    assert sum(file.stat().st_size for file in DATA_ROOT.rglob("*")) < 20_000_000
