"""What the whole file, and a post's event, settle about names and places."""

import json

import pytest
from entity_support import mentions
from support import add_posts

from et_sql.core.pipeline import Pipeline
from et_sql.enrichment.entities import find_entities


def many(text, count):
    return [f"{text} ({number})" for number in range(count)]


def names(texts):
    return [[mention.name for mention in found] for found in mentions(texts)]


def settled(engine, spans):
    """The names of each text, given its span as (text, spelling, kind, chance) in the tagger's place."""
    add_posts(engine, [text for text, *_ in spans])
    rows = json.dumps(
        [dict(zip(("text", "spelling", "kind", "chance"), span, strict=True)) for span in spans]
    )
    engine.runner.rows(
        """create temp table spans as
        select hash(text) as text_id, strpos(text, spelling)::integer - 1 as start_char,
            start_char + length(spelling)::integer as end_char, kind, spelling, chance
        from (select unnest(from_json($rows, $shape), recursive := true)) where spelling is not null""",
        {"rows": rows, "shape": '[{"text": "text", "spelling": "text", "kind": "text", "chance": "double"}]'},
    )
    with Pipeline(engine.store, inputs={"tagged_spans": "spans"}) as pipeline:
        find_entities(pipeline)
        return {(kind, name) for _, kind, name, *_ in pipeline.rows("post_entities")}


def tagged(text, spelling, kind="person", chance=0.9, count=1):
    return [(each, spelling, kind, chance) for each in many(text, count)]


def test_what_the_file_shows_to_be_no_name_is_left_out(engine):
    spans = [
        *tagged("Grateful for the help", "Grateful", chance=0.7, count=3),
        *tagged("We in Leeds are grateful to you", None, count=6),
        *tagged("Fill in the Census", "Census", "location", chance=0.4, count=12),
        *tagged("Storm Maren is here", "Storm Maren"),
        *tagged("We fled Hurricane Delia", None, count=3),
        *tagged("Delia tore off the roof", "Delia"),
        *tagged("Kansans vote", "Kansans"),
        *tagged("Vote B L U E", "B L U E", "location"),
        *tagged("Keep the Affordable Care Act", None),
        *tagged("Keep the ACA", "ACA", "organization"),
        *tagged("Watch the #QueensSpeech", "#QueensSpeech", "location", count=12),
        *tagged("Piers Morgan asks", "Piers Morgan", count=3),
        *tagged("On Piers Morgan", "Piers Morgan", "organization", count=2),
    ]
    assert settled(engine, spans) == {("person", "Piers Morgan")}


def test_a_surname_that_is_commoner_than_its_full_names_goes_to_the_majority(engine):
    spans = [
        *tagged("Cuomo said", "Cuomo", count=9),
        *tagged("Andrew Cuomo said", "Andrew Cuomo", count=3),
        *tagged("Andrew M. Cuomo said", "Andrew M. Cuomo"),
        *tagged("Chris Cuomo said", "Chris Cuomo", count=3),
    ]
    assert settled(engine, spans) == {("person", "Andrew Cuomo"), ("person", "Chris Cuomo")}


def test_a_handle_counts_with_the_name_that_it_spells():
    posts = {
        "Barack Obama said no": ["Barack Obama"],
        "Chuck Schumer said yes": ["Chuck Schumer"],
        "😀 thanks @BarackObama and @SenSchumer": ["Barack Obama", "Chuck Schumer"],
        "RT @BarackObama: thanks @chuck and @someone": [],
    }
    assert names(list(posts)) == list(posts.values())


@pytest.mark.parametrize(
    ("home", "country"),
    [
        (["London", "Glasgow", "Liverpool"], "United Kingdom"),
        (["Chicago", "Seattle", "Raleigh"], "United States"),
    ],
)
def test_a_place_follows_the_file_and_not_a_stray_post(home, country):
    strays = ["A fire in Durham, North Carolina", "A fire in Durham, England", "Trump vive en la Casa Blanca"]
    posts = many("He drove to Durham", 40) + many("Protests at the White House", 5) + strays
    found = mentions(posts + [post for town in home for post in many(f"A fire in {town}", 30)])
    assert {durham.country for [durham] in found[:40]} == {country}
    assert {(house.name, house.country) for [house] in found[40:45]} == {("White House", "United States")}
    assert [stray[0].country for stray in found[45:47]] == ["United States", "United Kingdom"]
    assert "Morocco" not in {mention.country for mention in found[47]}


def test_the_other_places_of_an_event_settle_a_name(engine):
    first = many("A fire in Birmingham", 10) + many("A fire in Vestavia Hills", 40)
    second = many("A flood in Birmingham", 10) + many("A flood in Wolverhampton", 5)
    add_posts(engine, first + second)
    engine.runner.rows(
        "insert into et.event_posts select 1 + contains(text, 'flood')::int, id, 1 from et.posts"
    )
    engine.enrich()
    countries = engine.runner.rows(
        "select distinct event_id, country from et.post_entities join et.event_posts using (post_id) "
        "where name like 'Birmingham%' order by 1"
    )
    assert countries == [(1, "United States"), (2, "United Kingdom")]


def test_a_small_town_is_placed():
    assert mentions(["A train burns in Lac-Mégantic"])[0][0].region == "Quebec"


def test_districts_and_other_languages_are_placed():
    countries = {
        "A fire in Tower Hamlets": "United Kingdom",
        "Floods in northern Italy": "Italy",
        "Un incendio en Londres": "United Kingdom",
        "Пожар в Москве": "Russia",
        "انفجار كبير #ببيروت": "Lebanon",
        "दिल्ली में आग": "India",
        "Floods in the Southern District": None,
    }
    found = mentions(list(countries))
    assert [next((m.country for m in each), None) for each in found] == list(countries.values())


def test_a_common_word_is_not_the_place_that_is_spelt_like_it():
    floods = many("سيول في الأردن", 30)  # also the name of Seoul
    assert {name for found in names(floods) for name in found} == {"Jordan"}
