"""What carries out each kind of effect. This table is the one seam between effects and all that they do."""

from ..schema import effects as kinds
from . import abilities, attacks, conditions, counters, damage, gear, healing, rolls, saves, tables, wear
from .play import Handlers

HANDLERS: Handlers = {
    kinds.Inflict: conditions.inflict,
    kinds.Cure: conditions.cure,
    kinds.Transfer: conditions.transfer,
    kinds.Treat: healing.treat,
    kinds.Heal: healing.by_magic,
    kinds.SetCounter: counters.set_,
    kinds.Gain: counters.gain,
    kinds.Lose: counters.lose,
    kinds.Refill: counters.refill,
    kinds.Renew: counters.renew,
    kinds.Damage: damage.by_effect,
    kinds.Drop: gear.drop,
    kinds.Destroy: gear.destroy,
    kinds.Wear: wear.wear,
    kinds.Attack: attacks.by_effect,
    kinds.FreeAttack: attacks.free,
    kinds.Use: abilities.use,
    kinds.RollTable: tables.by_effect,
    kinds.GoToRow: tables.go_to_row,
    kinds.Shift: tables.shift,
    kinds.Say: rolls.say,
    kinds.Let: rolls.let,
    kinds.If: rolls.if_,
    kinds.Chance: rolls.chance,
    kinds.Ask: rolls.ask,
    kinds.Check: rolls.check,
    kinds.Save: saves.by_effect,
}
