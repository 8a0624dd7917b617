"""What `score_high` and `score_low` take, and what they refuse."""

import numpy as np
import pytest

from doorcard import score_high, score_low

pytestmark = pytest.mark.parametrize("score", [score_high, score_low])


def random_rows(count, width=7):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(0).permuted(decks, axis=1)[:, :width].copy()


def test_a_row_scores_the_same_alone_as_among_thousands(score):
    rows = random_rows(2500)
    assert score(rows).tolist() == [score([row])[0] for row in rows]


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int32", ">i4", "int64", "uint64"])
def test_any_integer_type_will_do(score, dtype):
    rows = random_rows(50)
    assert score(rows.astype(dtype)).tolist() == score(rows).tolist()


def test_any_memory_layout_will_do(score):
    rows = random_rows(50)
    for strided in (np.asfortranarray(rows), rows[::-2], rows[:, 1:6], np.broadcast_to(rows[0], (9, 7))):
        assert score(strided).tolist() == score(strided.tolist()).tolist()


def test_the_callers_array_is_left_as_it_was(score):
    rows = random_rows(50)
    score(rows)
    assert rows.flags.writeable
    assert (rows == random_rows(50)).all()


def test_no_rows_give_no_scores(score):
    assert score(np.empty((0, 7), np.uint8)).shape == (0,)


@pytest.mark.parametrize("width", [5, 6, 7])
def test_a_bad_or_repeated_code_is_found_wherever_it_is(score, width):
    good = random_rows(5000, width)
    for row in (0, 1023, 1024, 3333, 4999):
        for place in range(width):
            for code in (52, 63, 64, 128, 255, good[row, place - 1]):
                rows = good.copy()
                rows[row, place] = code
                cause = f"{code}: card codes run" if code > 51 else rf".. \(code {code}\) twice"
                with pytest.raises(ValueError, match=f"Row {row} holds {cause}"):
                    score(rows)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0, 1, 2, 3, 256 + 4]], "holds 260"),
        ([[0, 1, 2, 3, -252]], "holds -252"),
        ([[0, 1, 2, 3, 4.5]], "whole numbers"),
        ([["As", "Ks", "Qs", "Js", "Ts"]], "whole numbers"),
        ([0, 1, 2, 3, 4], "one row of card codes for each hand"),
        ([[[0, 1, 2, 3, 4]]], "one row of card codes for each hand"),
        ([[0, 1, 2, 3]], "five to seven cards"),
        ([[0, 1, 2, 3, 4, 5, 6, 7]], "five to seven cards"),
    ],
)
def test_what_is_not_rows_of_codes_is_refused(score, rows, cause):
    with pytest.raises(ValueError, match=cause):
        score(rows)
