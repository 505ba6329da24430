from tests.console.visit import visiting
from trollbridge_adapters.maptool import addon


def test_the_consoles_add_on_pairs_and_is_shut_out_when_revoked(seats, tmp_path, monkeypatch):
    with visiting(tmp_path) as visit:
        monkeypatch.setattr(addon, "DEFAULT_PORT", visit.port)  # or Set up would try the user's own bridge
        gm = seats(0)
        gm.start_campaign()
        with visit.post("download", vtt="maptool") as response:
            (saved := tmp_path / response.headers["File-Name"]).write_bytes(response.read())
        gm.do("import", str(saved))
        assert "Ready to play" in gm.set_up(visit, "Trollsmyth")
        goblin = gm.add_token("Goblin", HP="7", AC="6")
        assert "7 hp" in gm.press("Status", goblin)

        (campaign,) = visit.call("overview")["campaigns"]
        visit.call("revoke", campaign=campaign["id"], key=campaign["keys"][0]["digest"])
        refusal = gm.press("Status", goblin)
        assert "not paired" in refusal
        assert "7 hp" not in refusal
