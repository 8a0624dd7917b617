"""The rules on which cardrooms differ."""

from dataclasses import dataclass
from typing import Final, Literal

from doorcard.rules.stakes import whole_number


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    """A cardroom's own rules. The defaults are the `online` preset.

    >>> HouseRules(max_raises=4, open_pair=False, odd_chips="suit") == HouseRules.preset("tournament")
    True
    """

    #: Raises allowed after the round's bet.
    max_raises: int = 3
    #: Whether a round that begins with just two live players holding chips has no cap.
    heads_up_uncapped: bool = False
    #: Whether a pair showing on fourth street in `stud` allows the big bet.
    open_pair: bool = True
    #: Whether odd chips among tied players go clockwise from the button, or by highest card and suit.
    odd_chips: Literal["button", "suit"] = "button"

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_raises", whole_number(self.max_raises, "max_raises", least=0))
        for field in ("heads_up_uncapped", "open_pair"):
            if getattr(self, field) not in (True, False):
                raise ValueError(f"{field} must be True or False, not {getattr(self, field)!r}.")
        if self.odd_chips not in ("button", "suit"):
            raise ValueError(f"odd_chips must be 'button' or 'suit', not {self.odd_chips!r}.")

    @staticmethod
    def preset(name: str) -> "HouseRules":
        """The rules called `online`, `live` or `tournament`."""
        if not isinstance(name, str) or name not in PRESETS:
            choices = ", ".join(map(repr, PRESETS))
            raise ValueError(
                f"There are no house rules called {name!r}: choose {choices}, or give a HouseRules."
            )
        return PRESETS[name]


PRESETS: Final = {
    "online": HouseRules(),
    "live": HouseRules(max_raises=4, heads_up_uncapped=True, odd_chips="suit"),
    "tournament": HouseRules(max_raises=4, open_pair=False, odd_chips="suit"),
}
