"""The agglomerative merge loop (equation 6), which SQL calls as a UDF."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Pair = tuple[int, int, float]  # two leaves, and their similarity


class Leaf(NamedTuple):
    """A leaf's place in the merge tree, and the merge that joins it to the leaf before.

    Every group, at any threshold, is a run of consecutive positions. It ends before a leaf whose
    similarity is missing or not above the threshold.
    """

    position: int
    leaf: int
    step: int | None = None
    similarity: float | None = None
    left_leaf: int | None = None
    right_leaf: int | None = None


LEAF_TYPE = (
    "struct(position integer, leaf integer, step integer, similarity double,"
    " left_leaf integer, right_leaf integer)"
)


def merge_loop(
    weights: Sequence[float],
    lefts: Sequence[int],
    rights: Sequence[int],
    similarities: Sequence[float],
    linkage: str,
    lowest_cut: float,
) -> list[Leaf]:
    """Merge the two most similar groups until no pair is above `lowest_cut`.

    Leaves are numbered from 1. With `single` linkage two groups are as similar as their closest leaves; with
    `average`, as the weighted mean of all their pairs, where a pair that is not listed counts as 0.
    """
    pairs: Iterable[Pair] = zip(lefts, rights, similarities, strict=True)
    if linkage == "average":
        from et_sql.detection.average_linkage import average_merges  # NumPy would slow every command's start

        pairs = average_merges(weights, lefts, rights, similarities, lowest_cut)
    return _tree(len(weights), (pair for pair in pairs if pair[2] > lowest_cut))


def _tree(size: int, pairs: Iterable[Pair]) -> list[Leaf]:
    """Take the pairs from the most similar down, and join their groups."""
    owner = list(range(size + 1))
    leaves = [[leaf] for leaf in owner]
    joins: dict[int, tuple[int, float, int, int]] = {}
    for left, right, similarity in sorted(pairs, key=lambda pair: (-pair[2], pair)):
        kept, gone = owner[left], owner[right]
        if kept == gone:
            continue
        if (len(leaves[kept]), -kept) < (len(leaves[gone]), -gone):
            kept, gone = gone, kept
        joins[leaves[gone][0]] = (len(joins) + 1, similarity, left, right)
        for leaf in leaves[gone]:
            owner[leaf] = kept
        leaves[kept] += leaves[gone]
        leaves[gone] = []
    order = (leaf for group in leaves[1:] for leaf in group)
    return [Leaf(position, leaf, *joins.get(leaf, ())) for position, leaf in enumerate(order, start=1)]
