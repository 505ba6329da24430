"""What a fighter may do instead of attacking."""

from ...errors import Refusal
from ..answers import YES
from ..engine import conditions, state, targets, triggers
from ..engine.play import Play, Situation
from .action import Action


def _coup_de_grace(play: Play) -> None:
    [target] = targets.living(play)
    token = play[target]
    if not (state.is_down(token) or state.has(token, "dying") or play.options.get("force")):
        raise Refusal(f"{token.name} is neither helpless nor dying. Use Attack.")
    text = f"Does {play[play.actor].name} kill {token.name} with a coup de grace?"
    if play.ask("coup-de-grace", target, text, gm_only=True) == YES:
        conditions.kill(play, target)
    else:
        play.remark(play.actor, "held-back")


def _stand(play: Play) -> None:
    if not any("stand" in wound.until for wound in play[play.actor].conditions):
        raise Refusal(f"{play[play.actor].name} is not knocked down. Select the token that is.")
    triggers.fire(play, Situation(play.actor), "stand")


COUP_DE_GRACE = Action(
    "coup-de-grace",
    "Coup de grace",
    "Kills a helpless or dying target with no roll, once the GM agrees.",
    _coup_de_grace,
    "Fight",
    actor="required",
    targets="one",
    exertion=True,
)
STAND = Action(
    "stand",
    "Stand up",
    "Gets up after being knocked down, instead of attacking.",
    _stand,
    "Fight",
    actor="required",
    targets="none",
    exertion=True,
)
