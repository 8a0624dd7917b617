"""The odds calculator's page, and equity at a table."""

import json
import re
from importlib.resources import files
from typing import get_args

import pytest
from playwright.sync_api import expect

from doorcard.odds.errors import Problem
from tests.browser.friends import one_hand, wager
from tests.browser.test_accessibility import LOOKS, violations
from tests.web.client import Client

HI_LO = "game=stud8&hand=As2s3d7s&hand=KhKd9c4d&dead=5s4cQhJd"


@pytest.fixture(autouse=True)
def _compiled(room):
    Client(room.url).post("odds", {"hands": ["AsAhKd2c3c", "9c8c7c2d3d"]})


def field(visitor, name):
    return visitor.page.get_by_role("textbox", name=name, exact=True)


def card(visitor, name):
    return visitor.page.locator("dc-deck").get_by_role("button", name=name)


def shares(visitor):
    return expect(visitor.page.locator("dc-odds-result strong"))


def status(visitor):
    return visitor.page.locator("main").get_by_role("status")


def test_tapping_and_typing_give_odds_and_a_link_to_them(room, visit):
    ada = visit(f"{room.url}/odds")
    for name in ("ace of spades", "two of clubs", "ace of hearts", "two of clubs", "king of diamonds"):
        card(ada, name).click()
    expect(field(ada, "Hand 1")).to_have_value("As Ah Kd")
    field(ada, "Hand 2").press_sequentially("9c 8c 7c")
    shares(ada).to_have_text(["56.3%", "43.7%"])
    expect(status(ada)).to_have_text("Exact, over all 18,265,297,050 deals.")

    ada.button("Add a hand").click()
    field(ada, "Hand 3").fill("TT+|2d")
    field(ada, "Dead cards").fill("3♠")
    expect(ada.page.locator(".hands.stale")).to_have_count(0)
    expect(status(ada)).to_contain_text("Sampled")
    bo = visit(ada.page.locator("input[readonly]").input_value())
    expect(field(bo, "Hand 3")).to_have_value("TT+|2d")
    expect(field(bo, "Dead cards")).to_have_value("3♠")
    ada.button("Remove").last.click()
    field(ada, "Dead cards").fill("")
    shares(ada).to_have_text(["56.3%", "43.7%"])


def test_the_grid_shows_what_each_next_card_does(room, visit):
    # Nine spades of 39 cards make the flush, which wins, and nothing else does.
    ada = visit(f"{room.url}/odds#hand=2s4s9sJs7d3h&hand=AcAdAhKc8d6c5h")
    shares(ada).to_have_text(["23.1%", "76.9%"])
    expect(card(ada, "queen of spades").locator("b")).to_have_text("+77")
    expect(card(ada, "queen of hearts").locator("b")).to_have_text("-23")
    expect(card(ada, "two of spades").locator("b")).to_have_text("")


def test_an_error_marks_its_place_and_takes_the_figures_away(room, visit):
    ada = visit(f"{room.url}/odds#{HI_LO}")
    shares(ada).to_have_text(["58.4%", "41.6%"])
    field(ada, "Dead cards").fill("  5s Kh")
    expect(status(ada)).to_contain_text("Dead cards: This card is already in use.")
    expect(status(ada).locator("mark")).to_have_text("Kh")
    expect(field(ada, "Dead cards")).to_have_attribute("aria-invalid", "true")
    shares(ada).to_have_text(["–", "–"])


@LOOKS
def test_axe_finds_no_violation(room, visit, axe, size, scheme):
    ada = visit(f"{room.url}/odds#{HI_LO}", size, color_scheme=scheme, reduced_motion="reduce")
    shares(ada).to_have_text(["58.4%", "41.6%"])
    ada.page.locator("main details").evaluate_all("all => all.forEach((details) => (details.open = true))")
    assert violations(ada, axe) == []
    field(ada, "Hand 2").fill("(KK")
    expect(status(ada)).to_contain_text("The range ends too soon")
    assert violations(ada, axe) == []


def test_every_problem_has_its_words():
    words = json.loads((files("doorcard.web") / "static/locales/en.json").read_text(encoding="utf-8"))
    assert {key.removeprefix("odds.error.") for key in words if "odds.error." in key} == set(
        get_args(Problem)
    )


def test_all_in_seats_show_their_equity(room, visit):
    table, _, friends = one_hand(room, ["Ada", "Bo"], [400, 400], [None, None], pace=1)
    ada = visit(table["link"], client=friends[0][0])
    ada.own_cards()
    for _, tab in friends:
        tab.play_on(wager)
    expect(ada.page.locator(".live-equity:visible")).to_have_text([re.compile(r"^Equity [\d.]+%$")] * 2)
