"""Teaches a small network the 8-puzzle's best moves, and lets it play boards that it has never seen."""

import numpy as np
from numpy.typing import NDArray

import puzzlebase

DEPTHS = range(1, 15)
HIDDEN_UNITS = 128
BATCHES = 3000
BATCH_SIZE = 256
LEARNING_RATE = 0.5
MOST_MOVES = 30

Floats = NDArray[np.float64]


def main() -> None:
    table = puzzlebase.build("8-puzzle")
    # So many of each distance. In a uniform sample, the last moves of a game would hardly come up.
    boards = np.concatenate([table.sample_array(5000, depth, seed=depth) for depth in DEPTHS])
    # A board and its mirror image are always in the same split.
    splits = table.splits(boards, {"train": 90, "test": 10})
    train, test = boards[splits["train"]], np.unique(boards[splits["test"]], axis=0)

    def inputs_of(boards: NDArray[np.unsignedinteger]) -> Floats:
        return table.stickers(boards, one_hot=True).reshape(len(boards), -1).astype(np.float64)

    random = np.random.default_rng(1)
    first = random.normal(0, 0.1, (inputs_of(train[:1]).size, HIDDEN_UNITS))
    second = random.normal(0, 0.1, (HIDDEN_UNITS, len(table.moves)))

    def forward(inputs: Floats, legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ first, 0)
        weights = np.exp(hidden @ second) * legal
        return hidden, weights / weights.sum(1, keepdims=True)

    for _ in range(BATCHES):
        batch = random.choice(train, BATCH_SIZE)
        inputs, best = inputs_of(batch), table.best_moves_many(batch)
        hidden, chances = forward(inputs, table.legal_moves(batch))
        error = (chances - best / best.sum(1, keepdims=True)) / BATCH_SIZE
        first -= LEARNING_RATE * inputs.T @ (error @ second.T * (hidden > 0))
        second -= LEARNING_RATE * hidden.T @ error

    legal = table.legal_moves(test)
    for _ in range(MOST_MOVES):
        choices = forward(inputs_of(test), legal)[1].argmax(1)
        test, legal = table.step(test, np.where(table.query_many(test) == 0, puzzlebase.NO_MOVE, choices))
    print(f"It solves {np.mean(table.query_many(test) == 0):.0%} of the boards that it has not seen.")


if __name__ == "__main__":
    main()
