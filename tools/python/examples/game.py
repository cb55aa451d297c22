"""Klotski in a terminal, with hints: `python game.py [DISTANCE]`. Type a move such as `G down`, or `hint`."""

import sys

import puzzlebase


def main(distance: int) -> None:
    table = puzzlebase.build("klotski-steps")
    scorer = puzzlebase.Scorer(table)
    [level] = puzzlebase.levels(table, 1, depth=distance)
    # A score has the board after its moves, with each letter still on its block.
    score = scorer.score(level.state, "")
    while score.state and score.remaining:
        print(score.state.replace(" / ", "\n"))
        typed = input(f"Steps left: {score.remaining}. Your move? ")
        if typed == "hint":
            typed = str(table.best_moves(score.state)[0])
            print(f"Moving {typed}.")
        score = scorer.score(score.state, typed)
        if score.reason:
            print(score.reason)
    print("Solved.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
