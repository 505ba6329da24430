"""Characters outside a fight: rolling them up and looking them over."""

from ...dice import parse
from ..engine import conditions, experience, facts, modifiers, state
from ..engine.play import Play
from ..events import Changed, Reported, Said
from ..schema.vocabulary import SCORES
from ..token import ATTRIBUTES
from .action import Action


def _status(play: Play) -> None:
    for target in play.request.targets:
        play.tell(Reported(target))
        view = facts.of(play, target)
        for id, feature in play.rules.features.items():
            # One that fires by itself is had from its level on, whatever else it waits for.
            tests = [test for test in feature.if_ if not feature.on or test.startswith("level ")]
            is_special = feature.text and (feature.for_ or feature.granted)
            if is_special and modifiers.is_had(view, id, feature) and view.holds(tests):
                with play.secretly(feature.secret or not state.is_the_players(view.token)):
                    play.tell(Said(target, f"{feature.name}: {feature.text}"))
        for wound in view.token.conditions:
            conditions.offer_treatments(play, target, wound)


def _new_character(play: Play) -> None:
    for target in play.request.targets:
        for ability in SCORES:
            score = play.show(play.roll("ability", parse("3d6")), ability.upper(), target)
            play.change(target, **{ATTRIBUTES[ability]: score})
        token = play[target]
        if state.class_of(play.rules, token):
            level = token.level or 1
            hp = sum(experience.hit_points_for_level(play, target, each + 1) for each in range(level))
            play.change(target, level=level, hp=hp, max_hp=hp)
            play.tell(Changed(target, "maximum hit points", token.max_hp, hp))


STATUS = Action(
    "status",
    "Status",
    "Shows wounds, penalties in force and time left.",
    _status,
    "Wounds",
    targets="everyone",
    common=True,
    undoable=False,
)
NEW_CHARACTER = Action(
    "new-character",
    "Roll up",
    "Rolls 3d6 in order for a character or hireling, and hit points if it has a class.",
    _new_character,
    "Campaign",
    gm_only=True,
)
