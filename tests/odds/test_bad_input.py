"""What cannot be answered is refused, with a pointer to the place."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorcard import equity
from doorcard.odds.errors import SpotError
from tests.odds.every_deal import GAMES

RIVAL = "9c8c7c"


def refusal(hands, game="stud", **options):
    with pytest.raises(SpotError) as refused:
        equity(game, hands, **options)
    return refused.value


@pytest.mark.parametrize(
    ("problem", "marked"),
    [
        ("repeated", "As Kd ^As"),
        ("repeated", "As Kd ^9c"),
        ("repeated", "TT+|^9c"),
        ("repeated", "TT+|2d ^2d"),
        ("too_many_cards", "AsAhKd2c3c4c5c^6c"),
        ("too_many_cards", "AA*****^*"),
        ("too_many_cards", "AA|2345^6"),
        ("too_many_cards", "AAK^K|2"),
        ("syntax", "As^1h"),
        ("syntax", "^??9d"),
        ("syntax", "(AA^"),
        ("syntax", "AA^)"),
        ("syntax", "AA|K^|Q"),
        ("syntax", "*^+"),
        ("syntax", "TT^-7"),
        ("syntax", "AK^s"),
        ("syntax", "QQ+,aq^o|2d"),
        ("syntax", "A-2^-3"),
        ("syntax", "As-Ah^-Kd"),
        ("syntax", "As2s8^-"),
        ("comma", "As Ah^, Kd"),
        ("comma", "A^, A, K"),
        ("comma", "As^, Ah, *"),
        ("comma", "As^, Ah | Kd"),
        ("comma", "AsAh | Kd^, 2d"),
        ("comma", "[As^, Ah] Kd"),
        ("comma", "TT+^, 2d"),
        ("too_wide", "(" * 20 + "^(A" + ")" * 21),
    ],
)
def test_an_error_points_at_its_place(problem, marked):
    text, column = marked.replace("^", ""), marked.index("^")
    error = refusal([RIVAL, text])
    assert (error.problem, error.field, error.column) == (problem, 1, column)
    assert str(error).splitlines()[-2:] == [f"  {text}", f"  {' ' * column}^"]


@pytest.mark.parametrize("text", ["TT+|Kc, {8-8-8-}", "TT+|Kc, A2|3", "(TT+|Kc)"])
def test_a_choice_between_whole_hands_with_a_bar_is_explained(text):
    assert "a range has one |" in str(refusal([RIVAL, text]))


def test_a_repeated_card_names_both_places():
    error = refusal(["AsKs2d", RIVAL], dead="2c Ks")
    assert str(error).startswith("Ks appears twice: in hand 1 and in the dead cards.")
    assert (error.field, error.column) == ("dead", 3)


@pytest.mark.parametrize("trials", [None, 1000])
@pytest.mark.parametrize(
    ("hands", "problem"),
    [
        (["AA:KK", RIVAL], "empty"),
        (["AA", "AsAhAd"], "empty"),
        (["AA"] * 3, "impossible"),
        (["AA|2c3c4c5c", "AA|2d3d4d5d", "A*|2h3h4h5h"], "impossible"),
        (["{5-5-5-}"] * 7, "impossible"),
        (["*******"] * 8, "deck"),
        (["", RIVAL], "syntax"),
        (["As" + " " * 499, RIVAL], "too_wide"),
        (["{*****}", RIVAL], "too_wide"),
        (["[22+][22+][22+]", RIVAL], "too_wide"),
        (["{****}", "{****}*"], "too_wide"),
        ([",".join(["[22+][22+]"] * 6), RIVAL], "too_wide"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_spots_that_cannot_be_dealt_or_are_too_large(hands, problem, trials):
    assert refusal(hands, trials=trials).problem == problem


def test_a_deck_without_even_a_community_card():
    assert refusal(["*"] * 8, dead="2c3c4c*").problem == "deck"


@pytest.mark.parametrize("text", ["{****}", "AA" + "!KK" * 166, "A" + "!K" * 249, "(" * 20 + "AA" + ")" * 20])
def test_the_limits_themselves_are_allowed(text):
    assert equity("stud", [text, "*"], trials=10).deals == 10


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": "holdem"},
        {"game": None},
        {"hands": "AsAhKd"},
        {"hands": None},
        {"hands": [RIVAL]},
        {"hands": ["*"] * 9},
        {"hands": [RIVAL, None]},
        {"hands": [RIVAL, b"As"]},
        {"dead": None},
        {"dead": "A"},
        {"community": "2c3c"},
        {"trials": 0},
        {"trials": 1.5},
        {"trials": 10**13},
        {"threads": 0},
        {"seed": "one"},
        {"next_card_for": 2},
        {"next_card_for": -1},
        {"seconds": math.nan},
        {"seconds": None},
        {"progress": True},
    ],
    ids=str,
)
def test_bad_arguments(arguments):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        equity(**{"game": "stud", "hands": ["AsAhKd", RIVAL], "trials": 10} | arguments)


CARDS = st.sampled_from([*"AAKT852*sxyRO♠", "As", "Kd", "9c", "10", "8-", "T+", "A-5", "TT-77", "Ax"])
RANGES = st.recursive(
    CARDS,
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["", "", *" ,:!|+-"]), inner).map("".join),
        st.tuples(st.sampled_from(["(%s)", "[%s]", "[%s]s", "{%s}"]), inner).map(
            lambda pair: pair[0] % pair[1]
        ),
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(st.sampled_from(GAMES), RANGES | st.text("AK2sx*+-,:!|()[]{} ", max_size=12) | st.text(max_size=5))
def test_any_text_is_answered_or_refused(game, text):
    with suppress(SpotError):
        result = equity(game, [text, RIVAL], trials=50, seed=0, threads=1)
        assert sum(player.equity for player in result.players) == pytest.approx(1)
