"""axe finds no violation on any page or dialog, light or dark, on a phone or a desktop."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import fold, one_hand, open_table, wager
from tests.browser.visitor import DESKTOP, PHONE, STAY
from tests.web.client import stay

LOOKS = pytest.mark.parametrize(
    ("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["dark phone", "light desktop"]
)


def violations(visitor, axe):
    visitor.page.evaluate(f"window.axe || void (0, () => {{ {axe} }})()")
    found = visitor.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


@LOOKS
def test_the_home_page_and_a_dead_link(room, visit, axe, size, scheme):
    open_table(room)
    ada = visit(room.owner_link, size, color_scheme=scheme)
    expect(ada.page.get_by_role("heading", name="Your tables")).to_be_visible()
    ada.page.get_by_text("More options").first.click()
    assert violations(ada, axe) == []
    ada.button("Host a table").click()
    ada.dialog.get_by_text("More options").click()
    ada.dialog.get_by_label("House rules").select_option("custom")
    assert violations(ada, axe) == []
    ada.page.goto(f"{room.url}/table/0")
    expect(ada.page.get_by_role("status")).to_contain_text("no table here")
    assert violations(ada, axe) == []


@LOOKS
def test_a_table_and_each_of_its_dialogs(room, visit, axe, size, scheme):
    owner, table = open_table(room, clock=120)
    ada = visit(table["link"], size, client=owner, color_scheme=scheme, reduced_motion="reduce")
    expect(ada.in_dialog("Sit down")).to_be_visible()
    assert violations(ada, axe) == []
    ada.sit("Ada")
    assert violations(ada, axe) == []
    ada.button("Add a bot").first.click()
    expect(ada.button(STAY)).to_be_visible()
    expect(ada.page.get_by_role("status").filter(has_text="Your turn: ")).to_have_count(1)
    assert violations(ada, axe) == []

    for item in (
        "Top up",
        "Ledger",
        "Players",
        "Use another device",
        "Preferences",
        "Table settings",
        "Close the table",
    ):
        ada.menu(item)
        expect(ada.page.get_by_role("dialog", name=item)).to_be_visible()
        assert violations(ada, axe) == [], item
        ada.page.keyboard.press("Escape")
    ada.button("Menu").click()
    assert violations(ada, axe) == []


@LOOKS
def test_a_showdown_and_the_previous_hand(room, visit, axe, size, scheme):
    table, host, friends = one_hand(
        room, ["Ada", "Bo", "Cy", "Di"], [900, 1200, 4000, 4000], [wager, wager, stay, fold], game="stud8"
    )
    host.until(lambda state: state["hand"]["over"])
    ada = visit(table["link"], size, client=friends[0][0], color_scheme=scheme, reduced_motion="reduce")
    ada.own_cards()
    assert violations(ada, axe) == []
    ada.press_if_offered("Hand log and chat")
    assert violations(ada, axe) == []
    ada.button("Previous hand").click()
    expect(ada.dialog).to_contain_text("wins")
    assert violations(ada, axe) == []
