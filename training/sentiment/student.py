"""The small model that ships, which learns to give the teacher's ratings.

Each term and each common pair of words has a row of weights. A text's rows are summed, and the sums pass
through one layer of rectified units. sql/sentiment/text_sentiment.sql does the same.
"""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse

UNITS = 8
EPOCHS = 3
BATCH = 2048
RATE = 0.5  # AdaGrad's, for the rows
LAYER_RATE = 0.01


@dataclass(frozen=True)
class Student:
    weights: np.ndarray  # a row for each term or pair
    offsets: np.ndarray  # one for each unit
    outputs: np.ndarray  # what each unit adds to the log-odds of negative and of positive
    intercepts: np.ndarray


def fit(texts: sparse.csr_array, ratings: np.ndarray, plain: np.ndarray) -> Student:
    """`texts` has a column for each term or pair. `plain` has a negated word's plain column, or -1.

    A negated word's row is its own plus a shared function of the plain word's, so it need not have been seen.
    """
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    rows = 0.02 * random.standard_normal((texts.shape[1], UNITS), np.float32)
    squares = np.full((len(rows), 1), 0.05, np.float32)
    offsets, output = torch.zeros(UNITS, requires_grad=True), torch.nn.Linear(UNITS, 2)
    negation = torch.nn.Linear(2 * UNITS, UNITS, bias=False)
    torch.nn.init.zeros_(negation.weight)
    optimizer = torch.optim.Adam([offsets, *output.parameters(), *negation.parameters()], LAYER_RATE)

    def weights_of(columns: np.ndarray, own: torch.Tensor) -> torch.Tensor:
        negated = np.flatnonzero(plain[columns] >= 0)
        base = torch.tensor(rows[plain[columns[negated]]])
        return own.index_add(0, torch.tensor(negated), negation(torch.cat([base, -base], 1).relu()))

    order = np.concatenate([random.permutation(len(ratings)) for _ in range(EPOCHS)])
    batches = np.array_split(order, -(-len(order) // BATCH))
    for step, batch in enumerate(batches):
        decay = min(1, 2 * (1 - step / len(batches)))
        some = texts[batch]
        columns, places = np.unique(some.indices, return_inverse=True)
        some = sparse.csr_array((some.data, places, some.indptr), (len(batch), len(columns)))
        weights = weights_of(columns, torch.tensor(rows[columns]))
        sums = torch.tensor(some @ weights.detach().numpy(), requires_grad=True)
        negative, positive = output((sums + offsets).relu()).T
        logits = torch.stack([negative, 0 * negative, positive], 1)
        torch.nn.functional.cross_entropy(logits, torch.tensor(ratings[batch]), reduction="sum").backward()
        slopes = some.T @ np.asarray(sums.grad)
        weights.backward(torch.tensor(slopes))
        optimizer.param_groups[0]["lr"] = LAYER_RATE * decay
        optimizer.step()
        optimizer.zero_grad()
        squares[columns] += (slopes**2).sum(axis=1, keepdims=True)
        rows[columns] -= RATE * decay * slopes / np.sqrt(squares[columns])
    parts = weights_of(np.arange(len(rows)), torch.tensor(rows)), offsets, output.weight.T, output.bias
    return Student(*(part.detach().numpy() for part in parts))
