import re
import subprocess
import sys
from pathlib import Path

from tests.web.cardroom import Cardroom


def test_the_documented_client_takes_a_seat_and_plays(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    program = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    with Cardroom(tmp_path) as room:
        owner = room.owner()
        table = owner.post("tables", {"pace": 0, "clock": 0})
        host = owner.watch(table["id"], max_queue=None)
        link = f"{room.url}/table/{table['id']}#{table['secret']}"
        with subprocess.Popen([sys.executable, "-c", program, link]) as client:
            try:
                host.send("add_bot", seat=7)
                host.until(lambda state: state["hand"] and state["hand"]["number"] > 2)
            finally:
                client.kill()
        first = room.stored_hands(table["id"])[1]
    assert first["players"][0]["name"] == "Calling station"
    assert first["result"]
