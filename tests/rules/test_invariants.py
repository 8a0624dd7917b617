"""What holds in every game, preset and seat count, however tiny and uneven the stacks."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorcard import Hand, Stakes, events
from tests.cards.brute_force import DECK
from tests.rules.table import GAMES, PRESETS, happened, random_action, texts

pytestmark = [
    pytest.mark.parametrize("game", GAMES),
    pytest.mark.parametrize("rules", PRESETS),
    pytest.mark.parametrize("seats", range(2, 9)),
]


@st.composite
def tables(draw, game, rules, seats):
    small = draw(st.integers(2, 9))
    bring_in, big = draw(st.integers(1, small - 1)), draw(st.integers(small, 2 * small))
    stack = st.integers(1, 6) | st.integers(1, 30) | st.integers(20, 200)
    return {
        "game": game,
        "stakes": Stakes(draw(st.integers(0, 3)), bring_in, small, big),
        "stacks": draw(st.lists(stack, min_size=seats, max_size=seats)),
        "rules": rules,
        "button": draw(st.integers(0, seats - 1)),
    }


def draw_hand(data, game, rules, seats):
    """A table, its deck, and a random line that plays the hand to its end."""
    table, random = data.draw(tables(game, rules, seats)), Random(data.draw(st.integers(0, 2**32)))
    deck, folding = random.sample(DECK, len(DECK)), random.choice([0.01, 0.2, 1])
    hand, line = Hand(**table, deck=deck), []
    while not hand.is_over:
        line.append(random_action(hand, random, folding))
        hand.play(line[-1])
        # Each action but a check or a fold costs a chip.
        assert len(line) <= sum(table["stacks"]) + 6 * seats, "the hand does not end"
    return table, deck, line


def replay(table, deck, line):
    hand = Hand(**table, deck=deck)
    for action in line:
        hand.play(action)
    return hand


@settings(max_examples=15)
@given(data=st.data())
def test_every_hand_ends_with_its_chips_conserved_and_no_card_dealt_twice(game, rules, seats, data):
    table, deck, line = draw_hand(data, game, rules, seats)
    hand, chips = Hand(**table, deck=deck), sum(table["stacks"])
    for action in [*line, None]:
        view = hand.view(hand.to_act)
        assert (view.stacks, view.pot, view.street) == (hand.stacks, hand.pot, hand.street)
        assert (view.to_act, view.is_over, view.legal_actions) == (
            hand.to_act,
            not action,
            hand.legal_actions,
        )
        assert min(hand.stacks) >= 0
        assert sum(hand.stacks) + view.pot == chips
        if action:
            assert hand.stacks[hand.to_act] > 0
            assert not view.seats[hand.to_act].folded
            hand.play(action)

    assert (sum(hand.stacks), hand.legal_actions) == (chips, ())
    for seat, player in enumerate(view.seats):
        assert player.won <= sum(min(player.paid, other.paid) for other in view.seats)
        assert not (player.won and (player.folded or player.mucked))
        assert hand.stacks[seat] == table["stacks"][seat] - player.paid + player.won
    dealt = [card for event in happened(hand, events.Dealt) for card in event.cards]
    dealt += [event.card for event in happened(hand, events.CommunityDealt)]
    assert sorted(texts(dealt)) == sorted(deck[: len(dealt)])


def seen_by(viewer, happenings):
    """The cards that the rules let a viewer see, worked out from the dealer's events."""
    shown = {event.seat for event in happenings if isinstance(event, events.Showed)}
    seen = [event.card for event in happenings if isinstance(event, events.CommunityDealt)]
    for event in happenings:
        if isinstance(event, events.Dealt):
            up = {3: event.cards[2:], 7: ()}.get(event.street, event.cards)
            seen += event.cards if event.seat in {viewer, *shown} else up
    return set(texts(seen))


@settings(max_examples=10)
@given(data=st.data())
def test_a_view_never_depends_on_a_hidden_card(game, rules, seats, data):
    table, deck, line = draw_hand(data, game, rules, seats)
    random = Random(str(deck))
    finished = replay(table, deck, line)
    for viewer in (None, random.randrange(seats)):
        hand = replay(table, deck, played := line[: random.randint(0, len(line))])
        if random.random() < 0.3:
            hand, played = finished, line
        seen = seen_by(viewer, hand.events)
        view = hand.view(viewer)
        assert {card for seat in range(seats) for card in texts(view.cards(seat))} - {"??"} == seen

        # A mucked hand must stay beaten, so its cards only change places with each other.
        groups = [[card for card in deck if card not in seen]]
        for mucked in happened(hand, events.Mucked):
            groups.append([card for card in texts(hand.cards(mucked.seat)) if card not in seen])
            groups[0] = [card for card in groups[0] if card not in groups[-1]]
        swaps = {}
        for group in groups:
            swaps |= zip(group, random.sample(group, len(group)), strict=True)
        twin = replay(table, [swaps.get(card, card) for card in deck], played)
        assert twin.view(viewer) == view
        assert (repr(twin.view(viewer)), twin.view(viewer)._repr_html_()) == (repr(view), view._repr_html_())


@settings(max_examples=5)
@given(data=st.data())
def test_a_view_of_the_past_shows_what_could_be_seen_then_and_no_more(game, rules, seats, data):
    table, deck, line = draw_hand(data, game, rules, seats)
    hand, viewer = replay(table, deck, line), data.draw(st.none() | st.integers(0, seats - 1))
    happenings, last = hand.events, hand.view(viewer)
    for upto in Random(str(deck)).sample(range(len(happenings) + 1), 6):
        view, seen = hand.view(viewer, upto=upto), seen_by(viewer, happenings[:upto])
        written = repr((view.seats, view.community, view.events))
        assert {card for card in DECK if f"'{card}'" in written} == seen
        assert view.events == last.events[:upto]
        assert sum(view.stacks) + view.pot == sum(table["stacks"])


@settings(max_examples=5)
@given(data=st.data())
def test_a_copy_or_a_pickle_from_any_point_plays_on_alike_and_apart(game, rules, seats, data):
    table, deck, line = draw_hand(data, game, rules, seats)
    point = data.draw(st.integers(0, len(line)))
    hand, finished = replay(table, deck, line[:point]), replay(table, deck, line)
    before = hand.view(0)
    for twin in (hand.copy(), copy.copy(hand), copy.deepcopy(hand), pickle.loads(pickle.dumps(hand))):
        assert twin.view(0) == before
        for action in line[point:]:
            twin.play(action)
        assert (twin.events, twin.stacks) == (finished.events, finished.stacks)
        assert (hand.view(0), hand.stacks) == (before, before.stacks)
