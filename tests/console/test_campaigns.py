import zipfile
from io import BytesIO

import pytest

from tests.game import KNIGHT
from trollbridge.campaign.click import Click
from trollbridge.server.console.follower import PAGE
from trollbridge.vtt.protocol import Next


def log_of(visit, campaign):
    return visit.call("campaign", campaign=campaign.id)


def test_pairing_uses_up_the_code_and_lists_the_campaign(visit):
    code = visit.call("overview")["code"]
    visit.pair("Barrowmaze")
    overview = visit.call("overview")
    (listed,) = overview["campaigns"]
    assert overview["code"] != code
    assert (listed["name"], listed["rules"], listed["connected"]) == ("Barrowmaze", "Trollsmyth", True)


def test_revoking_a_key_shuts_out_that_campaign_alone(visit):
    revoked, other = visit.pair("Barrowmaze"), visit.pair("Stonehell")
    (key,) = log_of(visit, revoked)["campaign"]["keys"]
    visit.call("revoke", campaign=revoked.id, key=key["digest"])
    assert revoked.say(Next()).fault == "unpaired"
    assert other.say(Next()).type == "idle"


@pytest.mark.parametrize("vtt", ["foundry", "maptool"])
def test_each_vtt_has_steps_and_a_download(visit, vtt):
    (offered,) = [each for each in visit.call("overview")["vtts"] if each["name"] == vtt]
    assert offered["steps"]
    with visit.post("download", vtt=vtt) as response:
        assert response.headers["File-Name"].endswith((".zip", ".mtlib"))
        assert zipfile.ZipFile(BytesIO(response.read())).namelist()


def test_the_party_is_found_behind_many_later_results(visit):
    campaign = visit.pair()
    brann = campaign.add("Brann", KNIGHT)
    campaign.click("add-wound", brann, condition="broken-arm", lasts="9 weeks")
    for _ in range(2 * PAGE + 1):
        campaign.click("damage", campaign.ogre, amount=1)
    log = log_of(visit, campaign)
    (member,) = log["party"]
    assert (member["name"], member["wounds"][0]["endings"]) == ("Brann", "for 9 weeks")
    assert [card["id"] for card in log["cards"]] == list(reversed(campaign.chat))


def test_the_log_follows_questions_answers_and_undo(visit):
    campaign = visit.pair()
    brann = campaign.add("Brann", KNIGHT | {"shield": True})
    campaign.click("damage", brann, amount=5)
    (asked,) = log_of(visit, campaign)["cards"]
    campaign.click("answer", question=asked["question"], choice="no")
    log = log_of(visit, campaign)
    assert ([card["kind"] for card in log["cards"]], log["party"][0]["hp"]) == (["result"], 15)

    campaign.click("undo")
    log = log_of(visit, campaign)
    assert ([card["undone"] for card in log["cards"]], log["party"][0]["hp"]) == ([False, True], 20)


def test_a_result_shows_only_once_the_vtt_has_applied_it(visit):
    campaign = visit.pair()
    brann = campaign.add("Brann", KNIGHT)
    click = Click(id="slow", user="GM", gm=True, action="damage", targets=[brann], options={"amount": 5})
    read = campaign.understand(campaign.client.send(campaign.spell(click)))
    apply = campaign.understand(campaign.client.send(campaign.spell(campaign.read(read))))
    assert log_of(visit, campaign)["cards"] == []
    campaign.say(campaign.apply(apply))
    assert [card["id"] for card in log_of(visit, campaign)["cards"]] == ["slow"]
