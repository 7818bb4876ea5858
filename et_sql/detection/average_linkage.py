"""Average linkage on a sparse graph, in a few rounds over arrays.

No merge makes a group more similar to a third than its parts were. So two groups that are each other's
nearest will merge whatever happens elsewhere, and all such pairs can merge at once.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Sums = NDArray[np.float64]

_SCRAMBLE = 2654435761  # odd, so that it gives each place another


def average_merges(
    weights: Sequence[float],
    lefts: Sequence[int],
    rights: Sequence[int],
    similarities: Sequence[float],
    lowest_cut: float,
) -> Iterator[tuple[int, int, float]]:
    """Each merge above `lowest_cut`: a leaf of either group, and the groups' similarity."""
    weight = np.array([0.0, *weights])
    left, right = np.array(lefts, np.int64), np.array(rights, np.int64)
    sums = np.array(similarities) * weight[left] * weight[right]
    while len(sums):
        left, right, sums = _summed(left, right, sums, len(weight))
        means = np.round(sums / (weight[left] * weight[right]), 9)
        high = means > lowest_cut
        a, b, ranks = left[high], right[high], _ranks(means[high])
        best = np.full(len(weight), -1)
        np.maximum.at(best, a, ranks)
        np.maximum.at(best, b, ranks)
        mutual = (best[a] == ranks) & (best[b] == ranks)
        kept, gone = a[mutual], b[mutual]
        yield from zip(kept.tolist(), gone.tolist(), means[high][mutual].tolist(), strict=True)

        weight[kept] += weight[gone]
        owner = np.arange(len(weight))
        owner[gone] = kept
        # A group with no pair above the cut will never have one.
        is_open = (best[left] >= 0) & (best[right] >= 0) & (owner[left] != owner[right])
        left, right, sums = owner[left[is_open]], owner[right[is_open]], sums[is_open]


def _summed(left: Numbers, right: Numbers, sums: Sums, size: int) -> tuple[Numbers, Numbers, Sums]:
    """Each pair of groups once and in order, so that nothing depends on the order in which they came."""
    pairs = np.minimum(left, right) * size + np.maximum(left, right)
    order = np.argsort(pairs, kind="stable")
    firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    left, right = np.divmod(pairs[order[firsts]], size)
    return left, right, np.add.reduceat(sums[order], firsts)


def _ranks(means: Sums) -> Numbers:
    """Distinct numbers in the order of the means. Ties are scattered, or they would merge one by one."""
    places = 1 << len(means).bit_length()
    return np.rint(means * 1e9).astype(np.int64) * places + np.arange(len(means)) * _SCRAMBLE % places
