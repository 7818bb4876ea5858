"""Learns each term's weights: its own, plus a small network's reading of what is known of its word.

A post's logits are a scaled sum over its terms, so the trained network reduces to one row of weights a term.
"""

import numpy as np
from scipy import sparse

HIDDEN = 64
EPOCHS = 8
BATCH = 256
RATE = 0.005
OWN_RATE = 0.4
FEATURE_DROPOUT = 0.35
TERM_DROPOUT = 0.15


class Network:
    def __init__(self, known: np.ndarray, negated: np.ndarray, seed: int) -> None:
        """`known` has a row of features for each term. A negated term has output weights of its own."""
        self.known, self.negated = known, negated[:, None]
        self.random = np.random.default_rng(seed)
        self.first = self._initial(known.shape[1], HIDDEN)
        self.second = self._initial(HIDDEN + known.shape[1], 6) / 5
        self.intercepts = np.zeros(3, np.float32)
        self.own = np.zeros((len(known), 3), np.float32)

    def weights(self) -> np.ndarray:
        return self._forward(slice(None), self.known)[1]

    def fit(self, posts: sparse.csr_array, labels: np.ndarray) -> None:
        """Adam for the network and AdaGrad for the terms' own weights. Each label counts the same."""
        balance = (len(labels) / 3 / np.bincount(labels)).astype(np.float32)[labels, None]
        truth = np.eye(3, dtype=np.float32)[labels]
        shared = [self.first, self.second, self.intercepts]
        means, squares = [0 * each for each in shared], [0 * each for each in shared]
        own_squares = np.ones((len(self.own), 1), np.float32)
        order = np.concatenate([self.random.permutation(len(labels)) for _ in range(EPOCHS)])
        batches = np.array_split(order, len(order) // BATCH)
        for step, batch in enumerate(batches, start=1):
            terms, own_slope, slopes = self._slopes(posts[batch], truth[batch], balance[batch])
            decay = max(1 - step / len(batches), 0.02)
            for value, slope, mean, square in zip(shared, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                value -= RATE * decay * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
            own_squares[terms] += (own_slope**2).sum(axis=1, keepdims=True)
            self.own[terms] -= OWN_RATE * decay * own_slope / np.sqrt(own_squares[terms])

    def _slopes(
        self, posts: sparse.csr_array, truth: np.ndarray, balance: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        terms, columns = np.unique(posts.indices, return_inverse=True)
        values = self._dropped(posts.data, TERM_DROPOUT)
        posts = sparse.csr_array((values, columns, posts.indptr), (len(truth), len(terms)))
        known = self._dropped(self.known[terms], FEATURE_DROPOUT)
        inner, weights = self._forward(terms, known)
        odds = np.exp(posts @ weights + self.intercepts)
        errors = (odds / odds.sum(axis=1, keepdims=True) - truth) * balance
        own = posts.T @ errors
        outputs = np.c_[own * ~self.negated[terms], own * self.negated[terms]]
        hidden = outputs @ self.second[:HIDDEN].T * (inner[:, :HIDDEN] > 0)
        return terms, own, [known.T @ hidden, inner.T @ outputs, errors.sum(axis=0)]

    def _forward(self, terms: np.ndarray | slice, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inner = np.c_[np.maximum(known @ self.first, 0), known]
        outputs = inner @ self.second
        return inner, np.where(self.negated[terms], outputs[:, 3:], outputs[:, :3]) + self.own[terms]

    def _dropped(self, values: np.ndarray, share: float) -> np.ndarray:
        return values * (self.random.random(values.shape, np.float32) > share) / (1 - share)

    def _initial(self, *shape: int) -> np.ndarray:
        return 0.05 * self.random.standard_normal(shape, np.float32)
