"""A second dealer, slow and plain, that follows the numbered rules and shares no code with the kernels."""

from itertools import combinations

from tests.cards.brute_force import ACE_HIGH, ACE_LOW, best, high, is_eight_or_better, low


class ReferenceDealer:
    """`cards` holds what each seat will be dealt, as texts, a community card last."""

    def __init__(self, game, stakes, stacks, rules, button, cards):
        self.game, self.stakes, self.rules, self.cards = game, stakes, rules, cards
        self.seats = len(stacks)
        self.stacks, self.paid = list(stacks), [0] * self.seats
        self.live = [(button + step) % self.seats for step in range(1, self.seats + 1)]
        self.dealt, self.shown = [0] * self.seats, []
        self.street, self.community, self.last_to_wager = 3, False, None

    def turns(self):
        """Yields (street, seat, legal actions), and is sent the action taken, as (kind, total)."""
        for seat in self.live:
            self.put_in(seat, min(self.stakes.ante, self.stacks[seat]))
        for street in range(3, 8):
            self.street = street
            self.community = self.street == 7 and 52 - sum(self.dealt) < len(self.live)
            for seat in self.live:
                self.dealt[seat] = self.street
            if len(self.with_chips()) > 1:
                yield from self.betting_round()
            if len(self.live) == 1:
                self.stacks[self.live[0]] += sum(self.paid)
                return
            someone_all_in = len(self.with_chips()) < len(self.live)
            if someone_all_in and not self.shown and (self.street == 7 or len(self.with_chips()) < 2):
                self.shown = self.showing_order()
        self.shown = self.shown or self.show_or_muck()
        self.settle()

    def put_in(self, seat, chips):
        self.stacks[seat] -= chips
        self.paid[seat] += chips

    def with_chips(self):
        return [seat for seat in self.live if self.stacks[seat]]

    def clockwise_from(self, first):
        return sorted(self.live, key=lambda seat: (seat - first) % self.seats)

    def board(self, seat):
        return self.cards[seat][2 : min(self.street, 6)]

    def best_board(self):
        value = low if self.game == "razz" else high
        return max(self.live, key=lambda seat: value(self.board(seat)))

    def worst_door_card(self):
        pick, ranks = (max, ACE_LOW) if self.game == "razz" else (min, ACE_HIGH)
        return pick(self.live, key=lambda seat: by_rank_and_suit(self.cards[seat][2], ranks))

    def bet_sizes(self):
        paired = self.street == 4 and any(high(self.board(seat))[0] for seat in self.live)
        if paired and self.game == "stud" and self.rules.open_pair:
            return [self.stakes.small_bet, self.stakes.big_bet]
        return [self.stakes.small_bet if self.street < 5 else self.stakes.big_bet]

    def betting_round(self):
        third, sizes = self.street == 3, self.bet_sizes()
        uncapped = self.rules.heads_up_uncapped and len(self.with_chips()) == 2
        bets, acted = [0] * self.seats, set()
        call, last_full, full_wagers, bringing_in = self.stakes.bring_in if third else 0, 0, 0, third
        start = self.worst_door_card() if third else self.best_board()
        while len(self.live) > 1:
            waiting = [
                seat
                for seat in self.clockwise_from(start)
                if self.stacks[seat] and (seat not in acted or bets[seat] < call)
            ]
            if not waiting:
                break
            seat = waiting[0]
            rivals = [rival for rival in self.live if rival != seat]
            if len(self.with_chips()) == 1 and all(bets[rival] <= bets[seat] for rival in rivals):
                break

            most = bets[seat] + self.stacks[seat]
            if bringing_in:
                legal = [("bring_in", min(call, most))]
            else:
                legal = [("fold", None), ("call", min(call, most)) if call > bets[seat] else ("check", None)]
            answerable = any(bets[rival] + self.stacks[rival] > call for rival in rivals)
            under_cap = uncapped or full_wagers <= self.rules.max_raises
            if most > call and answerable and under_cap and seat not in acted:
                wager = "raise" if full_wagers else "complete" if call else "bet"
                legal += [(wager, to) for to in sorted({min(last_full + size, most) for size in sizes})]

            kind, to = yield self.street, seat, legal
            if kind == "fold":
                self.live.remove(seat)
            elif to:
                self.put_in(seat, to - bets[seat])
                bets[seat] = to
            if kind in ("complete", "bet", "raise"):
                call, self.last_to_wager = to, seat if self.street == 7 else None
                if to - last_full >= self.stakes.big_bet:
                    sizes = sizes[-1:]
                if 2 * (to - last_full) >= sizes[0]:
                    last_full, full_wagers, acted = to, full_wagers + 1, set()
            acted.add(seat)
            start, bringing_in = seat + 1, False
        *_, second, top = sorted(bets)
        self.put_in(bets.index(top), second - top)

    def halves(self, seat):
        """The seat's hand for each half that it can win."""
        hands = {}
        if self.game != "razz":
            hands[high] = best(high, self.cards[seat])
        if self.game != "stud":
            value = best(low, self.cards[seat])
            if self.game == "razz" or is_eight_or_better(value):
                hands[low] = value
        return hands

    def showing_order(self):
        return self.clockwise_from(self.best_board() if self.last_to_wager is None else self.last_to_wager)

    def show_or_muck(self):
        shown, to_beat = [], {}
        for seat in self.showing_order():
            good = {half: hand for half, hand in self.halves(seat).items() if hand >= to_beat.get(half, hand)}
            if good:
                shown.append(seat)
                to_beat |= good
        return shown

    def settle(self):
        hands, below = {seat: self.halves(seat) for seat in self.live}, 0
        for level in sorted({self.paid[seat] for seat in self.live}):
            pot = sum(min(paid, level) - min(paid, below) for paid in self.paid)
            contenders = [seat for seat in self.live if self.paid[seat] >= level]
            halves = [half for half in (high, low) if any(half in hands[seat] for seat in contenders)]
            for half, chips in zip(halves, share(pot, len(halves)), strict=True):
                top = max(hands[seat][half] for seat in contenders if half in hands[seat])
                winners = [seat for seat in contenders if hands[seat].get(half) == top]
                if self.rules.odd_chips == "suit" and len(winners) > 1:
                    winners.sort(key=lambda seat: highest_that_can_play(half, self.cards[seat]), reverse=True)
                for seat, won in zip(winners, share(chips, len(winners)), strict=True):
                    self.stacks[seat] += won
            below = level


def by_rank_and_suit(card, ranks):
    return ranks[card[0]], "cdhs".index(card[1])


def highest_that_can_play(half, cards):
    top, ranks = best(half, cards), ACE_LOW if half is low else ACE_HIGH
    playing = {card for five in combinations(cards, 5) if half(five) == top for card in five}
    return max(by_rank_and_suit(card, ranks) for card in playing)


def share(chips, ways):
    """Even shares, the odd chips going to the first."""
    return [chips // ways + (place < chips % ways) for place in range(ways)]
