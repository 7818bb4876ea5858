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
_SYMBOL = r"[^\p{L}\p{M}\p{N} ]|[\x{FE00}-\x{FE0F}\x{20E3}\x{30FC}]"
_DECIMAL = r"[0-9]+(?:[.,:][0-9]+)+"

_IDEOGRAPH = r"[\x{3005}\x{3400}-\x{9FFF}]"
_KATAKANA = r"[\x{30A1}-\x{30FA}][\x{30A1}-\x{30FA}\x{30FC}]*"
_HIRAGANA = r"[\x{3041}-\x{309F}]"  # mostly grammar, so it parts words as a space does
_UNSPACED_LETTER = r"[\x{0E01}-\x{0EFF}\x{1000}-\x{109F}\x{1780}-\x{17FF}]"  # Thai, Lao, Burmese, Khmer

_BETWEEN_WORDS = f" ?(?:{LINK}|{MENTION}|{_ESCAPE}|{_NEGATED_VERB}|{_CUT_OFF_WORD}|{_SYMBOL})+ ?"
_KEPT_WHOLE = f"{_DECIMAL}|{_IDEOGRAPH}+|{_KATAKANA}|{_UNSPACED_LETTER}+"

UNSPACED = re.compile("[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3400-\u9fff]")

PATTERNS = {
    "between_words": _BETWEEN_WORDS,
    "needs_care": f"{_KEPT_WHOLE}|{_HIRAGANA}",
    "between_careful_words": f"({_KEPT_WHOLE})|{_BETWEEN_WORDS}|{_HIRAGANA}+",
    "ideograph": _IDEOGRAPH,
    "unspaced_letter": _UNSPACED_LETTER,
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
