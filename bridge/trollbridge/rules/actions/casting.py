"""The Cast button: one for every spell, whether the rules list it or it is only a name."""

from collections.abc import Iterator

from ...errors import Refusal
from ..answers import Choice
from ..engine import abilities as engine
from ..engine import facts, spells, state, triggers
from ..engine.facts import Facts
from ..engine.play import Play, Situation
from ..events import Cast
from ..names import match, slug, suggestion
from ..options import Option, choices_of, read_options
from ..request import NOBODY
from ..schema.definitions import Spell
from ..schema.effects import Inflict
from ..schema.ruleset import RuleSet
from ..token import Token
from . import abilities, approval, by_hand, tables
from .action import DISTANCE, Action

_ITEMS = ("scroll", "wand", "potion")
_NONE = "none"


def choices_for(rules: RuleSet, token: Token) -> tuple[Choice, ...]:
    """The spells that the token could cast now."""
    view = Facts(rules, token)
    castable = spells.castable(view).items()
    return tuple(Choice(id, f"{spells.name_of(view, id)} (level {level})") for id, level in castable)


def _cast(play: Play) -> None:
    caster, options = play.actor, play.options
    if "spell" not in options and "name" not in options:
        options["spell"] = _asked_which(play)
        if options["spell"] == _NONE:
            return play.remark(caster, "held-back")
    id, spell = _spell_meant(play)
    _aim(play, spell)
    slot = _slot(play, id, spell)
    known: dict[str, object] = {"slot": slot, "spell-name": spell.name}
    if "caster_level" in options or "item" in options:
        known["caster-level"] = options.get("caster_level", max(2 * slot - 1, 1))
    if not _is_approved(play, spell) or not (ready := abilities.prepare(play, id, spell, known)):
        return None
    situation, targets = ready
    with play.secretly(spell.secret):
        play.tell(Cast(caster, spell.name))
        if "item" in options:
            play.remark(caster, "from-item", f"{options['item']}, at caster level {known['caster-level']}")
        else:
            spells.spend(play, caster, id, slot)
    triggers.fire(play, Situation(caster), "cast")
    return engine.perform(play, situation, id, spell, targets)


def _asked_which(play: Play) -> str:
    token = play[play.actor]
    if "item" in play.options:
        raise Refusal(f"Which spell is in the {play.options['item']}? Pick it, or type its name under More.")
    if not (choices := choices_for(play.rules, token)):
        raise Refusal(
            f"{token.name} has no slot left for any listed spell. Rest, or give it slots with Set up token."
        )
    text = f"Which spell does {token.name} cast?"
    return play.ask("spell", play.actor, text, (*choices, Choice(_NONE, "None")), default=_NONE)


def _spell_meant(play: Play) -> tuple[str, Spell]:
    rules, options = play.rules, play.options
    if "spell" in options and "name" in options:
        raise Refusal("That is two spells. Pick one from the list, or else type a name.")
    given = options.get("name") or options["spell"]
    id = match(given, rules.spells) or slug(given)
    if id not in rules.spells:
        return id, _by_name(play, id)
    spell = rules.spells[id]
    if spell.gm_only and not play.request.gm:
        raise Refusal(f"Only the GM can cast {spell.name}. Ask the GM.")
    if "lasts" in options:
        raise Refusal(f'{spell.name} has its own duration. Leave "Lasts" blank.')
    own = list(abilities.own_options(rules, spell))
    read_options(own, {each.id: play.request.options.get(each.id) for each in own}, gm=play.request.gm)
    return id, spell


def _by_name(play: Play, id: str) -> Spell:
    """It does nothing but spend its slot, and leave a clock if it is given one."""
    view, options = facts.of(play, play.actor), play.options
    name = options.get("name") or spells.name_of(view, id)
    if not (options.keys() & {"level", "item"} or spells.memorised(view, id)):
        advice = suggestion(id, play.rules.spells)
        raise Refusal(f'"{name}" is not a listed spell, so it needs its level filled in. {advice}')
    do: tuple[Inflict, ...] = ()
    if "lasts" in options:
        lasts = by_hand.duration(options["lasts"])
        if not lasts.but(per=None).is_plain or lasts.per not in (None, "level"):
            raise Refusal('Write how long it lasts like "6 turns", "2d6 rounds" or "1 turn per level".')
        lasts = lasts.but(per=lasts.per and "caster-level")
        do = (Inflict.model_construct(inflict="spell", name="{spell-name}", lasts=lasts),)
    return Spell.model_construct(name=name, levels={}, targets="many", whom="friend", do=do)


def _aim(play: Play, spell: Spell) -> None:
    """With nobody picked, a spell for friends is for its caster."""
    picked = tuple(target for target in play.request.targets if target != NOBODY)
    is_for_caster = abilities.whom_of(spell) == "friend" or play.options.get("item") == "potion"
    if spell.targets == "self" or (not picked and is_for_caster):
        picked = (play.actor,)
    elif not picked:
        raise Refusal(f"{spell.name} needs a target. Pick one and try again.")
    elif len(picked) > 1 and spell.targets in ("one", "another"):
        raise Refusal(f"{spell.name} takes one target, not {len(picked)}. Pick one and try again.")
    play.aim_at(picked)


def _slot(play: Play, id: str, spell: Spell) -> int:
    """The level at which it is cast. It is refused unless the caster has such a slot, or needs none."""
    view, options = facts.of(play, play.actor), play.options
    name, is_free = view.token.name, "item" in options or options.get("force")
    own = spells.level_for(view, spell) if spell.levels else options.get("level", 0)
    if memorised := spells.memorised(view, id):
        own = memorised.level
    if own is None and not is_free:
        raise Refusal(f"{spell.name} is not on {name}'s list. Pick another, or cast it from a scroll.")
    least = min(spell.levels.values()) if own is None else own
    level: int = options.get("level", least)
    if level > 9 or level < least or (level > least and not play.rules.rulings.higher_slots):
        raise Refusal(f"{spell.name} cannot be cast at level {level}. Leave the level blank, or correct it.")
    if is_free:
        return level
    if silence := state.condition_with(view.token, "no-spells"):
        raise Refusal(f"{name} cannot cast ({silence.name.lower()}). The GM can use Remove wound.")
    if view.token.prepared and not (memorised and memorised.left):
        raise Refusal(
            f"{name} has no {spell.name} memorised. Pick another spell, or change that on the sheet."
        )
    slot = spells.slot_for(view, level)
    if slot is None or ("level" in options and slot != level):
        raise Refusal(f"{name} has no level {level} slot left. Rest, or give it more with Set up token.")
    return slot


def _is_approved(play: Play, spell: Spell) -> bool:
    """No sheet vouches for a scroll, or for a caster level that was typed in."""
    options = play.options
    claims = [f"from a {options['item']}"] if "item" in options else []
    claims += [f"at caster level {options['caster_level']}"] if "caster_level" in options else []
    return not claims or approval.given(play, " ".join((spell.name, *claims)))


def _options(rules: RuleSet) -> Iterator[Option]:
    listed = sorted((spell.name, id) for id, spell in rules.spells.items() if not spell.secret)
    choices = (Choice("", "(list the caster's own)"), *(Choice(id, name) for name, id in listed))
    yield Option("spell", "Spell", "choice", choices, any_text=True, choices_for=choices_for)
    yield Option("item", "With no slot, from a", "choice", choices_of(_ITEMS))
    yield Option("name", "Or any other spell, by name", "text", rare=True)
    level = "Its level, or a higher slot" if rules.rulings.higher_slots else "Its level"
    yield Option("level", level, "number", at_least=0, rare=True)
    yield Option("lasts", 'Lasts (such as "6 turns")', "text", rare=True)
    yield Option("caster_level", "Caster level, as of a wand", "number", at_least=1, rare=True)
    own: dict[str, Option] = {}
    for spell in rules.spells.values():
        for option in abilities.own_options(rules, spell):
            choices = (*own[option.id].choices, *option.choices) if option.id in own else option.choices
            own[option.id] = option._replace(
                choices=tuple(dict.fromkeys(choices)), preset="", required=False, rare=True
            )
    yield from own.values()
    yield DISTANCE
    yield from tables.gm_options(rules)


CAST = Action(
    "cast",
    "Cast",
    "Spends the slot, rolls the saves and damage, and starts the clock on whatever lasts.",
    _cast,
    "Fight",
    actor="required",
    targets="any",
    whom="anyone",
    several=True,
    options_for=_options,
    common=True,
    exertion=True,
)
