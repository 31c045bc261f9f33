"""Boards with known answers."""

import numpy as np

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
TWO_SOLUTIONS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
# No givens clash, but r1c3 must be 4.
UNSOLVABLE = "531" + PUZZLE[3:]
CONFLICT = "535" + PUZZLE[3:]
EMPTY = "." * 81
SMALL, SMALL_SOLUTION = ".1..2..4...2....", "4123231414323241"


def cells(text):
    return [0 if sign == "." else int(sign, 36) for sign in text]


def array(*texts, dtype=np.uint8):
    return np.array([cells(text) for text in texts], dtype)
