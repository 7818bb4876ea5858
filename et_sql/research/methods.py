"""Says in one paragraph how the stored results were made."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from et_sql.core.store import Store
from et_sql.settings import Settings

_METHODS = {
    "default": (
        "Its default method finds terms that burst on a day, against both their usual rates in the language "
        "and the collection's other days. Pairs of such terms seed groups of posts, which are merged by "
        "average linkage and refilled by likelihood, so that a post is in one group at most. Groups that "
        "pass a test of significance are events, and a second merge joins related events into stories. "
        "An event's start is a change point in the rate of its posts."
    ),
    "paper": (
        "We used its implementation of the method of Parikh and Karlapalem (2013), which finds bigrams whose "
        "frequency rises sharply from one block of time to the next, and clusters them by their co-occurring "
        "bigrams and their appearance patterns."
    ),
}
_OF_DEDUPE = ("measure", "duplicate_threshold")
_OF_PAPER = ("co_occurring", "alpha", "beta", "threshold")
_EDITS = {"title": "renamed", "hide": "removed", "merge": "merged into others"}


def paragraph(store: Store) -> str:
    """It covers the jobs that have run, and is empty if none has."""
    tally = store.read("methods_tally")
    counts = dict(zip(tally.columns, tally.fetchall()[0], strict=True))
    detect, dedupe = store.settings("detect"), store.settings("dedupe")
    version = store.version_of("detect") if detect else None
    sentences = [
        *(_detection(detect, counts, version) if detect else ()),
        *_edits(counts["edits"] or {}),
        *(_duplicates(dedupe, counts) if dedupe else ()),
        *(_enrichment(counts) if counts["enriched"] else ()),
    ]
    return " ".join(sentences)


def _detection(used: dict[str, Any], counts: dict[str, Any], version: str | None) -> Iterator[str]:
    authors = f" by {_count(counts['authors'], 'author')}" if counts["authors"] else ""
    reposts = f" ({_count(counts['reposts'], 'repost')} among them)" if counts["reposts"] else ""
    span = f", published {_span(counts)}," if counts["first_at"] else ""
    yield f"We analysed {_count(counts['posts'], 'post')}{authors}{reposts}{span} with et-sql {version}."
    if (unseen := counts["posts"] - counts["analysed"]) > 0:
        yield f"The search for events left out {unseen:,} of them, which had no time or were added later."
    if (version, used["method"]) != ("0.1.0", "default"):  # that release had another default method
        yield _METHODS[used["method"]]
    yield f"The settings were: {_settings(used)}."
    share = counts["in_events"] / max(counts["analysed"], 1)
    found = f"{_count(counts['events'], 'event')} in {_count(counts['stories'], 'story', 'stories')}"
    result = "After our corrections, the result" if counts["edits"] else "The result"
    yield f"{result} was {found}, which held {_count(counts['in_events'], 'post')} ({share:.1%})."


def _span(counts: dict[str, Any]) -> str:
    first, last = (f"{time.day} {time:%B %Y, %H:%M}" for time in (counts["first_at"], counts["last_at"]))
    return f"from {first} to {last} UTC"


def _settings(used: dict[str, Any]) -> str:
    """Under the names of the options, so that a reader can run the same again."""
    unused = ("method", *_OF_DEDUPE, *(_OF_PAPER if used["method"] != "paper" else ()))
    said = []
    for name in (field.name for field in fields(Settings) if field.name not in unused):
        value = used.get(name)
        if value is None or value is False or value == []:
            continue
        words = "" if value is True else " and ".join(value) if isinstance(value, list) else value
        words = f"{words:.6g}" if isinstance(words, float) else words
        chosen = " (chosen by et-sql)" * (name in used.get("chosen", ()))
        said.append(f"{name.replace('_', '-')} {words}".strip() + chosen)
    return ", ".join(said)


def _edits(counts: dict[str, int]) -> Iterator[str]:
    if made := [f"{counts[action]:,} {words}" for action, words in _EDITS.items() if action in counts]:
        yield f"We corrected events or stories by hand: {', '.join(made)}."


def _duplicates(used: dict[str, Any], counts: dict[str, Any]) -> Iterator[str]:
    yield (
        f"By the {used['measure'].title()} measure with a threshold of {used['duplicate_threshold']:g}, "
        f"{_count(counts['duplicates'], 'post')} repeated another; they were marked, not removed."
    )


def _enrichment(counts: dict[str, Any]) -> Iterator[str]:
    yield f"Sentiment and names were found in {_count(counts['enriched'], 'post')} by et-sql's own models."
    if counts["unjudged"]:
        yield f"The sentiment of {counts['unjudged']:,} of them could not be judged."


def _count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
