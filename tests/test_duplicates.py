import json
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import START, add_posts, call_cli

from benchmarks import all_pairs
from et_sql import Engine, EtSqlError, Settings
from et_sql.core import memory
from et_sql.core.pipeline import Pipeline
from et_sql.duplicates.measures import MEASURES
from et_sql.duplicates.search import find_duplicates

NEWS = "Strong earthquake shakes the coast of Chile, 12 dead as rescue teams search collapsed buildings"
FERRY = "白水镇的渡轮因为大雾今天上午全部停航。要了解最新消息，请关注港务局的通知，不要前往码头等候。"
REOPENING = "Officials confirm the old harbour bridge will reopen to traffic on Monday"
COPIES = [
    NEWS,
    NEWS.upper(),
    f"RT @wire: {NEWS}",
    f"RT @reader: RT @wire {NEWS}",
    f"“@wire: {NEWS}”",
    f"@friend @other {NEWS}",
    f"BREAKING: {NEWS}",
    f"{NEWS} via @wire",
    f"{NEWS} (via @wire) https://t.co/abc123",
    f"{NEWS} 😢 #earthquake #prayers",
    f"{NEWS} - Daily Planet",
    NEWS.replace(" the ", " "),
    NEWS.replace("earthquake", "earthqauke"),
    NEWS.replace("buildings", "bildings"),
    f"{NEWS} #Chile",
    f"RT @wire: {NEWS} htt…",
    *(f"RT @wire: {NEWS[:end]}{mark}" for end in (58, 61, 70, 80) for mark in ("…", "... http://t.co/x")),
    *(NEWS[:end] for end in (59, 68, 72, 75, 80, 91)),
    f"{NEWS} bbc.in/great1",
    f"RT @wire.bsky.social: {NEWS}",
    f"@friend@host.social {NEWS}",
]
DIFFERENT = [
    (NEWS, NEWS.replace("12", "210")),
    (NEWS, NEWS.replace("12", "twelve")),
    (NEWS, NEWS.replace("Chile", "China")),
    (NEWS, f"{NEWS}. 40 missing"),
    (NEWS, f"{NEWS}. Not true!"),
    (NEWS, f"{NEWS} #hoax"),
    (NEWS, f"{NEWS} #Peru"),
    (NEWS, f"NEW YORK: {NEWS}"),
    (NEWS, f"{NEWS} (Boston's south)"),
    (NEWS, f"Texas: {NEWS[:70]}…"),
    ("Army officers seize power in Niger...", "Army officers seize power in Nigeria overnight"),
    (
        "police close roads after fire in kensington today",
        "police close roads after fire in kennington today",
    ),
    ("Police close roads after fire in Selmwick today", "Police close roads after fire in Selwick today"),
    (
        "Council warns residents about flood risk next week",
        "Council warns residents about food risk next week",
    ),
    ("Sube a sesenta la cifra de muertos", "Sube a setenta la cifra de muertos"),
    ("東京都内で大きな地震が発生しました", "東京都内で大きな地震が発生しました。死者12人"),
    (f"{NEWS} #Smallville", f"{NEWS} #Bigville"),
    ("Magnitude 6.1 quake felt across the region", "Magnitude 61 quake felt across the region"),
    ("Temperatures will reach -5 degrees tonight", "Temperatures will reach 5 degrees tonight"),
    ("Train fares rise by $5 from next month", "Train fares rise by £5 from next month"),
    ("Ferry disaster death toll rises to 12...", "Ferry disaster death toll rises to 120"),
    ("The harbour bridge is closed to traffic", "The harbour bridge is not closed to traffic"),
    ("The harbour bridge is closed to traffic", "The harbour bridge isn’t closed to traffic"),
    ("El puente del puerto está cerrado", "El puente del puerto no está cerrado"),
    ("Most portowy jest dzisiaj zamknięty", "Most portowy nie jest dzisiaj zamknięty"),
    ("Oil prices go up after the summit", "Oil prices go down after the summit"),
    ("volcano erupts overnight in iceland", "volcano erupts overnight in ireland"),
    ("Heavy fighting reported in Sudan today", "Heavy fighting reported in South Sudan today"),
    ("Army seizes power in Niger", "Army seizes power in Nigeria"),
    ("Large explosion reported in Boston...", "Large explosion reported in Austin..."),
    ("Storm closes schools in Portland, OR", "Storm closes schools in Portland, ME"),
    ("Flights from London to Paris grounded", "Flights from Paris to London grounded"),
    ("Tornado warning issued tonight", "Tornado warning issued tonight for Smallville"),
    ("Lockdown starts tonight 🇮🇹", "Lockdown starts tonight 🇪🇸"),
    (
        "@mayor has resigned after weeks of protests over the budget",
        "@sheriff has resigned after weeks of protests over the budget",
    ),
    *(
        (f"{REOPENING}{rest}", REOPENING)
        for rest in (" only for buses", " for Smallville", " except in Boston", " or not", " at 9", "'s eve")
    ),
    (REOPENING + " evening", REOPENING + "."),
    *(
        (
            f"Police say the man held after harbour fire is {whole}",
            f"Police say the man held after harbour fire is {cut}",
        )
        for whole, cut in [("Peter Anderson", "Peter Anders"), ("aged 62", "aged 6"), ("sixteen", "six")]
    ),
    *(
        (FERRY, FERRY.replace(old, new))
        for old, new in [("全部", "未全部"), ("大雾", "大风"), ("今天", "今明天")]
    ),
    (FERRY, FERRY + "——已恢复"),
    (FERRY, "上海：" + FERRY),
    (FERRY[:-1] + "三小时以上", FERRY[:-1]),
    ("林街恢复供电", "林街恢复供水电"),
    ("I love you", "I love it"),
    ("https://t.co/a", "https://t.co/b"),
    ("@friend https://t.co/a", "@friend https://t.co/b"),
    ("😢", "😢"),
    ("it is what it is", "it is what it is"),
    ("", None),
]


def folded(engine, settings=None):
    return {post: kept for post, kept, _ in engine.dedupe(settings).fetchall()}


@pytest.mark.parametrize("measure", MEASURES)
def test_copies_fold_into_the_original(engine, measure):
    add_posts(engine, [f"{NEWS} http://t.co/first", *COPIES])
    assert folded(engine, Settings(measure=measure)) == {str(n + 2): "1" for n in range(len(COPIES))}
    assert engine.runner.value("select count(*) from et.posts") == len(COPIES) + 1


@pytest.fixture(scope="module")
def different():
    with Engine() as engine:
        add_posts(
            engine, [{"text": text, "author": str(n)} for n, pair in enumerate(DIFFERENT) for text in pair]
        )
        yield engine


@pytest.mark.parametrize("pair", range(len(DIFFERENT)))
def test_different_news_is_not_folded_at_any_threshold(different, pair):
    with Pipeline(different.store, inputs={"posts": f"(from et.posts where author = '{pair}')"}) as pipeline:
        find_duplicates(pipeline, Settings(duplicate_threshold=0.01))
        assert pipeline.rows("duplicates") == [], DIFFERENT[pair]


def test_a_whole_original_is_kept_before_an_earlier_cut_or_repost(engine):
    add_posts(engine, [f"{NEWS[:70]}…", f"RT @wire: {NEWS}", {"text": NEWS, "is_repost": True}, NEWS])
    assert folded(engine) == {"1": "4", "2": "4", "3": "4"}


def test_a_cut_copy_in_a_script_without_spaces(engine):
    text = "東京都内で大きな地震が発生し、多くの電車が止まっています"
    add_posts(engine, [text, f"RT @wire: {text[:20]}…"])
    assert folded(engine) == {"2": "1"}


def test_copies_in_ideographs(engine):
    added = [FERRY[:place] + "想" + FERRY[place:] for place in (0, 3, 8, 12, 20, 40)]
    others = [added[4] + "——白水日报", FERRY.replace("全部", "全 部*"), FERRY[:30]]
    add_posts(engine, [FERRY, *added, *others])
    assert folded(engine) == {str(n): "1" for n in range(2, 11)}


def test_a_cut_inside_a_word_folds_into_a_later_whole(engine):
    add_posts(engine, [NEWS[:80], NEWS])
    assert folded(engine) == {"1": "2"}


def test_the_options_are_those_of_the_command(engine):
    add_posts(engine, [NEWS, f"{NEWS} #prayers"])
    assert len(engine.dedupe(measure="levenshtein", threshold=0.9)) == 1
    assert len(engine.dedupe(measure="levenshtein", threshold=0.95)) == 0
    for wrong, message in [
        ({"settings": Settings(threshold=0.99)}, r"dedupe\(threshold="),
        ({"settings": Settings(block="1h")}, "block .* does not apply"),
        ({"threshold": 0}, "above 0"),
        ({"measure": "cosine"}, "Unknown measure"),
    ]:
        with pytest.raises(EtSqlError, match=message):
            engine.dedupe(**wrong)


def test_a_cut_copy_does_not_join_two_different_endings(engine):
    start = "Rescue teams search collapsed buildings after the earthquake"
    add_posts(engine, [f"{start}…", f"{start}: 12 dead", f"{start}: 210 dead"])
    assert folded(engine) == {"1": "2"}


@pytest.mark.parametrize("measure", MEASURES)
def test_similarity_is_the_measure_of_the_cleaned_texts(engine, measure):
    add_posts(engine, ["The river floods the old town", "RT @a: River floods old town! #weather t.co/x"])
    expected = MEASURES[measure]("river floods old town weather", "river floods old town")
    assert engine.dedupe(Settings(measure=measure)).fetchall() == [("2", "1", expected)]


def test_threshold_decides_and_is_stored(engine):
    add_posts(engine, [NEWS, f"{NEWS} #prayers", f"RT @wire: {NEWS}"])
    assert folded(engine) == {"2": "1", "3": "1"}
    assert folded(engine, Settings(duplicate_threshold=1)) == {"3": "1"}
    add_posts(engine, [{"id": "4", "text": f"{NEWS} #sad", "created_at": START + timedelta(days=1)}])
    assert engine.dedupe_new().fetchall() == [("3", "1", 1)]
    assert engine.store.settings("dedupe")["duplicate_threshold"] == 1


STORIES = [
    NEWS,
    NEWS.replace("12", "13"),
    NEWS.replace("earthquake", "earthquak"),
    NEWS.replace("collapsed", "colapsed"),
    "Swollen river floods old town",
    "Swollen river floods old town centre, shops closed",
    "Swolen river floods old town centre, shops closed",
    "so it is",
    FERRY,
    FERRY.replace("了解", "想了解"),
]
texts = st.builds(
    lambda before, story, after, cut, mark: (text := before + story + after)[:cut] + mark * (cut < len(text)),
    st.sampled_from(["", "", "RT @wire: ", "Wow! ", "Look: ", "Peru: "]),
    st.sampled_from(STORIES),
    st.sampled_from(["", "", " #sad", " #sad #news", " #chile", " #peru", ". 9 hurt", " - Daily Planet"]),
    st.just(999) | st.integers(25, 100),
    st.sampled_from(["…", ""]),
)


@settings(max_examples=5, phases=[Phase.generate])
@given(st.lists(texts, min_size=10, max_size=40), st.randoms(use_true_random=False))
def test_posts_added_in_any_order_fold_as_all_pairs_would_and_without_chains(texts, random):
    posts = [{"id": str(n), "text": text, "created_at": START} for n, text in enumerate(texts)]
    random.shuffle(posts)
    with Engine() as engine:
        for part in (posts[:-3], posts[-3:]):
            add_posts(engine, part)
            found = engine.dedupe_new().fetchall()
        expected = all_pairs.duplicates(engine, Settings())
    assert [(post, kept) for post, kept, _ in found] == sorted(expected.items(), key=lambda pair: pair[::-1])
    assert not expected.keys() & set(expected.values())


def test_an_update_lets_go_of_posts_that_have_gone(engine):
    add_posts(engine, [NEWS] * 3)
    engine.dedupe()
    engine.runner.rows("delete from et.posts where id = '1'")
    assert engine.dedupe_new().fetchall() == [("3", "2", 1)]


@settings(max_examples=4, phases=[Phase.generate])
@given(st.lists(texts, min_size=20, max_size=40), st.randoms(use_true_random=False))
def test_after_deletions_and_edits_only_the_posts_near_them_are_compared_again(texts, random):
    with Engine() as engine:
        add_posts(engine, [*texts, *texts[:5], "A post about something quite different"])
        engine.dedupe()
        engine.update()
        edited, *gone = random.sample([str(number + 1) for number in range(len(texts))], 6)
        engine.runner.rows("delete from et.posts where list_contains($gone, id)", {"gone": gone})
        engine.runner.rows("update et.posts set text = $text where id = $id", {"text": NEWS, "id": edited})
        with patch("et_sql.duplicates.stored._compare_all", side_effect=AssertionError):
            engine.update()
        found = dict(engine.runner.rows("select post_id, kept_id from et.duplicates"))
        assert found == all_pairs.duplicates(engine, Settings())


def test_very_long_texts_fold_only_if_equal(engine):
    long = "flood warning " * 1000
    add_posts(engine, [long, f"{long} #sad", f"RT @wire: {long}"])
    assert folded(engine) == {"3": "1"}


def test_the_command_on_a_file_with_no_times(tmp_path):
    file = tmp_path / "posts.csv"
    file.write_text(f'id,text\n1,"[/b] {NEWS}"\n2,"RT @wire: [/b] {NEWS}"\n3,Something else\n')
    shown = call_cli("dedupe", file)
    assert re.search(r"1 +1 +\[/b\] Strong earthquake", shown.stdout)
    assert "Repeats: 1 of 3 posts" in shown.stderr
    listed = call_cli("dedupe", file, "--measure", "levenshtein", "--format", "json")
    assert json.loads(listed.stdout) == [{"post_id": "2", "kept_id": "1", "similarity": 1}]


@pytest.mark.parametrize("ending", ["", "…"])
def test_a_flood_from_one_template_gives_few_candidates(engine, ending):
    add_posts(engine, [f"Claim your free prize today, winner {n} #lucky{ending}" for n in range(2000)])
    with Pipeline(engine.store) as pipeline:
        find_duplicates(pipeline, Settings())
        assert pipeline.rows("duplicates") == pipeline.rows("candidate_copies") == []


def test_some_posts_of_a_read_only_database(tmp_path):
    with Engine(tmp_path / "posts.duckdb") as engine:
        add_posts(engine, [NEWS] * 3)
    some = {"posts": "(from et.posts where id > '1')"}
    with Engine(tmp_path / "posts.duckdb", read_only=True) as engine:
        with Pipeline(engine.store, inputs=some) as pipeline:
            find_duplicates(pipeline, Settings())
            assert pipeline.rows("duplicates") == [("3", "2", 1)]
        assert engine.runner.rows("from duckdb_tables() where temporary") == []


@pytest.mark.parametrize(("given", "during"), [(None, "95.3 MiB"), ("200MiB", "200.0 MiB")])
def test_memory_is_limited_for_the_job_unless_the_user_has_a_limit(monkeypatch, given, during):
    monkeypatch.setattr(memory, "LEAST_BYTES", 100_000_000)
    monkeypatch.setattr(memory, "BYTES_A_THREAD", 0)
    limit = "select current_setting('memory_limit')"
    with Engine(memory_limit=given) as engine:
        with memory.modest_memory(engine.store, 1000):
            assert engine.runner.value(limit) == during
        assert (engine.runner.value(limit) == during) == bool(given)


def test_no_posts_is_an_error(engine):
    with pytest.raises(EtSqlError, match="no posts"):
        engine.dedupe()


def test_a_run_that_was_rolled_back_can_be_repeated(engine):
    add_posts(engine, [NEWS, f"{NEWS} #prayers"])
    for _ in range(2):
        engine.connection.begin()
        assert folded(engine) == {"2": "1"}
        engine.connection.rollback()
    assert engine.runner.rows("from et.duplicates") == []
