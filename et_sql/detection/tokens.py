"""The patterns and words that `sql/macros/words.sql` cuts text with. RE2 and Java read them alike."""

import re
import string
import unicodedata
from collections.abc import Iterable

from et_sql.text_rules import (
    IDEOGRAPHS,
    KANA_LENGTH_MARK,
    KATAKANA,
    LINK,
    MENTION,
    UNSPACED,
    UNSPACED_LETTERS,
)

_NEGATED_VERB = r"\b[a-z]+n['’]t\b"
_CUT_OFF_WORD = r"\w+…"
_NOT_WORDS = f"{LINK}|{MENTION}|{_NEGATED_VERB}|{_CUT_OFF_WORD}"
_MARKS = r"\x{FE00}-\x{FE0F}\x{20E3}" + KANA_LENGTH_MARK  # classed with letters, but no part of a word
DECIMAL = r"[0-9]+(?:[.,:][0-9]+)+"
# Hiragana is mostly grammar, so it is in no word and parts the others as a space does.
_SPACED_WORD = rf"(?:[^\P{{L}}{UNSPACED}{_MARKS}]|[^\P{{M}}{UNSPACED}{_MARKS}]|\p{{N}})+"

# What platforms add to posts, and chat spellings that the lists of stop words lack.
_PLATFORM_WORDS = "rt qt mt via amp gt lt quot nbsp http https htt ht www"
_CHAT_WORDS = (
    "lol lmao omg haha hahaha jaja jajaja kkk kkkk im ive dont didnt doesnt isnt cant wont thats youre ur "
    "gonna wanna gotta got yeah oh ok"
)

# Latin letters with an accent, and the Arabic and Russian ones that are written in two ways.
_PLAIN_LETTERS = {
    letter: unicodedata.normalize("NFD", letter)[0]
    for letter in map(chr, range(ord("à"), ord("ž") + 1))
    if unicodedata.normalize("NFD", letter)[0] in string.ascii_lowercase
} | dict(zip("أإآةىؤئё", "اااهيويе", strict=True))

PATTERNS = {
    "not_words": _NOT_WORDS,
    "between_words": rf" ?(?:{_NOT_WORDS}|[^\p{{L}}\p{{M}}\p{{N}} ]|[{_MARKS}])+ ?",
    "needs_care": f"{DECIMAL}|[{UNSPACED}]",
    "careful_word": rf"{DECIMAL}|[{IDEOGRAPHS}]+|[{KATAKANA}][{KATAKANA}{KANA_LENGTH_MARK}]*"
    f"|[{UNSPACED_LETTERS}]+|{_SPACED_WORD}",
    "ideograph": f"[{IDEOGRAPHS}]",
    "unspaced_letter": f"[{UNSPACED_LETTERS}]",
    "accented_letters": "".join(_PLAIN_LETTERS),
    "plain_letters": "".join(_PLAIN_LETTERS.values()),
}


def ignored_words(extra: Iterable[str] = ()) -> list[str]:
    """What is dropped in every language, with the user's own words, single letters and the empty word."""
    own = (word for entry in extra for word in re.findall(r"[^\s#@,'’-]+", entry.lower()))
    return sorted({"", *string.ascii_lowercase, *_PLATFORM_WORDS.split(), *_CHAT_WORDS.split(), *own})
