import json
import re
import subprocess
import sys

import pytest

from tests.console.visit import Refused, visiting


def status(visit, headers, call="overview"):
    with visit.request("POST", f"/console/api/{call}", "{}", headers) as response:
        return response.status


def test_every_call_needs_the_secret_of_this_launch(visit, tmp_path):
    with visiting(tmp_path / "other") as other:
        stale = other.secret
    for shown in ("", "Bearer ", "Bearer null", f"Bearer {stale}", f"Bearer {visit.secret[:-1]}", "Bearer é"):
        for call in ("overview", "new-code", "press", "no-such-call"):
            assert status(visit, {"Authorization": shown}, call) == 403
    assert status(visit, {"Authorization": f"Bearer {visit.secret}"}) == 200


@pytest.mark.parametrize(
    ("header", "value", "refusal"),
    [("Origin", "http://localhost:30000", 403), ("Origin", "null", 403), ("Host", "rebound.example", 400)],
)
def test_another_page_is_refused_even_with_the_secret(visit, header, value, refusal):
    assert status(visit, {"Authorization": f"Bearer {visit.secret}", header: value}) == refusal


def test_the_page_holds_no_secret_and_loads_nothing_from_elsewhere(visit):
    with visit.request("GET", "/") as response:
        page = response.read().decode()
        policy = response.headers["Content-Security-Policy"]
    assert visit.secret not in page
    assert visit.call("overview")["code"] not in page
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'self'", "'none'"}
    assert "default-src 'none'" in policy


@pytest.mark.parametrize("name", ["..%2Fdoor.py", "..%5Cdoor.py", "types.d.ts", "%00"])
def test_only_the_pages_own_files_are_served(visit, name):
    with visit.request("GET", f"/console/{name}") as response:
        assert response.status == 404


def test_a_call_that_cannot_be_read_says_why(visit):
    with pytest.raises(Refused, match="cannot use action: Field required"):
        visit.call("press")
    with pytest.raises(Refused, match="no such campaign"):
        visit.call("campaign", campaign="../journal")
    with pytest.raises(Refused, match="over 8 MiB"):
        visit.call("press", action="x" * 8 * 2**20)


def test_starting_the_bridge_loads_only_the_door():
    script = "import json, sys, trollbridge.cli.serve; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )
    assert [name for name in loaded if ".console." in name or ".odds" in name] == [
        "trollbridge.server.console.door"
    ]
