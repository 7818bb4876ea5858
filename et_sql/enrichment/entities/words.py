"""Cuts texts into pieces and describes each by numbers. Training and tagging share it."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

END = "\0"  # the piece before, between and after texts
SHAPES = 512
ENDINGS = 4096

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
_LATIN_WORD = re.compile(r"#?[A-Za-z0-9](?:[\w']*|[\w'&]*|(?:\.[A-Za-z])+\.?)", re.ASCII)
_LONG_RUN = re.compile(r"(.)\1+")
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "\n": ".", "ß": "ss"}
    | dict(zip("øØłŁđĐıðæÆœ", "oOlLdDidaAo", strict=True))
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
_SHAPE = str.maketrans(string.ascii_letters + string.digits, "x" * 26 + "X" * 26 + "0" * 10)


class Description(NamedTuple):
    """The first three are hashes of words to look up, or 0."""

    word: int
    first_hump: int  # of #PrayForBoston, pray
    last_hump: int
    shape: int
    ending: int
    role: int


@dataclass(frozen=True)
class Pieces:
    text: str  # the texts, joined by END
    distinct: list[str]  # END comes first
    sequence: Integers  # positions in `distinct`

    def descriptions(self) -> Integers:
        return np.array(list(map(describe, self.distinct)), dtype=np.int64)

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
    if word.isascii() and word.isalnum():
        return word
    return unicodedata.normalize("NFKD", word.replace("&amp;", "&")).translate(_PLAIN)


def word_hash(word: str) -> int:
    return crc32(word.lower().encode())


@lru_cache(maxsize=1 << 17)
def describe(piece: str) -> Description:
    word = plain(piece.lstrip() or ".")
    if not _LATIN_WORD.fullmatch(word):
        return _describe_other(word, spaced=piece[0].isspace())
    bare = word.lstrip("#")
    humps = [] if bare.istitle() or bare.islower() else _HUMP.findall(bare)
    first, last = (word_hash(humps[0]), word_hash(humps[-1])) if len(humps) > 1 else (0, 0)
    shape = _LONG_RUN.sub(r"\1\1", word.translate(_SHAPE))[:6] + str(min(len(bare), 5))
    return Description(
        word_hash(bare), first, last, crc32(shape.encode()) % SHAPES, word_hash(bare[-3:]) % ENDINGS, WORD
    )


def _describe_other(word: str, spaced: bool) -> Description:
    if word == END:
        return Description(0, 0, 0, 0, 0, OUTSIDE)
    if word[:1] == "@" and len(word) > 1:
        sort = "handle"
    elif not word.isascii():
        sort = "other script" if word.lstrip("#")[0].isalpha() else "emoji"
    elif len(word) > 3 and word[0].isalnum():
        sort = "link"
    else:
        sort = "dash" if word == "-" and spaced else word[:2].lower()
    role = LINKING if sort in {"-", "&", "'s", "'", "."} else OUTSIDE
    return Description(0, 0, 0, 1, word_hash(f" {sort}") % ENDINGS, role)
