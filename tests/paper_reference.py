"""The first paper read plainly in Python. It shares no code with the product, and knows only ASCII words."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, pairwise


class Paper:
    """`posts` are (block number, text). Where the paper leaves a rule open, this follows docs/method.md."""

    def __init__(self, posts, *, stop_words, gamma, alpha, beta, threshold, top, fewest, rise, unigrams):
        self.posts = [(block, keywords_of(text, stop_words, unigrams)) for block, text in posts]
        self.counts = defaultdict(Counter)
        for block, keywords in self.posts:
            self.counts[block].update(keywords)
        self.index = self._index(gamma, fewest)
        self.kept = sorted(k for k in self.index if any(self._is_high(k, b, rise) for b in self.index[k]))
        self.fcb = {keyword: self._co_occurring(keyword, top) for keyword in self.kept}
        self.similarity = {
            (a, b): round(alpha * jaccard(self.fcb[a], self.fcb[b]) + beta * self._appearance(a, b), 9)
            for a, b in combinations(self.kept, 2)
        }
        self.clusters = self._clusters(threshold)

    def _index(self, gamma, fewest):
        """Equations 1 and 2: keyword -> {block: increase}."""
        index = defaultdict(dict)
        for block, counts in list(self.counts.items()):
            for keyword, count in counts.items():
                if count >= fewest and count / counts.total() > gamma:
                    index[keyword][block] = count - self.counts.get(block - 1, Counter())[keyword]
        return index

    def _is_high(self, keyword, block, rise):
        seen, size = self.counts[block][keyword], self.counts[block].total()
        others = [counts for other, counts in self.counts.items() if other != block]
        share = Fraction(sum(counts[keyword] for counts in others) + 1, sum(map(Counter.total, others)) + 1)
        if before := self.counts.get(block - 1):
            share = max(share, Fraction(before[keyword], before.total()))
        expected = size * float(share)
        surprise = seen * math.log(seen / expected) - seen + expected
        return self.index[keyword][block] > 0 and seen >= rise * expected and surprise >= 5

    def _co_occurring(self, keyword, top):
        beside = Counter()
        for block, keywords in self.posts:
            if block in self.index[keyword] and keyword in keywords:
                beside.update(keywords)
        repeated = [other for other in beside if beside[other] > 1]
        return set(sorted(repeated, key=lambda other: (-beside[other], other))[:top])

    def _appearance(self, a, b):
        """Equation 4 and the start-interval rule."""
        starts = [max(sorted(self.index[k]), key=self.index[k].get) for k in (a, b)]
        return 1 if starts[0] == starts[1] else jaccard(set(self.index[a]), set(self.index[b]))

    def _clusters(self, threshold):
        """Equation 6."""
        clusters = [frozenset([keyword]) for keyword in self.kept]

        def closeness(pair):
            return max(self.similarity[min(a, b), max(a, b)] for a in pair[0] for b in pair[1])

        while (
            len(clusters) > 1 and closeness(best := max(combinations(clusters, 2), key=closeness)) > threshold
        ):
            clusters = [cluster for cluster in clusters if cluster not in best] + [best[0] | best[1]]
        return set(clusters)


def keywords_of(text, stop_words, unigrams):
    words = [word.strip(".,!#") for word in text.lower().split() if not word.startswith(("@", "http"))]
    words = [word for word in words if word and word not in stop_words]
    return words if unigrams else [f"{first} {second}" for first, second in pairwise(words)]


def jaccard(a, b):
    return len(a & b) / len(a | b) if a | b else 0
