"""The agglomerative merge loop (equation 6), which SQL calls as a UDF."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple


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
    single = linkage == "single"
    weight = [0.0, *weights]
    owner = list(range(len(weight)))
    leaves = [[leaf] for leaf in owner]
    links: list[dict[int, float]] = [{} for _ in weight]  # the highest similarity, or the weighted sum
    queue = []
    for left, right, value in zip(lefts, rights, similarities, strict=True):
        links[left][right] = links[right][left] = value if single else value * weight[left] * weight[right]
        if value > lowest_cut:
            queue.append((-value, left, right))
    heapq.heapify(queue)

    def similarity(a: int, b: int) -> float:
        return links[a][b] if single else round(links[a][b] / (weight[a] * weight[b]), 9)

    joins: dict[int, tuple[int, float, int, int]] = {}
    while queue:
        queued, left, right = heapq.heappop(queue)
        kept, gone = owner[left], owner[right]
        if kept == gone:
            continue
        current = similarity(kept, gone)
        if current < -queued:  # an average that has fallen since it was queued
            if current > lowest_cut:
                heapq.heappush(queue, (-current, left, right))
            continue
        if (len(leaves[kept]), -kept) < (len(leaves[gone]), -gone):
            kept, gone = gone, kept
        joins[leaves[gone][0]] = (len(joins) + 1, current, left, right)
        for leaf in leaves[gone]:
            owner[leaf] = kept
        leaves[kept] += leaves[gone]
        weight[kept] += weight[gone]
        del links[kept][gone], links[gone][kept]
        for other, value in links[gone].items():
            known = links[kept].get(other, 0)
            links[kept][other] = links[other][kept] = max(known, value) if single else known + value
            del links[other][gone]
        leaves[gone], links[gone] = [], {}

    order = (leaf for group in leaves[1:] for leaf in group)
    return [Leaf(position, leaf, *joins.get(leaf, ())) for position, leaf in enumerate(order, start=1)]
