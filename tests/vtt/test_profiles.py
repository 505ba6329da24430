import pytest

from tests.game import PLAIN
from trollbridge.errors import Refusal
from trollbridge.vtt.sheets.profile_files import Profiles


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "profiles" / "plain"
    folder.mkdir(parents=True)
    return folder / "plain.toml"


def test_a_gms_profile_is_laid_over_the_shipped_one(tmp_path, own):
    own.write_bytes('[fields]\r\nhp = "Trefferpünkte"\r\nac = {home = "record"}\r\n'.encode("utf-8-sig"))
    assert Profiles(tmp_path).get(PLAIN, "plain").paths == ("Trefferpünkte", "max_hp")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("fields = [", "Invalid value"),
        ('fields.hitpoints = "HP"', 'Did you mean|a field called "hitpoints"'),
        ('fields.hp = {home = "stored"}', "fields.hp: a stored field needs a path"),
        ("#" * 1_000_001, "larger than 1,000,000 bytes"),
    ],
    ids=["toml", "field", "path", "size"],
)
def test_a_bad_profile_is_named(tmp_path, own, content, words):
    own.write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=words):
        Profiles(tmp_path).get(PLAIN, "plain")


def test_a_profile_broken_in_play_stays_as_it_was(tmp_path, own):
    profiles = Profiles(tmp_path)
    profiles.get(PLAIN, "plain")
    own.write_text('fields.hp = "Life"', encoding="utf-8")
    assert profiles.reload(PLAIN) == []
    own.write_text("fields.hp = ", encoding="utf-8")
    assert "plain.toml" in str(profiles.reload(PLAIN)[0])
    assert "Life" in profiles.get(PLAIN, "plain").paths


def test_a_name_cannot_reach_outside_the_profiles_folder(tmp_path, own):
    (tmp_path / "outside.toml").write_text('title = "Outside"', encoding="utf-8")
    for name in ("../../outside", str(tmp_path / "outside")):
        with pytest.raises(Refusal, match="no Plain tokens profile"):
            Profiles(tmp_path).get(PLAIN, name)
