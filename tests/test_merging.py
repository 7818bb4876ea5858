"""The two UDFs of detection."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from et_sql.detection.merging import merge_loop
from et_sql.detection.phrases import phrases


@st.composite
def graphs(draw):
    weights = draw(st.lists(st.integers(1, 5), min_size=1, max_size=14))
    pairs = list(combinations(range(1, len(weights) + 1), 2))
    dice = draw(st.randoms(use_true_random=True))
    return weights, {pair: round(dice.random(), 6) for pair in pairs if dice.random() < 0.7}


def by_brute_force(weights, similarities, linkage, cut):
    def closeness(pair):
        links = [
            (similarities.get((min(a, b), max(a, b)), 0), weights[a - 1] * weights[b - 1])
            for a in pair[0]
            for b in pair[1]
        ]
        return (
            max(links)[0] if linkage == "single" else sum(s * w for s, w in links) / sum(w for _, w in links)
        )

    clusters = [frozenset([item]) for item in range(1, len(weights) + 1)]
    while len(clusters) > 1 and closeness(best := max(combinations(clusters, 2), key=closeness)) > cut:
        clusters = [cluster for cluster in clusters if cluster not in best] + [best[0] | best[1]]
    return set(clusters)


@given(graphs(), st.sampled_from(["single", "average"]), st.sampled_from([0.1, 0.35, 0.7]))
def test_any_cut_of_the_tree_is_what_brute_force_gives(graph, linkage, cut):
    weights, similarities = graph
    lefts, rights = [a for a, _ in similarities], [b for _, b in similarities]
    clusters = []
    for leaf in merge_loop(weights, lefts, rights, list(similarities.values()), linkage, 0.1):
        if (leaf.similarity or 0) <= cut:
            clusters.append(set())
        clusters[-1].add(leaf.leaf)
    assert set(map(frozenset, clusters)) == by_brute_force(weights, similarities, linkage, cut)


@given(graphs(), st.randoms(use_true_random=False))
def test_ties_do_not_depend_on_the_order_of_the_pairs(graph, dice):
    weights, similarities = graph
    pairs = [(*pair, round(similarity, 1)) for pair, similarity in similarities.items()]

    def tree():
        dice.shuffle(pairs)
        return merge_loop(weights, *([pair[n] for pair in pairs] for n in range(3)), "average", 0.3)

    assert tree() == tree()


def test_overlapping_bigrams_become_one_phrase():
    keywords = ["amy coney", "coney barrett", "supreme court", "judge amy", "court today", "senate"]
    assert phrases(keywords, [10, 10, 8, 6, 2, 2]) == ["judge amy coney barrett", "supreme court", "senate"]
    assert phrases(["地震 震速", "震速 速報"], [5, 5]) == ["地震速報"]


@given(st.lists(st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=2).map(" ".join), unique=True))
def test_no_word_is_in_two_phrases(keywords):
    words = " ".join(phrases(keywords, [1] * len(keywords))).split()
    assert len(words) == len(set(words))
    assert bool(words) == bool(keywords)
