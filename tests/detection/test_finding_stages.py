"""The stages that find events: a few rows in, and the rows out as docs/method.md gives them."""

from collections import Counter
from datetime import timedelta
from math import exp, log, sqrt

import pytest
from detection_support import rows_out, table
from support import START

from et_sql.detection.tuning import TUNING

SPANS = "group_id, posts, words, early, middle, late"
TERMS = "group_id, term_id, uses, lifts, saliences"


def near(*rows):
    """The steps round to 1/4096, so that their sums are exact."""
    return [pytest.approx(row, abs=2e-3) for row in rows]


def posts_at(minutes):
    return table("created_at, text", *((START + timedelta(minutes=minute), "x") for minute in minutes))


def test_blocks_are_the_longest_of_which_there_are_enough(engine):
    posts = posts_at(range(0, 60 * TUNING.blocks.wanted, 60 // TUNING.blocks.full_posts // 2))
    assert rows_out(engine, "calendar", "block_seconds", posts=posts) == [(3600,)]


def test_a_short_file_has_a_quick_pace_and_a_quiet_day_counts_as_part_of_one(engine):
    posts = posts_at(range(18 * 60, 26 * 60))  # six hours of one day, and two of the next
    [(days, pace)] = rows_out(engine, "file_shape", "file_days, pace", {"all_posts": 480}, posts=posts)
    assert days == pytest.approx(8**2 / (6**2 + 2**2))
    assert pace == pytest.approx(
        8 * (1 - 2 * TUNING.blocks.stray_share) / TUNING.blocks.full_pace_hours, rel=0.01
    )


@pytest.mark.parametrize(("german", "is_stop_word"), [(0.001, False), (0.5, True)])
def test_a_word_is_a_stop_word_if_most_of_its_uses_are(engine, german, is_stop_word):
    shares = table("language, share", ("en", 1 - german), ("de", german))
    stop = dict(rows_out(engine, "language_words", "word, is_stop_word", language_shares=shares))
    assert (stop["the"], stop["die"], stop["bridge"]) == (True, is_stop_word, False)


def test_a_keyword_is_trivial_unless_it_rises_in_some_block(engine):
    uses = {0: {"good morning": 20, "harbour fire": 1}, 1: {"good morning": 22, "harbour fire": 18}}
    said = [(block, text) for block in uses for text, count in uses[block].items() for _ in range(count)]
    rows = table(
        "post, block, words, size", *((n, block, text.split(), 2) for n, (block, text) in enumerate(said))
    )
    words = f"(select *, list_transform(words, lambda word: hash(word)) as word_keys from {rows})"
    columns = "keyword, block, frequency, increase, is_trivial"
    assert rows_out(engine, "increase_lists", columns, {"used_gamma": 0.1}, post_words=words) == [
        ("good morning", 0, 20, 20, True),
        ("good morning", 1, 22, 2, True),
        ("harbour fire", 1, 18, 17, False),
    ]


def test_copies_and_reposts_of_one_day_count_for_less(engine):
    pasted, reposted = [(0, False, 1)] * 10, [(0, True, 1)] * 20
    alone = [(0, False, 2), (1, False, 1)]
    rows = [(post, *row) for post, row in enumerate(pasted + reposted + alone)]
    words = table("post, day, is_repost, wording", *rows)
    weights = [weight for _, weight in rows_out(engine, "repeat_weights", "post, weight", post_words=words)]
    wanted = [(1 + log(10)) / 10] * 10 + [20**TUNING.bursts.repost_power / 20] * 20
    assert [weights] == near(wanted)


@pytest.mark.parametrize(("vaccine", "booster", "terms"), [(60, 40, ["booster", "vaccine"]), (40, 20, [])])
def test_terms_are_a_search_if_nearly_every_post_has_one(engine, vaccine, booster, terms):
    words = ["vaccine"] * vaccine + ["booster"] * booster + [str(n) for n in range(100 - vaccine - booster)]
    sample = table(
        "id, word", *enumerate(words), *((id, word) for id in range(100) for word in ("the", str(1000 + id)))
    )
    found = rows_out(engine, "search_terms", "term", {"dropped_words": ["the"]}, sample_words=sample)
    assert found == [(term[: TUNING.words.term_letters],) for term in terms]


@pytest.mark.parametrize("file_days", [1, 4, 7, 100])
def test_what_is_usual_passes_from_the_language_to_the_file(engine, file_days):
    """The day has 1,000 words, and the others 9,999. One term is rare in the language, and one in those."""
    bursts, totals = TUNING.bursts, {"brexit": 440, "rain": 42}
    found = rows_out(
        engine,
        "lifted_days",
        "term_key, expected, lift",
        {"file_days": file_days},
        term_days=table("term_key, day, weight", ("brexit", 0, 40.0), ("rain", 0, 40.0)),
        days=table("day, era, words, era_posts, era_words", (0, 0, 1000, 1000, 10_999)),
        terms=table("term_key, language_rate", ("brexit", 0.001), ("rain", 0.04)),
        term_totals=table("term_key, era, total, calm_total", ("brexit", 0, 440, 440), ("rain", 0, 42, 42)),
        weekly_habits=table("term_key, era, weekday, habit_rate", ("quiz", 0, 0, 0.0)),
    )
    trust = 1 / (1 + ((file_days - 1) / bursts.language_days) ** bursts.trust_power)
    wanted = []
    for term, language_rate in (("brexit", 0.001), ("rain", 0.04)):
        calm_today = min(40, bursts.calm_rise * totals[term] / 10_999 * 1000 + 1)
        file_rate = (totals[term] - calm_today + 0.5) / 10_000
        expected = 1000 * (trust * language_rate + (1 - trust) * file_rate)
        wanted.append((term, expected, 1 - (expected + sqrt(expected)) / 40))
    assert found == near(*(row for row in wanted if row[2] > bursts.least_lift))
    if file_days in (1, 100):
        assert [term for term, *_ in found] == ["brexit" if file_days == 1 else "rain"]


def test_a_common_term_flares_in_some_spells_unless_it_does_so_every_day(engine):
    """Each spell has 1,000 words, and 10 of them are usually each term."""
    spells = [(day, spell) for day in range(30) for spell in range(8)]
    raised = {("lockdown", 9, 5): 25.0, ("lockdown", 9, 6): 60.0, ("lockdown", 9, 7): 30.0}
    raised |= {("morning", day, 2): 60.0 for day in range(30)}
    terms = ("lockdown", "morning")
    found = rows_out(
        engine,
        "flares",
        "term_key, day, first_spell, last_spell, weight",
        {"file_days": 30},
        term_spells=table(
            "term_key, day, spell, weight",
            *((term, *spell, raised.get((term, *spell), 10.0)) for term in terms for spell in spells),
        ),
        spell_sizes=table("day, spell, words", *((*spell, 1000.0) for spell in spells)),
        expected_uses=table(
            "term_key, day, words, expected, total, is_habit",
            *((term, day, 8000.0, 80.0, 2400.0, False) for term in terms for day in range(30)),
        ),
        lifted_days=table("term_key, day", ("quake", 9)),
    )
    assert found == [("lockdown", 9, 6, 7, 90)]


def test_each_post_follows_its_strongest_seed(engine):
    """Bursts 1 and 2 are salient, 3 and 4 less so, and 5 and 6 are too common to surprise as a pair."""
    uses = {(1, 2): range(6), (3, 4): range(4, 12), (5, 6): range(12, 20)}
    totals = {1: 6, 2: 6, 3: 8, 4: 8, 5: 90, 6: 90}
    found = rows_out(
        engine,
        "seeded_posts",
        "post, group_id",
        burst_uses=table(
            "post, burst", *((post, burst) for pair in uses for burst in pair for post in uses[pair])
        ),
        term_bursts=table(
            "burst, term_id, day, weight, salience",
            *((burst, burst, 0, total, 20 - 3 * burst) for burst, total in totals.items()),
        ),
        term_sizes=table("term_id, post_share", *((term, total / 1000) for term, total in totals.items())),
        weighted_posts=table("post, hour, weight, size", *((post, 1, 1, 5) for post in range(20))),
        days=table("day, posts", (0, 1000)),
    )
    assert found == [(post, 1 if post < 6 else 2) for post in range(12)]


def merged(engine, step, round_tables, terms, hours):
    """Groups of 100 posts, each of which has all of its group's terms, with a spread of 10 hours."""
    rows = [(group, term, 100.0, 100.0, 1000.0) for group in terms for term in terms[group]]
    tables = (
        table(TERMS, *rows),
        table(
            SPANS,
            *((group, 100.0, 800.0, hour - 10.0, float(hour), hour + 10.0) for group, hour in hours.items()),
        ),
    )
    return dict(
        rows_out(
            engine,
            step,
            "group_id, merged_id",
            term_sizes=table(
                "term_id, post_share, burst_posts",
                *((term, 0.01, 100.0 * groups) for term, groups in Counter(row[1] for row in rows).items()),
            ),
            days=table("day, posts", *((day, 1000.0) for day in range(-1, 100))),
            search_terms="(select '' as term where false)",
            **dict(zip(round_tables, tables, strict=True)),
        )
    )


def test_groups_merge_if_both_their_terms_and_their_times_are_alike(engine):
    terms = {1: range(10), 2: range(1, 11), 3: range(9, 19), 4: range(10)}
    hours = {1: 0, 2: 2, 3: 0, 4: 100}
    level = TUNING.merge.event
    assert (
        0.2 < level.cut < 0.9 * exp(-(2**2) / (8 * level.least_spread_hours**2))
    )  # the cosines are 0.9 for 2, and 0.1 or 0.2 for 3
    found = merged(engine, "group_merges_1", ("group_terms_1", "group_spans_1"), terms, hours)
    assert found == {1: 1, 2: 1, 3: 3, 4: 4}


def test_stories_ask_for_less_than_events_in_terms_and_in_time(engine):
    terms = {1: range(10), 2: range(7, 17), 3: range(20, 30), 4: range(10)}
    hours = {1: 0, 2: 60, 3: 0, 4: 24 * 90}
    found = merged(engine, "story_merges_1", ("story_terms_1", "story_spans_1"), terms, hours)
    assert found == {1: 1, 2: 1, 3: 3, 4: 4}


def test_a_post_goes_to_the_group_that_explains_its_words_and_its_time(engine):
    """Burst 1 speaks for group 1, which is at hour 10, and burst 2 for group 2, at hour 14."""
    refill, middles, evidence = TUNING.refill, {1: 10.0, 2: 14.0}, {1: 5.0, 2: 4.0}
    posts = {
        1: ([1], 10.0),
        2: ([1], 12.0),
        3: ([1, 2], 10.0),
        4: ([1, 2], 14.0),
        5: ([1], 3000.0),
        6: ([3], 10.0),
    }

    def fit(post, group):
        distance = 1 + (posts[post][1] - middles[group]) ** 2 / 2  # in spreads of an hour
        group_rate = 50 / 2 * refill.peak_height / distance
        words = evidence[group] + min(4, refill.telling_words) * log(1 - refill.topic_share)
        return refill.benefit_of_doubt + words + log(group_rate / (group_rate + 480 / 24))

    found = rows_out(
        engine,
        "refilled_posts_1",
        "post, group_id, fit",
        {"min_frequency": 1},
        burst_uses=table("post, burst", *((post, burst) for post in posts for burst in posts[post][0])),
        term_evidence_1=table("burst, group_id, evidence", *((n, n, evidence[n]) for n in evidence)),
        merged_spans_1=table(SPANS, *((n, 50.0, 400.0, at - 1, at, at + 1) for n, at in middles.items())),
        weighted_posts=table(
            "post, day, hour, weight, size", *((post, 0, posts[post][1], 1.0, 4) for post in posts)
        ),
        days=table("day, posts", (0, 480.0)),
    )
    assert found == near(
        *((post, group, fit(post, group)) for post, group in {1: 1, 2: 1, 3: 1, 4: 2}.items())
    )


def test_a_group_is_an_event_if_it_surprises_and_is_sharp_or_large(engine):
    """The file has 100 posts in each of 1,000 hours. A group has one burst, which only its posts use."""
    large = 2 * TUNING.events.least_steady_share * 100_000
    groups = {  # posts, the uses that were expected, and the hours in which 68% of them came
        "sharp": (30.0, 1.0, 2),
        "usual": (30.0, 25.0, 2),
        "chance": (4.0, 1.0, 2),
        "few, in a moment": (7.0, 1.0, 0),
        "few, all day": (7.0, 1.0, 14),
        "small and steady": (30.0, 1.0, 680),
        "large and steady": (large, 1.0, 680),
    }
    found = rows_out(
        engine,
        "significant_groups",
        "group_id, usual_share",
        {"all_posts": 100_000},
        settled_bursts=table(
            "group_id, burst, uses", *((name, name, row[0]) for name, row in groups.items())
        ),
        term_bursts=table(
            "burst, day, weight, expected, doubted, salience, era_words",
            *((name, 4, posts, usual, usual, 10.0, 42_000) for name, (posts, usual, _) in groups.items()),
        ),
        days=table("day, words, era_words", (4, 1000.0, 42_000.0)),
        day_checksums=table("day, post_count", *((day, 2400) for day in range(42))),
        settled_spans=table(
            SPANS,
            *((name, posts, 0, 100, 100 + span / 2, 100 + span) for name, (posts, _, span) in groups.items()),
        ),
        running_minutes=table(
            "minute, posts, posts_so_far", *((60 * n, 100, 100 * (n + 1)) for n in range(1000))
        ),
    )
    assert found == near(("few, in a moment", 1 / 7), ("large and steady", 1 / large), ("sharp", 1 / 30))
