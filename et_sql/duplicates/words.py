"""The words that comparing posts ignores, and those that it must never overlook."""

from collections.abc import Iterable

from et_sql.core.templates import DATA_ROOT


def telling_words() -> list[str]:
    """Negations, denials and numbers. A post that adds one to another says something else."""
    return _words("telling")


def telling_ideographs() -> str:
    """Characters that alone can negate, count, place or qualify what a post says."""
    return "".join(_words("telling_ideographs"))


def meaningful_words() -> set[str]:
    """Common words that can change the news, such as `not`, `up`, `down` and `us`."""
    return {*telling_words(), *_words("contrasts")}


def ignored_words(extra: Iterable[str]) -> list[str]:
    """A short list, since the usual lists of stop words hold `first`, `empty` and `serious`.

    Only English ones: another language's may be English news (`die`, `war`), and no post is sure to say
    what language it is in.
    """
    common = {*_words("ignored"), *map(str.lower, extra)}
    return sorted(word for word in common - meaningful_words() if not word.endswith("n't"))


def beginnings(words: Iterable[str]) -> list[str]:
    """What a cut can leave of these words."""
    return sorted({word[:end] for word in words for end in range(1, len(word))} - meaningful_words())


def _words(name: str) -> list[str]:
    return (DATA_ROOT / "duplicates" / f"{name}.txt").read_text(encoding="utf-8").split()
