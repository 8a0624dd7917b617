from tests.web.cardroom import Cardroom
from tests.web.client import stay


def test_a_killed_room_resumes_mid_hand_on_its_port_with_the_same_links(tmp_path):
    with Cardroom(tmp_path) as room:
        owner, link = room.owner(), room.owner_link
        table = owner.post("tables", {"pace": 0, "clock": 0})
        clients = [owner, room.guest(table)]
        tabs = [client.watch(table["id"]).sit(name) for client, name in zip(clients, "AB", strict=True)]
        for turn in range(6):
            for tab in tabs:
                tab.until(lambda state, turn=turn: state["hand"] and state["hand"]["turn"] == f"1.{turn}")
            if turn < 5:
                next(tab.act(stay(tab.legal)) for tab in tabs if tab.legal)

        room.restart()

        assert room.owner_link == link
        for client, before in zip(clients, tabs, strict=True):
            with client.watch(table["id"]) as after:
                after.receive()
                assert all(after.state[part] == before.state[part] for part in ("hand", "own", "you"))
                assert after.state["table"]["seats"] == before.state["table"]["seats"]
        assert room.guest(table).player
