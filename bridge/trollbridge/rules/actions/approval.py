"""What a player merely says, such as an amount of damage, waits for one click from the GM."""

from ...errors import Refusal
from ..answers import YES
from ..engine import in_force
from ..engine.play import Play


def given(play: Play, what: str) -> bool:
    request = play.request
    if request.gm:
        return True
    if request.actor and in_force.wound_with(play[request.actor], "no-action"):
        raise Refusal(f"{play[request.actor].name} cannot act. Ask the GM.")
    if request.trusted or play.rules.rulings.trust_table:
        return True
    who = play[request.actor].name if request.actor else "A player"
    whom = ", ".join(play[target].name for target in request.targets[:10])
    text = f"{who} claims {what} for {whom}. Allow it?"
    allowed = play.ask("approve", request.targets[0], text, gm_only=True) == YES
    if not allowed:
        play.remark(None, "not-approved")
    return allowed
