"""What a player merely says, such as an amount of damage, waits for one click from the GM."""

from ...errors import Refusal
from ..answers import YES
from ..engine import facts, state
from ..engine.play import Play, Situation
from ..schema.definitions import Ability


def given(play: Play, what: str) -> bool:
    request = play.request
    if request.gm:
        return True
    if request.actor and state.condition_with(play[request.actor], "no-action"):
        raise Refusal(f"{play[request.actor].name} cannot act. Ask the GM.")
    if request.trusted or play.rules.rulings.trust_table:
        return True
    who = play[request.actor].name if request.actor else "A player"
    targets = request.targets or (play.actor,)
    whom = ", ".join(play[target].name for target in targets[:10])
    return _asked(play, "approve", targets[0], f"{who} claims {what} for {whom}. Allow it?")


def of_ability(play: Play, situation: Situation, id: str, ability: Ability) -> bool:
    """It may ask in its own words. If not, it asks when a player has filled in an amount."""
    if play.request.gm:
        return True
    if ability.approval:
        return _asked(play, id, situation.subject, facts.about(play, situation).filled_in(ability.approval))
    amounts = [key for key, option in ability.options.items() if option.kind in ("number", "dice")]
    typed = [
        str(play.options[key])
        for key in amounts
        if str(play.options.get(key, "")) not in ("", ability.options[key].preset)
    ]
    return not typed or given(play, f"{ability.name} with {', '.join(typed)}")


def _asked(play: Play, id: str, address: str, text: str) -> bool:
    allowed = play.ask(id, address, text, gm_only=True) == YES
    if not allowed:
        play.remark(None, "not-approved")
    return allowed
