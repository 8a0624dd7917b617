from xml.etree import ElementTree

from tests.rules.table import EIGHT_HANDED, LIMPED, deal


def drawn_cards(thing):
    """Parsing as XML also proves that the tags balance."""
    markup = thing._repr_html_().replace("<br>", "<br/>").replace("&nbsp;", " ")
    return [span.get("title") for span in ElementTree.fromstring(markup).iter("span")]


def test_a_hand_prints_as_a_table():
    assert str(deal(line=f"{LIMPED}, bet 200, call 60", short={0: 150})).splitlines() == [
        "Seven-card stud 200/400, ante 40, bring-in 50",
        "Fourth street, pot 530",
        "seat  stack  bet  down   up",
        "   0      0   60  As Ah  2d Kc  all-in",
        "   1   3910       9c 8c  2c Td  to act",
        "   2   3710  200  Jh Th  7d 7s  button",
    ]


def test_a_finished_view_names_the_winner_and_keeps_a_mucked_hand_hidden():
    assert str(deal(line="...").view(None)).splitlines()[1:] == [
        "Seventh street, hand over",
        "seat  stack  bet  down      up",
        "   0   4180       As Ah 3d  2d Kc 9s 4h  wins 270 with pair of aces",
        "   1   3910       ?? ?? ??  2c Td Js 5c  mucked",
        "   2   3910       Jh Th 8h  7d 7s 3c Qd  button",
    ]


def test_a_notebook_draws_every_card_of_a_hand():
    assert drawn_cards(deal()) == ["As", "Ah", "2d", "9c", "8c", "2c", "Jh", "Th", "7d"]


def test_a_notebook_draws_a_views_hidden_cards_face_down():
    down = ["face down"] * 2
    assert drawn_cards(deal().view(1)) == [*down, "2d", "9c", "8c", "2c", *down, "7d"]


def test_the_community_card_is_printed_and_drawn_once():
    hand = deal(cards=EIGHT_HANDED, line="...", deck="As")
    assert str(hand).endswith("Community card: As")
    assert drawn_cards(hand).count("As") == 1
