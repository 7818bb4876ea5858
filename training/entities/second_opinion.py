"""spaCy's names in unlabelled posts. They are often wrong, but they cover far more words than the corpus."""

import re
from collections import Counter, defaultdict

import spacy

from training.entities.examples import Post, stretches

Opinion = tuple[str, list[tuple[int, int, str]]]  # a text and its names

_KINDS = {
    "PERSON": "person",
    "ORG": "organization",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "location"),
    "NORP": "nationality",
    **dict.fromkeys(["EVENT", "WORK_OF_ART", "PRODUCT", "LAW"], "other"),
}
_PARTY = re.compile(r"(republican|democrat|dem|conservative|liberal)s|tories", re.IGNORECASE)


def opinions(model: spacy.Language, texts: list[str]) -> list[Opinion]:
    return [
        (document.text, [(name.start_char, name.end_char, name.label_) for name in document.ents])
        for document in model.pipe(texts, batch_size=128)
    ]


def by_consensus(found: list[Opinion]) -> list[Post]:
    """Each name takes the kind that it has most often. A surname also counts the uses of its full names."""
    posts = [stretches(text, list(_tidied(text, names))) for text, names in found]
    votes = defaultdict(Counter)
    for text, kind in (stretch for post in posts for stretch in post if stretch[1]):
        votes[text.lower()][kind] += 1
        if kind == "person" and text.count(" ") == 1:
            votes[text.lower().split()[-1]][kind] += 1

    def usual(text: str, kind: str) -> str:
        kinds = votes[text.lower()]
        # A city may well be a team, and a surname a place.
        return kind if kind == "location" else max(kinds, key=lambda other: (kinds[other], other == kind))

    return [[(text, kind and usual(text, kind)) for text, kind in post] for post in posts]


def _tidied(text: str, names: list[tuple[int, int, str]]):
    """As the corpus bounds them: without "the" and "'s", and never a handle or a link."""
    for start, end, label in names:
        if label in _KINDS and not re.search("@|http", text[max(start - 1, 0) : end]):
            core = re.fullmatch(r"(?:the )?(.+?)(?:['’]s)?", text[start:end], re.DOTALL)
            kind = "organization" if _PARTY.fullmatch(core[1]) else _KINDS[label]
            yield start + core.start(1), start + core.end(1), kind
