"""Cuts texts into pieces and describes each by numbers. Training and tagging share it."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

END = "\0"  # the piece before, between and after texts
SHAPES = 512
ENDINGS = 2048

# What a piece may be in a name.
OUTSIDE, LINKING, WORD = range(3)

_LETTERS = r"[\w\u0300-\u036f]++"
# A piece takes the spaces before it, so that the lengths of the pieces add up to offsets.
_PIECE = re.compile(
    rf"""[^\S\n]*+(?:
        (?:[A-Za-z]\.){{2,}}+(?:[A-Z]\b)?                   # U.S.
      | (?:https?:|www\.)[!-~]*+
      | [#@]?{_LETTERS}(?:(?=[.'’@&])(?:
            (?:@\w++)?(?:\.\w++){{0,2}}\.(?:(?:com|org|net|gov|edu|uk)\b|[a-z]{{2,3}}(?=/))(?:/[!-~]*+)?
          | ['’](?![sS]\b|(?:ll|re|ve|d)\b){_LETTERS}       # O'Brien, but not the 's of Obama's
          | &(?:amp;)?[A-Z]\b                               # AT&T
        ))?
      | ['’](?:[sS]|ll|re|ve|d)\b
      | &\#?\w{{2,6}};
      | [.!?]++
      | [^\w\s\0-\u206f]++                                  # emoji
      | .
    )""",
    re.VERBOSE | re.DOTALL,
)
_HUMP = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_LATIN_WORD = re.compile(r"#?[A-Za-z0-9](?:[\w'&]*+|(?:\.[A-Za-z])+\.?)", re.ASCII)
_LONG_RUN = re.compile(r"(.)\1+")
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "ß": "ss"}
    | dict(zip("øØłŁđĐıðæÆœ", "oOlLdDidaAo", strict=True))
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
_SHAPE = bytes.maketrans((string.ascii_letters + string.digits).encode(), b"x" * 26 + b"X" * 26 + b"0" * 10)


# Three hashes to look up, or 0: the word, and its first and last hump (of #PrayForBoston, pray and boston).
# Then its shape, its ending and its role.
Description = tuple[int, int, int, int, int, int]


@dataclass(frozen=True)
class Pieces:
    text: str  # the texts, joined by END
    distinct: list[str]  # END comes first
    sequence: Integers  # positions in `distinct`

    def descriptions(self) -> Integers:
        numbers = chain.from_iterable(map(describe, self.distinct))
        return np.fromiter(numbers, np.int64).reshape(len(self.distinct), -1)

    def spans(self) -> tuple[Integers, Integers]:
        """Where each piece starts and ends in `text`, without its spaces."""
        lengths = np.fromiter(map(len, self.distinct), np.int64)
        bare_lengths = np.fromiter(map(len, map(str.lstrip, self.distinct)), np.int64)
        ends = lengths[self.sequence].cumsum()
        return ends - bare_lengths[self.sequence], ends


def cut(texts: Sequence[str]) -> Pieces:
    text = END.join(["", *(text.replace(END, " ").rstrip() for text in texts), ""])
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    sequence = np.fromiter(map(numbers.__getitem__, _PIECE.findall(text)), np.int64)
    return Pieces(text, list(numbers), sequence)


def plain(word: str) -> str:
    """Without accents, typographic marks and escapes."""
    word = word.replace("&amp;", "&")
    return word if word.isascii() else unicodedata.normalize("NFKD", word).translate(_PLAIN)


def word_hash(word: str) -> int:
    return crc32(word.lower().encode())


@lru_cache(maxsize=1 << 17)
def describe(piece: str) -> Description:
    word = plain(piece.lstrip())
    if not _LATIN_WORD.fullmatch(word):
        return _describe_sort(_sort_of(word, spaced=piece[0].isspace()))
    bare = word.lstrip("#")
    first = last = 0
    if not (bare.islower() or bare.istitle() or bare.isupper()) and len(humps := _HUMP.findall(bare)) > 1:
        first, last = word_hash(humps[0]), word_hash(humps[-1])
    letters = bare.lower().encode()
    shape = _shape_number(word.encode().translate(_SHAPE))
    return crc32(letters), first, last, shape, crc32(letters[-3:]) % ENDINGS, WORD


@lru_cache(maxsize=1 << 12)
def _shape_number(shape: bytes) -> int:
    """Of a word with x, X and 0 for its letters and digits."""
    outline = _LONG_RUN.sub(r"\1\1", shape.decode())[:6]
    return crc32(f"{outline} {min(len(shape), 5)}".encode()) % SHAPES


def _sort_of(word: str, spaced: bool) -> str:
    if not word:
        return "line break"
    if word[0] == "@" and len(word) > 1:
        return "handle"
    if not word.isascii():
        return "other script" if word.lstrip("#")[0].isalpha() else "emoji"
    if len(word) > 3 and word[0].isalnum():
        return "link"
    return "dash" if word == "-" and spaced else word[:2].lower()


@cache
def _describe_sort(sort: str) -> Description:
    if sort == END:
        return 0, 0, 0, 0, 0, OUTSIDE
    role = LINKING if sort in {"-", "&", "'s", "'", "."} else OUTSIDE
    # The corpus has no line breaks, so they read as full stops.
    return 0, 0, 0, 1, word_hash(" ." if sort == "line break" else f" {sort}") % ENDINGS, role
