"""The words for each remark that a procedure can make."""

from typing import NamedTuple

from ...rules.events import Remark


class Words(NamedTuple):
    text: str  # {name} is the token's, {detail} the remark's
    secret: bool = False
    private: bool = False  # secret if it is about a monster
    house: bool = False


REMARKS: dict[Remark, Words] = {
    "already-dead": Words("{name} is already dead."),
    "no-damage": Words("{name} takes no damage."),
    "no-damage-type": Words(
        "This has no damage type, so {name}'s resistances do not count. If they do, Undo and give it one.",
        secret=True,
    ),
    "under-threshold": Words("That is under {name}'s damage threshold of {detail}.", private=True),
    "immune": Words("{name} is immune to being {detail}."),
    "not-approved": Words("The GM does not allow that."),
    "cannot-save": Words("{name} cannot move, and fails the {detail}."),
    "shield-halves": Words("{name}'s shield halves it to {detail}.", house=True),
    "shield-stops": Words("The shield takes the whole blow."),
    "stays-unconscious": Words("{name} is unconscious, and gains no hit points by it.", house=True),
    "nothing-to-lose": Words("{name} has no {detail} to lose."),
    "worn-out": Words("{name}'s {detail} can get no worse."),
    "straight-to-table": Words("{name} is at 0 hit points, so no damage is rolled.", private=True),
    "clock-ran-out": Words("Time has run out for {name}: {detail}."),
    "part-gone": Words("{name} has no {detail}, so that is rolled again."),
    "past-first-column": Words("That softens it to nothing."),
    "too-deep": Words(
        "Stopped after {detail} rules led to one another. Run `trollbridge check` to find the loop."
    ),
    "no-such-rule": Words('"{detail}" is no longer in the rules, so the GM decides.'),
    "death-overruled": Words("The GM rules that {name} lives."),
    "shot-strays": Words("The shot strays towards {name}."),
    "spare-shield-readied": Words("Readying it takes {name}'s attack this round.", house=True),
    "maximum-assumed": Words(
        "{name} had no maximum hit points, so it is now {detail}. Set up token changes that.", secret=True
    ),
    "sides-tie": Words("Sides that tie act at the same time."),
    "fight-over": Words("The fight is over."),
    "time-passed": Words("Time passes: {detail}."),
    "rested": Words("The rest lasts {detail}.", house=True),
    "reached": Words("This applies to {detail}.", secret=True),
    "new-night": Words("A new game night begins."),
    "first-loss": Words("First loss for the {detail}: time to check morale.", secret=True),
    "half-strength": Words("Half of the {detail} are down: time to check morale.", secret=True),
    "master-stands": Words("{name} needs no check while {detail} stands firm.", house=True),
    "morale-fixed": Words("With a morale of {detail}, {name} does not roll."),
    "leaves-service": Words("{name} leaves service."),
    "refuses-order": Words("{name} refuses the order."),
    "level-reached": Words("{name} has enough XP for level {detail}."),
    "held-back": Words("{name} holds back."),
    "nothing-to-count": Words("{name} has no {detail} to count. Set up token gives it some."),
    "nobody-in-reach": Words("{name} has nobody left within reach to strike."),
    "cannot-act": Words("Not able to act: {detail}."),
    "nobody-standing": Words("No target is left standing for {detail}."),
    "set-up-as": Words("Set up as: {detail}.", secret=True),
    "uses": Words("{name} uses its {detail}."),
    "left-to-gm": Words("For you to settle, {detail}", secret=True),
    "unaffected": Words("{detail} does not affect {name}."),
    "from-item": Words("{name} uses a {detail}."),
    "running-out": Words("{name}: {detail} will end within a turn."),
    "no-wandering-check": Words("Turn {detail}: no check for wandering monsters."),
    "all-quiet": Words("Nothing comes."),
    "wanderers": Words("Wandering monsters!"),
    "no-change": Words("Nothing changes for {name}."),
}
