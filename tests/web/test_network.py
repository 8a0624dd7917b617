"""127.0.0.2 stands for the local network: it reaches a socket on every address, but none on 127.0.0.1."""

import socket
import sys

import pytest

from doorcard.web.network import Network, check_public_url
from tests.web.cardroom import Cardroom
from tests.web.client import Client

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers at 127.0.0.2.")


def is_open(room):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.2", room.port)) == 0


@linux_only
def test_the_room_opens_to_the_network_and_closes_again_without_a_restart(room, owner, table):
    by_address = {"host": f"192.0.2.1:{room.port}"}
    with owner.watch(table["id"]) as tab:
        assert not is_open(room)
        assert owner.get(f"tables/{table['id']}/invitation") == {"lan": False, "links": []}
        assert owner.post("room", {"lan": True}) == {"lan": True}
        friend = Client(f"http://127.0.0.2:{room.port}")
        friend.redeem(table["secret"], table["id"])
        (link,) = friend.get(f"tables/{table['id']}/invitation", by_address)["links"]
        assert link["url"] == f"http://192.0.2.1:{room.port}/table/{table['id']}#{table['secret']}"
        assert link["qr"].startswith("data:image/svg+xml")
        assert friend.refusal("practice", {}, by_address) == (403, "not_allowed")

        with friend.watch(table["id"]) as friends_tab:
            friends_tab.receive()
            assert owner.post("room", {"lan": False}) == {"lan": False}
            assert friends_tab.close_code() is None
        assert not is_open(room)
        assert owner.refusal("home", headers=by_address) == (403, "foreign_request")
        assert tab.sit("Ada").state["you"]["seat"] == 0


@linux_only
def test_a_room_reopens_to_the_network_only_if_it_was_open_and_has_a_table(tmp_path):
    with Cardroom(tmp_path) as room:
        owner = room.owner()
        owner.post("room", {"lan": True})
        room.restart()
        assert not is_open(room)

        owner.post("tables", {})
        with socket.create_server(("127.0.0.2", room.port)):
            assert owner.refusal("room", {"lan": True}) == (503, "network")
        room.restart()
        assert not is_open(room)

        owner.post("room", {"lan": True})
        room.restart()
        assert is_open(room)


def test_on_the_network_the_room_answers_to_addresses_and_its_own_name():
    network, machine = Network(1, lan=True, public_url=None), socket.gethostname().partition(".")[0]
    assert all(map(network.answers_to, ("192.0.2.1:1", machine, f"{machine}.local:1")))
    assert not any(map(network.answers_to, ("stranger.example", f"{machine}.example")))


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Stud.Example.org:443/", "https://stud.example.org"),
        ("https://stud.example.org:", "https://stud.example.org"),
        ("http://stud.example.org:443", "http://stud.example.org:443"),
        ("https://kortbörd:8443", "https://xn--kortbrd-e1a:8443"),
        ("https://[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(given, origin):
    assert check_public_url(given) == origin


@pytest.mark.parametrize(
    "given",
    ["", "stud.example.org", "ftp://example.org", "https://a b", "https://:pw@example.org", "https://a:port"],
)
def test_anything_else_is_no_public_url(given):
    with pytest.raises(ValueError, match="is not a web address"):
        check_public_url(given)
