"""Deal named cards and play a line, in the words of the table."""

from doorcard import Hand, Stakes

GAMES = ("stud", "stud8", "razz")
PRESETS = ("online", "live", "tournament")
STAKES = Stakes(ante=40, bring_in=50, small_bet=200, big_bet=400)
#: In stud, seat 1 brings in, seat 2 pairs sevens on fourth street, and seat 0 ends with the best hand.
DEAL_A = ("As Ah 2d Kc 9s 4h 3d", "9c 8c 2c Td Js 5c 6h", "Jh Th 7d 7s 3c Qd 8h")
FOUR_HANDED = (*DEAL_A, "Qs 6s 8d 4c 2h Kd 9h")
#: Six cards each. Only the four aces are left, and one gives seats 0 and 1 the same straight.
EIGHT_HANDED = (
    "Kc Qd Jc Td 2c 3d",
    "Kd Qc Jd Tc 2d 3c",
    "Kh Ks 4c 5d 8h 9s",
    "Qh Qs 4d 5h 8s 9c",
    "Jh Js 4h 6c 7d 9d",
    "Th Ts 4s 6d 7c 9h",
    "2h 2s 5c 6h 7s 8c",
    "3h 3s 5s 6s 7h 8d",
)
#: A line that takes three players to fourth street, with 90 paid by each.
LIMPED = "bring_in, call, call"


def deal(game="stud", cards=DEAL_A, line="", *, stakes=STAKES, short=None, **options):
    """A hand after `line`. Stacks are 4000 but for the `short` ones, given as {seat: chips}."""
    stacks = [(short or {}).get(seat, 4000) for seat in range(len(cards))]
    return play(Hand(game, stakes, stacks, cards=cards, **{"seed": 0} | options), line)


def play(hand, line):
    """Play a line such as "bring_in, raise 400, fold". "..." checks and calls to the end of the hand."""
    for step in filter(None, map(str.strip, line.split(","))):
        if step == "...":
            call_down(hand)
        else:
            kind, *to = step.split()
            hand.play(kind, *map(int, to))
    return hand


def call_down(hand, until_street=8):
    while not hand.is_over and hand.street < until_street:
        hand.play(next(action for action in hand.legal_actions if action.kind != "fold"))
    return hand


def turn(hand):
    """Whose turn it is and what they may do, such as "seat 1: fold, call 50"."""
    return f"seat {hand.to_act}: {', '.join(map(str, hand.legal_actions))}"


def texts(cards):
    return [str(card or "??") for card in cards]


def happened(hand, kind):
    return [event for event in hand.events if isinstance(event, kind)]


def random_action(hand, random, folding=0.15):
    """Any legal action, but a fold seldom enough that hands reach a showdown."""
    weights = [folding if action.kind == "fold" else 1 for action in hand.legal_actions]
    return random.choices(hand.legal_actions, weights)[0]
