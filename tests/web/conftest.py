import pytest

from tests.web.cardroom import Cardroom


@pytest.fixture(scope="package")
def room(tmp_path_factory):
    """One server for all the tests that leave it as they found it. None may make it log a traceback."""
    with Cardroom(tmp_path_factory.mktemp("room")) as room:
        yield room
    assert "Traceback" not in (room.data / "doorcard.log").read_text()


@pytest.fixture
def owner(room):
    return room.owner()


@pytest.fixture
def table(owner):
    return owner.post("tables", {"pace": 0, "clock": 0})
