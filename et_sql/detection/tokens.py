"""The patterns and stop words that `sql/macros/words.sql` cuts text with."""

import re
import string
from collections.abc import Iterable
from typing import Any

from et_sql.stop_words import stop_words

# These mean the same to RE2 and to Java. `[!-~]` is any visible ASCII character.
LINK = r"https?:[!-~]*|www\.[!-~]+|[a-z0-9][a-z0-9.-]*\.[a-z]{2,}/[!-~]*"
MENTION = r"@\w+(?:[.@-]\w+)*"
_ESCAPE = r"&#?\w+;"
_NEGATED_VERB = r"\b[a-z]+n['’]t\b"
_CUT_OFF_WORD = r"\w+…"
_NOT_WORDS = f"{LINK}|{MENTION}|{_ESCAPE}|{_NEGATED_VERB}|{_CUT_OFF_WORD}"
_MARKS = r"\x{FE00}-\x{FE0F}\x{20E3}\x{30FC}"  # classed with letters, but no part of a word
_DECIMAL = r"[0-9]+(?:[.,:][0-9]+)+"

_IDEOGRAPHS = "\u3005\u3400-\u9fff"
_KATAKANA = r"\x{30A1}-\x{30FA}"
_HIRAGANA = r"\x{3041}-\x{309F}"  # mostly grammar, so it parts words as a space does
_UNSPACED_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
_UNSPACED = _IDEOGRAPHS + _KATAKANA + _HIRAGANA + _UNSPACED_LETTERS
_SPACED_WORD = rf"(?:[^\P{{L}}{_UNSPACED}{_MARKS}]|[^\P{{M}}{_UNSPACED}{_MARKS}]|\p{{N}})+"

UNSPACED = re.compile(f"[{_IDEOGRAPHS}{_UNSPACED_LETTERS}]")


def patterns(subjects: Iterable[str] = ()) -> dict[str, str]:
    """A hashtag that holds one of `subjects`, which are letters, is no word."""
    not_words = _NOT_WORDS + "".join(rf"|#\w*{subject}[\w\x{{30FC}}-]*" for subject in subjects)
    return {
        "not_words": not_words,
        "between_words": rf" ?(?:{not_words}|[^\p{{L}}\p{{M}}\p{{N}} ]|[{_MARKS}])+ ?",
        "needs_care": f"{_DECIMAL}|[{_UNSPACED}]",
        "careful_word": rf"{_DECIMAL}|[{_IDEOGRAPHS}]+|[{_KATAKANA}][{_KATAKANA}\x{{30FC}}]*"
        f"|[{_UNSPACED_LETTERS}]+|{_SPACED_WORD}",
        "ideograph": f"[{_IDEOGRAPHS}]",
        "unspaced_letter": f"[{_UNSPACED_LETTERS}]",
    }


def language_values() -> dict[str, Any]:
    """Every language's stop words, as two parallel lists."""
    pairs = [(code, word) for code, words in stop_words().items() if code != "any" for word in words]
    return {
        "stop_word_languages": [code for code, _ in pairs],
        "stop_word_texts": [word for _, word in pairs],
    }


def dropped_words(languages: Iterable[str], extra: Iterable[str]) -> list[str]:
    """The stop words of these languages, the user's own, single letters and the empty word."""
    shipped = (word for code in ("any", *languages) for word in stop_words()[code])
    own = (word for entry in extra for word in re.findall(r"[^\s#@,'’-]+", entry.lower()))
    return sorted({"", *string.ascii_lowercase, *shipped, *own})
