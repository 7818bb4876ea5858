"""The words that comparing posts ignores, and those that it must never overlook."""

from collections.abc import Iterable

from et_sql.core.templates import DATA_ROOT
from et_sql.stop_words import stop_words


def telling_words() -> list[str]:
    """Negations, denials and numbers. A post that adds one to another says something else."""
    return _words("telling")


def ignored_words(extra: Iterable[str]) -> list[str]:
    """Stop words, less those that can change the news, such as `not`, `up`, `down` and `us`.

    Only English ones: another language's may be English news (`die`, `war`), and no post is sure to say
    what language it is in.
    """
    common = {*stop_words()["en"], *stop_words()["any"], *_words("labels"), *map(str.lower, extra)}
    return sorted(word for word in common - _meaningful() if not word.endswith("n't"))


def beginnings(words: Iterable[str]) -> list[str]:
    """What a cut can leave of these words."""
    return sorted({word[:end] for word in words for end in range(1, len(word))} - _meaningful())


def _meaningful() -> set[str]:
    return {*telling_words(), *_words("contrasts")}


def _words(name: str) -> list[str]:
    return (DATA_ROOT / "duplicates" / f"{name}.txt").read_text(encoding="utf-8").split()
