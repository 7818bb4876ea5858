"""A title says what happened and speaks for the event's posts. A short title is a neutral label."""

from itertools import product

import pytest
from detection_support import Talk, found_in

REPORTS = (
    "The council has closed Harbour Bridge after engineers found cracks",
    "Harbour Bridge closed by the council as engineers inspect cracks",
    "Engineers found cracks in Harbour Bridge and the council closed it",
    "Council says Harbour Bridge is closed while engineers repair cracks",
)
NO_HEADLINES = {
    "slogan": "Stay Calm, Stay Safe, Stay Off Harbour Bridge",
    "shouting": "HARBOUR BRIDGE CLOSED COUNCIL ENGINEERS FOUND CRACKS",
    "notice": "Harbour Bridge closed 8 AM to 5 PM, please call the council about cracks",
    "tags": "#HarbourBridge #BridgeClosed #Council #Engineers #Cracks",
    "joke": "Council engineers found cracks so Harbour Bridge closed for a spa day lol",
    "sarcasm": "Great work by council engineers on the closed Harbour Bridge cracks 🙄",
    "rumour": "Apparently council engineers closed Harbour Bridge over cracks from a bomb",
    "opinion": "I hate that council engineers closed my Harbour Bridge over cracks",
    "bare name": "Council Harbour Bridge Engineers Cracks report",
    "demand": "The council should resign after engineers found cracks and closed Harbour Bridge",
    "petition": "Council closed Harbour Bridge and engineers found cracks - Sign the Petition https://example.com/p",
    "question": "Has the council closed Harbour Bridge because engineers found cracks?",
    "greeting": "Thanks to council engineers who found cracks and closed Harbour Bridge",
    "French opinion": "Je trouve honteux, council engineers closed Harbour Bridge cracks",
    "one post's names": "Engineers Okafor and Lindqvist found cracks and the council closed Harbour Bridge",
}


def event_of(engine, texts):
    """The one event of a week in which these are posted, each with a remark of its own after it."""
    talk, unsaid = Talk(days=7, per_day=60), list(texts)
    talk.news("news", 3 * 24 + 9, len(unsaid), lambda: f"{unsaid.pop()}. {talk.filler(4)}")
    [event] = found_in(engine, talk)
    return event


def assert_is_label(label, *wanted):
    assert 2 <= len(label.split()) <= 5
    assert not set(label) & set("#@!?")
    assert label != label.upper()
    assert [word for word in wanted if word not in label] == []


@pytest.mark.parametrize("kind", NO_HEADLINES)
def test_a_report_is_preferred_to_what_is_no_headline(engine, kind):
    copies = 1 if kind == "one post's names" else 20  # more than any one report has
    event = event_of(engine, [*REPORTS * 10, *[NO_HEADLINES[kind]] * copies])
    assert event["title"] in REPORTS
    assert_is_label(event["short_title"], "Harbour Bridge")


def test_many_like_announcements_are_not_titled_by_one_of_them(engine):
    names = [
        "".join(parts) for parts in product(["Ab", "Cor", "Dun", "Fen", "Gar", "Hol"], "aeiou", ["by", "ton"])
    ]
    event = event_of(
        engine, [f"Race call: {name} wins reelection to the House of Delegates" for name in names]
    )
    assert "wins reelection" in event["title"]
    assert [name for name in names if name in event["title"] + event["short_title"]] == []


def test_a_hashtag_becomes_the_words_of_a_label(engine):
    greetings = [
        "We honor all who served on #VeteransDay",
        "This #VeteransDay the nation thanks its veterans who served",
        "Happy Veterans Day to all who served",
        "On Veterans Day the town will honor veterans",
    ]
    event = event_of(engine, greetings * 15)
    assert_is_label(event["short_title"], "Veterans Day")
    assert "#" not in event["title"]


def test_a_sentence_that_one_person_wrote_does_not_speak_for_the_event(engine):
    talk = Talk(days=0)
    remarks = [f"Harbour Bridge {talk.filler(6)} closed {talk.filler(6)}" for _ in range(60)]
    event = event_of(
        engine, [*remarks, "Harbour Bridge builders guilty of deliberate mass poisoning", *REPORTS]
    )
    assert event["title"] in REPORTS


def test_comments_on_an_occasion_are_named_by_their_hashtag(engine):
    comments = [
        "Okafor has no plan for housing",
        "Lindqvist dodges the question on housing",
        "Okafor interrupts Lindqvist again",
        "Lindqvist and Okafor clash over housing",
    ]
    event = event_of(engine, [f"{comment} #MayoralDebate" for comment in comments] * 15)
    assert event["title"].startswith("Mayoral Debate: ")
    assert_is_label(event["short_title"], "Mayoral Debate")


def test_a_slogan_is_not_put_before_the_title(engine):
    event = event_of(engine, [f"{report} #SackOkafor" for report in REPORTS] * 15)
    assert event["title"] in REPORTS


def test_a_linked_post_that_shares_only_a_name_is_not_the_title(engine):
    talk = Talk(days=0)
    remarks = [f"Harbour Bridge {talk.filler(8)} closed" for _ in range(60)]
    event = event_of(
        engine, [*remarks, "Harbour Bridge poisons little children https://example.com/a", *REPORTS * 2]
    )
    assert event["title"] in REPORTS


def test_keywords_have_no_signature_and_no_word_twice(engine):
    talk = Talk(days=7, per_day=60)
    write = talk.saying("warehouse blaze, warehouses blazing, Swansea docks, firefighters arrive")
    talk.news("news", 3 * 24 + 9, 60, write)
    for number, post in enumerate(talk.posts[-60:]):
        post["author"] = f"reader{number}" if number % 2 else "gazette"
        post["text"] += "" if number % 2 else " Zorbtimes Newsletter"
    [event] = found_in(engine, talk)
    words = " ".join(event["keywords"][:3]).split()
    assert "zorbtimes" not in words
    assert len([word for word in words if word.startswith("wareh")]) == 1
