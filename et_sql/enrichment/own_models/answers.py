"""Checks what a model says of a text, and puts it in our terms."""

import re
from collections.abc import Iterable
from typing import Any

from et_sql.enrichment.results import Kind, Label

_SCORES: dict[Label, float] = {"negative": -1, "neutral": 0, "positive": 1}
_LABELS: dict[Label, str] = {
    "negative": r"(very )?neg(ative)?|[12] stars?",
    "neutral": r"neu(tral)?|3 stars",
    "positive": r"(very )?pos(itive)?|[45] stars",
}
_KINDS: dict[Kind, str] = {
    "person": r"per(son)?",
    "organization": r"org(ani[sz]ation)?|corporation|group",
    "location": r"loc(ation)?|gpe",
}


def label_of(given: str) -> Label | None:
    return next((label for label, names in _LABELS.items() if re.fullmatch(names, given.lower())), None)


def kind_of(given: str) -> Kind | None:
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, given.lower())), None)


def mood(text: str, answer: Any) -> dict[str, Any]:
    """From None, a label, or a label and a score."""
    if answer is None:
        return {"label": None, "score": None}
    given, score = (answer, None) if isinstance(answer, str) else answer
    if not (label := label_of(str(given))):
        raise ValueError("a label must be positive, neutral or negative")
    score = _SCORES[label] if score is None else float(score)
    if not -1 <= score <= 1 or score * _SCORES[label] < 0:
        raise ValueError("a score must be from -1, most negative, to 1, most positive, and fit its label")
    return {"label": label, "score": round(score, 3)}


def spans(text: str, answer: Iterable[Any] | None) -> list[dict[str, Any]]:
    """From (start, end, kind) for each name. Other kinds than ours are left out."""
    found = []
    for start, end, given in answer or ():
        if not 0 <= start < end <= len(text):
            raise ValueError(f"a name must lie within its text of {len(text)} characters")
        name = text[start:end]  # many tokenizers count the space before a word as part of it
        if (kind := kind_of(str(given))) and name.strip():
            first = int(start) + len(name) - len(name.lstrip())
            found.append({"start_char": first, "end_char": first + len(name.strip()), "kind": kind})
    return found
