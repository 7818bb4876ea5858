"""How a sentence is cut from its post, and how a label is cut from a title."""

import random
import re

import pytest
from detection_support import rows_out, table

WEIGHTS = {
    "harbour": 9.0,
    "bridge": 9.0,
    "closed": 4.0,
    "coronavirus": 9.0,
    "cracks": 4.0,
    "found": 1.0,
    "гавани": 9.0,
    "пожар": 6.0,
}
STOP_WORDS = {"the", "a", "in", "of", "no", "after", "on", "at", "is", "to", "and", "в"}


def worded(engine, *events):
    """The title and the label of each event, which is given as the texts of its typical posts."""
    posts = [
        (
            event,
            place,
            1.0,
            list(dict.fromkeys(w for w in re.findall(r"\w+", text.lower()) if w not in STOP_WORDS)),
            text,
        )
        for event, texts in enumerate(events)
        for place, text in enumerate(texts)
    ]
    numbers = range(len(events))
    inputs = {
        "typical_texts": table("group_id, place, standing, words, text", *posts),
        "group_words": table(
            "group_id, word, weight, share", *((n, *row, 1.0) for n in numbers for row in WEIGHTS.items())
        ),
        "group_pairs": table(
            "group_id, word, next_word, share", *((n, "harbour", "bridge", 1.0) for n in numbers)
        ),
    }
    titles = dict(rows_out(engine, "headlines", "group_id, title", **inputs))
    labels = dict(rows_out(engine, "short_titles", "group_id, label", **inputs))
    return [(titles.get(n), labels.get(n)) for n in numbers]


def test_a_title_is_its_sentence_without_clutter(engine):
    titles = {
        "BREAKING: Harbour Bridge closed https://example.com/a #traffic #city": "Harbour Bridge closed",
        "NEW: Harbour Bridge closed #fixourroads": "Harbour Bridge closed",
        "🚨 **Harbour Bridge**\u00a0closed via @Gazette": "Harbour Bridge closed",
        "wow QT @Gazette Harbour Bridge closed": "Harbour Bridge closed",
        '"Harbour Bridge closed."': "Harbour Bridge closed",
        "Cracks found at #HarbourBridge #traffic #city": "Cracks found at Harbour Bridge",
        "Mayor .@AdaOkafor closed Harbour Bridge": "Mayor Ada Okafor closed Harbour Bridge",
        "Gov. Lee closed Harbour Bridge. Detours apply": "Gov. Lee closed Harbour Bridge",
        "Harbour Bridge closed by the Act. Detours apply": "Harbour Bridge closed by the Act",
        "«Cracks found»: Harbour Bridge closed": "«Cracks found»: Harbour Bridge closed",
        "U.S. engineers closed Harbour Bridge": "U.S. engineers closed Harbour Bridge",
    }
    found = worded(engine, *([text] for text in titles))
    assert [title for title, _ in found] == list(titles.values())


def test_a_remark_is_in_quotation_marks(engine):
    remarks = ["I saw Harbour Bridge closed", "Harbour Bridge should be closed", "Is Harbour Bridge closed?"]
    assert [title for title, _ in worded(engine, *([text] for text in remarks))] == [
        f"“{text}”" for text in remarks
    ]


def test_a_label_leaves_out_the_words_of_the_search(engine):
    title = "Coronavirus: Harbour Bridge closed"
    assert worded(engine, [title]) == [(title, "Harbour Bridge closed")]


def test_a_label_is_cut_cleanly_from_the_title(engine):
    labels = {
        "Harbour Bridge closed after a week of rain": "Harbour Bridge closed",
        "Cracks grow in the deck of First Harbour Bridge": "Cracks, First Harbour Bridge",
        "Engineers say there are no cracks in Harbour Bridge": "No cracks in Harbour Bridge",
        "Ridiculous Harbour Bridge is the talk of the town": "Harbour Bridge",
        "Cracks grow in the deck of the former Harbour Bridge": "Cracks, former Harbour Bridge",
        "Вчера ночью случился пожар в гавани": "Пожар в гавани",
    }
    assert [label for _, label in worded(engine, *([text] for text in labels))] == list(labels.values())


@pytest.mark.parametrize("seed", range(2))
def test_any_text_gives_a_short_title_and_a_label_of_two_to_five_words(engine, seed):
    pieces = [
        *WEIGHTS,
        *STOP_WORDS,
        "Harbour",
        "BRIDGE",
        "#HarbourBridge",
        "@ada",
        "7.5%",
        "…",
        "!",
        ",",
        '"',
        "(",
        "\n",
        "🙄",
    ]
    pieces.sort()
    draw = random.Random(seed)
    events = [
        ["harbour " + " ".join(draw.choices(pieces, k=draw.randint(1, 50))) for _ in range(3)]
        for _ in range(60)
    ]
    found = worded(engine, *events)
    titles, labels = ([text for text in column if text] for column in zip(*found, strict=True))
    assert len(labels) > 40
    assert [title for title in titles if len(title) > 141 or "\n" in title or "#" in title] == []
    assert [label for label in labels if not 2 <= len(label.split()) <= 5 or set(label) & set('#@!"(')] == []
