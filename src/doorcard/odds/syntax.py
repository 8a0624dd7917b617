"""Reading a range. docs/odds.md describes the notation."""

from functools import cache, reduce
from itertools import groupby
from typing import Final

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError

from doorcard.cards.card import RANKS, SUIT_SPELLINGS
from doorcard.odds.errors import SpotError
from doorcard.odds.patterns import (
    ANY_RANK,
    ANY_SUIT,
    Joined,
    Pattern,
    Range,
    Slot,
    followed_by,
    padded,
    rewrite,
    width,
)
from doorcard.odds.spans import NEEDS_A_RANK, Ladder
from doorcard.rules.games import Game

MAX_DEPTH: Final = 20
_SUIT: Final = f"[{''.join(SUIT_SPELLINGS)}wxyzWXYZ]"
_GRAMMAR: Final = rf"""
    hand: either ["|" either]
    either: both ("," both)*
    both: sequence (BUT sequence)*
    sequence: (CARD | SIGN | group | bracketed | unpaired)+
    ?group: "(" either ")"
    bracketed: "[" either CLOSE
    unpaired: OPEN either "}}"

    CARD: /(10|[2-9tjqkaronTJQKARON*]){_SUIT}?|{_SUIT}/
    CLOSE: /\]{_SUIT}?/
    OPEN: "{{"
    SIGN: "+" | "-"
    BUT: ":" | "!"
    %ignore /[\s\ufe0e\ufe0f]+/
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="hand", parser="lalr")


def parse_range(text: str, game: Game) -> tuple[Range, int]:
    """The range, and how many of its first cards are down cards, whose order does not matter."""
    depth = 0
    for column, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth > MAX_DEPTH:
            raise SpotError("too_wide", f"brackets nest more than {MAX_DEPTH} deep.", column)
    try:
        return _Reader(Ladder.of(game)).transform(_parser().parse(text))
    except UnexpectedCharacters as error:
        cause = f"{error.char!r} is no rank (2-9, T, J, Q, K, A), suit (c, d, h, s) or part of a range."
        raise SpotError("syntax", cause, error.pos_in_stream) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise SpotError("syntax", "the range ends too soon.", len(text)) from None
        raise SpotError(
            "syntax", f"{error.token.value!r} cannot stand here.", error.token.start_pos
        ) from None
    except VisitError as error:
        raise error.orig_exc from None


@v_args(inline=True)
class _Reader(Transformer[Token, tuple[Range, int]]):
    def __init__(self, ladder: Ladder) -> None:
        super().__init__()
        self._ladder = ladder

    def hand(self, down: Range, up: Range | None) -> tuple[Range, int]:
        if up is None:
            return down, 2
        if width(down) > 3 or width(up) > 4:
            raise SpotError(
                "too_many_cards",
                "a hand has at most three down cards before the | and four up cards after it.",
            )
        down_cards = max(width(down), 2)
        return followed_by(padded(down, down_cards), up), down_cards

    def either(self, *parts: Range) -> Range:
        return parts[0] if len(parts) == 1 else Joined(",", parts)

    def both(self, tree: Range, *rest: Range | Token) -> Range:
        for operator, part in zip(rest[::2], rest[1::2], strict=True):
            assert not isinstance(part, Token)
            tree = Joined(str(operator), (tree, part))
        return tree

    def sequence(self, *items: Range | Token) -> Range:
        pieces: list[Range | Token | list[Slot]] = []
        for are_cards, group in groupby(items, lambda item: isinstance(item, Token) and item.type == "CARD"):
            run = list(group)
            pieces += [[_slot(card) for card in run if isinstance(card, Token)]] if are_cards else run
        # A lone dash between two runs is a span. Several, as in `8-8-8-`, each mean "or lower".
        signs = [piece for piece in pieces if isinstance(piece, Token)]
        parts: list[Range] = []
        while pieces:
            piece = pieces.pop(0)
            if isinstance(piece, Pattern | Joined):
                parts.append(piece)
            elif isinstance(piece, Token):
                raise SpotError("syntax", NEEDS_A_RANK, _column(piece))
            elif not (pieces and isinstance(sign := pieces[0], Token)):
                parts.append(Pattern(tuple(piece)))
            elif signs == ["-"] and len(pieces) > 1 and isinstance(last := pieces[1], list):
                parts.append(self._ladder.between(piece, last, _column(sign)))
                del pieces[:2]
            else:
                parts.append(self._ladder.open_ended(piece, 1 if sign == "+" else -1, _column(sign)))
                del pieces[0]
        return reduce(followed_by, parts)

    def bracketed(self, tree: Range, close: Token) -> Range:
        suit = _slot(close.update(value="*" + close[1:]))

        def suited(slot: Slot) -> Slot:
            return slot._replace(
                suits=slot.suits & suit.suits, suit_variable=suit.suit_variable or slot.suit_variable
            )

        return rewrite(tree, lambda slots: Pattern(tuple(map(suited, slots))))

    def unpaired(self, brace: Token, tree: Range) -> Range:
        def marked(slot: Slot) -> Slot:
            return slot._replace(unpaired=slot.unpaired | {_column(brace)})

        return rewrite(tree, lambda slots: Pattern(tuple(map(marked, slots))))


def _column(token: Token) -> int:
    return token.start_pos or 0


def _slot(token: Token) -> Slot:
    text = token.replace("10", "T")
    rank, suit = (
        ("*", text) if text in SUIT_SPELLINGS or text.lower() in "wxyz" else (text[0].upper(), text[1:])
    )
    return Slot(
        1 << RANKS.index(rank) if rank in RANKS else ANY_RANK,
        1 << SUIT_SPELLINGS[suit] if suit in SUIT_SPELLINGS else ANY_SUIT,
        rank if rank in "RON" else "",
        "" if suit in SUIT_SPELLINGS else suit.lower(),
        column=_column(token),
    )
