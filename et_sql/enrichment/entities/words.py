"""Cuts texts into pieces and describes each by numbers. Training and tagging share it.

All the texts are one array of bytes, a byte for each character. NumPy works on it without holding Python's
lock, so several threads can cut at once.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from et_sql import text_rules

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint32]

SHAPES = 2048
ENDINGS = 4096

# The bytes of what is not ASCII, of what stands for a link or a handle, and of the gap between two texts.
OTHER_SCRIPT, SYMBOL, ACCENT, LINK, HANDLE = range(128, 133)
BREAK = 0
MARGIN = 8  # breaks before the first text and after the last

_LOOKALIKES = dict(zip("’‘“”–—…ßøØłŁđĐıðæÆœ", "''\"\"--.soOlLdDidaAo", strict=True))
_PLAIN_BYTES = np.zeros(0x110000, np.uint8)  # by code point, filled as they are met
_LINK_OR_HANDLE = re.compile(f"({text_rules.LINK}|{text_rules.MENTION})".encode())
_LONGEST_LINK = 500  # a longer run without a space is not searched, which would take quadratic time
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)


@dataclass(frozen=True)
class Pieces:
    """Words, marks, links and handles, with a break before and after each text."""

    text: str  # the texts, joined by breaks
    starts: Integers
    ends: Integers
    initials: Bytes
    hashes: Hashes  # of the word in lower case, without its #
    shapes: Integers  # its capitals, digits and length, and whether a space comes before it
    endings: Integers  # its last three letters
    is_word: Flags  # in Latin script
    humped: Integers  # the pieces that join several words, as #PrayForBoston does
    hump_hashes: Hashes  # of their first words, and of their last

    def breaks(self) -> Integers:
        """The piece before each text, and the one after the last."""
        return np.flatnonzero(self.initials == BREAK)[MARGIN - 1 : 1 - MARGIN]


def cut(texts: Sequence[str]) -> Pieces:
    margin = chr(BREAK) * MARGIN
    text = margin + chr(BREAK).join([text.replace(chr(BREAK), " ") for text in texts]) + margin
    plain = _plain_bytes(text)
    offsets = np.flatnonzero(plain != ACCENT) if ACCENT in plain else None
    plain = _without_links(plain if offsets is None else plain[offsets])

    is_capital, is_small, is_digit = (
        _within(plain, "A", "Z"),
        _within(plain, "a", "z"),
        _within(plain, "0", "9"),
    )
    is_letter = is_capital | is_small | is_digit | (plain == ord("_"))
    starts, ends = _bounds(plain, is_letter)
    initials = plain[starts]
    bare_starts = starts + ((initials == ord("#")) & is_letter[ends - 1])
    is_word = is_letter[ends - 1] | is_letter[starts]
    bare_ends = np.where(is_word, ends, starts + 1)  # a run of one mark reads as the mark

    capitals = is_capital.view(np.uint8)
    lower = plain + capitals * np.uint8(32)
    hashes, endings = _spelt(lower, bare_starts, bare_ends)
    humped, first_ends, last_starts = _humps(is_capital, is_small, is_digit, starts)
    hump_hashes = np.stack(
        [_spelt(lower, bare_starts[humped], first_ends)[0], _spelt(lower, last_starts, ends[humped])[0]]
    )

    # The sorts of the first three characters, the last, and the one before the piece; then its length.
    sorts = capitals + is_small.view(np.uint8) * np.uint8(2) + is_digit.view(np.uint8) * np.uint8(3)
    sizes = ends - starts
    outline = (_eights(sorts)[starts] & _FIRST_BYTES[np.minimum(sizes, 3)]).view(np.int64)
    outline = (outline | outline >> 6 | outline >> 12) & 63
    is_joined = (plain[starts - 1] > ord(" ")).view(np.uint8)
    shapes = outline << 5 | (sorts[ends - 1] << 3 | is_joined << 2) | np.minimum((sizes + 1) // 3, 3)
    if offsets is not None:
        starts, ends = offsets[starts], np.append(offsets, len(text))[ends]
    return Pieces(text, starts, ends, initials, hashes, shapes, endings, is_word, humped, hump_hashes)


def plain_character(character: str) -> int:
    """The byte that stands for a character: its ASCII form, if it has one."""
    base = _LOOKALIKES.get(character) or unicodedata.normalize("NFKD", character)[0]
    if "\u0300" <= character <= "\u036f":
        return ACCENT
    if character.isspace():
        return ord(" ")
    if base.isascii() and (character in _LOOKALIKES or character.isalnum()):
        return ord(base)
    return OTHER_SCRIPT if unicodedata.category(character)[0] in "LM" else SYMBOL


def _plain_bytes(text: str) -> Bytes:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    plain = codes.astype(np.uint8)
    wide = np.flatnonzero(codes > 127)
    codes = codes[wide]
    for code in np.unique(codes[_PLAIN_BYTES[codes] == 0]).tolist():
        _PLAIN_BYTES[code] = plain_character(chr(code))
    plain[wide] = _PLAIN_BYTES[codes]
    plain[(plain == ord("\t")) | (plain == ord("\r"))] = ord(" ")
    return plain


def _within(plain: Bytes, first: str, last: str) -> Flags:
    return plain - np.uint8(ord(first)) <= ord(last) - ord(first)


def _without_links(plain: Bytes) -> Bytes:
    """Fill each link and handle with its byte. Only the runs that may hold one are searched."""
    is_sign = (plain == ord("/")) | (plain == ord("@"))
    is_sign[1:] |= (plain[1:] == ord(".")) & (plain[:-1] | 32 == ord("w"))
    gaps = np.flatnonzero((plain <= ord(" ")) | (plain > 127))
    runs = np.searchsorted(gaps, np.flatnonzero(is_sign))
    runs = runs[np.diff(runs, prepend=0) > 0]
    firsts, sizes = gaps[runs - 1], gaps[runs] - gaps[runs - 1]
    firsts, sizes = firsts[sizes <= _LONGEST_LINK], sizes[sizes <= _LONGEST_LINK]
    places = np.repeat(firsts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
    searched = plain[places]

    # The odd parts are the links and handles.
    parts = _LINK_OR_HANDLE.split(searched.tobytes())
    sizes = np.fromiter(map(len, parts), np.int64, len(parts))
    fill = np.zeros(len(parts), np.uint8)
    fill[1::2] = np.where(searched[sizes.cumsum()[:-1:2]] == ord("@"), HANDLE, LINK)
    plain[places] = np.maximum(searched, np.repeat(fill, sizes))
    return plain


def _bounds(plain: Bytes, is_letter: Flags) -> tuple[Integers, Integers]:
    """Where each piece starts and ends."""
    goes_on = np.zeros(len(plain) + 1, np.bool_)  # whether a character continues the piece before it
    goes_on[1:-1] = is_letter[1:] & (is_letter[:-1] | (plain[:-1] == ord("#")) | (plain[:-1] == ord("&")))
    goes_on[1:-1] |= (plain[1:] == plain[:-1]) & (plain[1:] != BREAK)

    signs = np.flatnonzero(((plain[1:] == ord("&")) | (plain[1:] == ord("'"))) & is_letter[:-1]) + 1
    signs = signs[is_letter[signs + 1]]
    goes_on[signs + 1] = True
    # AT&T, O'Brien and don't are one piece. Obama's and we'll are two.
    is_long = is_letter[signs + 2] & is_letter[signs + 3]
    goes_on[signs] = (plain[signs] == ord("&")) | is_long | (plain[signs + 1] | 32 == ord("t"))

    # U.S.
    dots = np.flatnonzero((plain[2:] == ord(".")) & is_letter[1:-1] & ~is_letter[:-2]) + 2
    has_more = is_letter[dots + 1] & ~is_letter[dots + 2]
    goes_on[dots[has_more | (plain[dots - 2] == ord("."))]] = True
    goes_on[dots[has_more] + 1] = True

    bounds = np.flatnonzero(~goes_on)
    kept = np.flatnonzero(plain[bounds[:-1]] != ord(" "))
    return bounds[kept], bounds[kept + 1]


def _humps(
    is_capital: Flags, is_small: Flags, is_digit: Flags, starts: Integers
) -> tuple[Integers, Integers, Integers]:
    """The pieces that join several words, where the first of those ends and where the last starts."""
    is_hump = is_small[:-2] & is_capital[1:-1] | is_capital[:-2] & is_capital[1:-1] & is_small[2:]
    is_hump |= (is_small[:-2] | is_capital[:-2]) & is_digit[1:-1]
    humps = np.flatnonzero(is_hump) + 1
    owners = np.searchsorted(starts, humps, "right") - 1
    is_first, is_last = np.diff(owners, prepend=-1) > 0, np.diff(owners, append=len(starts)) > 0
    return owners[is_first], humps[is_first], humps[is_last]


def _eights(values: Bytes) -> NDArray[np.uint64]:
    """The eight bytes from each position on, as one number."""
    return np.ndarray(len(values), "<u8", np.append(values, np.zeros(8, np.uint8)), strides=(1,))


def _spelt(lower: Bytes, starts: Integers, ends: Integers) -> tuple[Hashes, Integers]:
    """The hash and the ending of each stretch, from its first eight bytes and its last eight."""
    eights, sizes = _eights(lower), np.minimum(ends - starts, 8)
    head, tail = (eights[first] & _FIRST_BYTES[sizes] for first in (starts, ends - sizes))
    mixed = head * _MIXERS[0]
    mixed = (mixed ^ mixed >> 29) + tail + (ends - starts).view(np.uint64)
    ending = tail >> (8 * np.maximum(sizes - 3, 0)).view(np.uint64)
    return _top_bits(mixed, 32).astype(np.uint32), _top_bits(ending, ENDINGS.bit_length() - 1).view(np.int64)


def _top_bits(values: NDArray[Any], bits: int) -> NDArray[Any]:
    top: NDArray[Any] = values * _MIXERS[1] >> 64 - bits
    return top
