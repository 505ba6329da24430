"""One run of a procedure: the tokens as they stand so far, and what has happened to them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...dice import Expression, Roll, die
from ...errors import Refusal
from ..answers import NO, YES, Choice, Dice, Question
from ..damage_types import Metal
from ..events import Bonus, Event, Remark, Remarked, Rolled
from ..request import NOBODY, Request, Unread
from ..result import Result
from ..schema.definitions import Definition, Spell
from ..schema.effects import Effect
from ..schema.ruleset import RuleSet
from ..schema.tables import Table
from ..token import Token

MAX_EFFECTS = 20_000  # in one result; 500 targets that all roll on a table need a tenth of it
YES_OR_NO = (Choice(YES, "Yes"), Choice(NO, "No"))


class Play:
    """Nothing outside it changes, so a refusal or a question simply abandons it."""

    __slots__ = (
        "_asked",
        "_changed",
        "_dice",
        "_effects",
        "_events",
        "_rolls",
        "_secret",
        "handlers",
        "is_secret",
        "options",
        "request",
        "rules",
    )

    def __init__(
        self, rules: RuleSet, request: Request, options: dict[str, Any], dice: Dice, handlers: "Handlers"
    ) -> None:
        self.rules = rules
        self.request = request
        self.options = options
        self.handlers = handlers
        self.is_secret = False
        self._secret: set[int] = set()
        self._dice = dice
        self._changed: dict[str, Token] = {}
        self._events: list[Event] = []
        self._rolls: list[Rolled] = []
        self._asked: list[str] = []
        self._effects = 0

    def __getitem__(self, address: str) -> Token:
        return self._changed.get(address) or self.request.tokens[address]

    @property
    def actor(self) -> str:
        """For the actions that require one."""
        assert self.request.actor is not None
        return self.request.actor

    @property
    def changed(self) -> Mapping[str, Token]:
        return self._changed

    def change(self, address: str, **changes: Any) -> Token:
        token = self._changed[address] = self[address].but(**changes)
        return token

    def put(self, address: str, token: Token) -> None:
        self._changed[address] = token

    def read(self, addresses: Sequence[str]) -> Sequence[str]:
        """Makes sure that these members of the company, or bystanders, have been read."""
        if unread := [address for address in addresses if address not in self.request.tokens]:
            raise Unread(unread)
        return addresses

    def aim_at(self, targets: Sequence[str]) -> None:
        """For an action that can only tell its targets once it knows more, as Cast does from the spell."""
        self.request = self.request._replace(targets=tuple(targets))

    def nobody(self) -> str:
        """The address of a blank token, for a roll that is about no one."""
        self.request = self.request._replace(tokens={**self.request.tokens, NOBODY: Token(name="")})
        return NOBODY

    def party(self, situation: "Situation", who: str) -> str | None:
        """The address of the attacker, the target or the actor."""
        if who == "actor":
            return self.request.actor or situation.attacker
        return situation.attacker if who == "attacker" else situation.target

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """All that is told meanwhile is for the GM alone."""
        before, start = self.is_secret, len(self._events)
        self.is_secret = before or secret
        yield
        self.is_secret = before
        if secret:
            self._secret.update(map(id, self._events[start:]))

    @contextmanager
    def acting(self, actor: str) -> Iterator[None]:
        """Meanwhile, this one of a mob is the actor."""
        request, self.request = self.request, self.request._replace(actor=actor)
        yield
        self.request = request

    def count_effect(self) -> None:
        self._effects += 1
        if self._effects > MAX_EFFECTS:
            raise Refusal(
                f"The house rules set off more than {MAX_EFFECTS:,} effects at once. "
                "Pass less time, or run `trollbridge check` to find a loop."
            )

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def remark(self, token: str | None, remark: Remark, detail: object = None) -> None:
        self._events.append(Remarked(token, remark, detail))

    def roll(self, purpose: str, dice: Expression, modifiers: Iterable[Bonus] = ()) -> Rolled:
        """The caller puts the roll into an event."""
        counted = tuple([modifier for modifier in modifiers if modifier.value])
        roll = Roll(dice, dice.low, []) if dice.is_flat else self._dice.roll(purpose, dice)
        rolled = Rolled(purpose, roll, counted, roll.total + sum([modifier.value for modifier in counted]))
        self._rolls.append(rolled)
        return rolled

    def show(self, rolled: Rolled, label: str, token: str | None, *, house: bool = False) -> int:
        """Tells a roll on a line of its own, unless it is a plain number, and gives its total."""
        if rolled.roll.faces or rolled.modifiers:
            self.tell(rolled._replace(label=label, token=token, house=house))
        return rolled.total

    def pick(self, purpose: str, label: str, among: Sequence[str]) -> str:
        if len(among) == 1:
            return among[0]
        return among[self.show(self.roll(purpose, die(len(among))), label, None) - 1]

    def ask(
        self,
        id: str,
        token: str,
        text: str,
        choices: tuple[Choice, ...] = YES_OR_NO,
        *,
        default: str | None = None,
        gm_only: bool = False,
        advice: str | None = None,
    ) -> str:
        """Unless it is told otherwise, the default is the first choice."""
        about = f"{id}:{token}"
        self._asked.append(about)
        key = f"{about}:{self._asked.count(about)}"
        return self._dice.ask(
            Question(id, key, token, text, choices, default or choices[0].value, gm_only, advice)
        )

    def result(self) -> Result:
        read = self.request.tokens
        after = {address: token for address, token in self._changed.items() if token != read[address]}
        before = {address: read[address] for address in after}
        return Result(
            self.request, tuple(self._events), tuple(self._rolls), before, after, frozenset(self._secret)
        )


@dataclass
class Situation:
    """Whom a table, feature or effect is about, and the blow that led to it."""

    subject: str
    attacker: str | None = None
    target: str | None = None
    damage: int = 0
    by_type: Mapping[str | None, int] | None = None  # that damage, where it has several parts
    damage_dice: int = 1
    overkill: int = 0
    magical: bool = False
    damage_type: str | None = None
    metal: Metal = "plain"
    quality: int = 0  # of the damage roll: -1 for the least it could show, 1 for the most
    confirm_death: bool = False
    natural: int = 0  # the face of the d20
    missile: bool = False
    close: bool = False
    critical: bool = False
    hits: int = 0  # how often this attack of a routine has hit this target
    free_attacks: int = 0  # how many in a row led to this blow
    save: str | None = None  # the kind that is being rolled

    using: tuple[Definition, ...] = ()  # the attacker's ability, weapon and round
    # An ability's options, and what `let` has named.
    known: Mapping[str, object] = field(default_factory=dict)
    shared: dict[int, Any] | None = None  # an ability's damage rolls, which serve all its targets
    depth: int = 0  # how many tables and endings deep it is
    table: Table | None = None
    column: str | None = None  # chosen by the GM
    part: str | None = None
    house: bool = False
    shifted: int = 0  # columns that the row's own effects have moved it

    def but(self, **changes: Any) -> "Situation":
        """A copy with these changed, at a tenth of the cost of `dataclasses.replace`."""
        copy = object.__new__(Situation)
        copy.__dict__ = self.__dict__ | changes
        return copy

    def damage_of(self, damage_type: str) -> int:
        return min((self.by_type or {self.damage_type: self.damage}).get(damage_type, 0), self.damage)

    @property
    def is_direct(self) -> bool:
        """An ability's own effects are under way, rather than something that they set off."""
        return self.shared is not None and not self.depth

    @property
    def spell(self) -> Spell | None:
        """The one whose own effects are under way."""
        return (
            next((each for each in self.using if isinstance(each, Spell)), None) if self.is_direct else None
        )

    @property
    def assailant(self) -> str | None:
        """The attacker, unless that is the subject itself."""
        return None if self.attacker == self.subject else self.attacker


Handlers = Mapping[type[Effect], Callable[[Play, Situation, Any], None]]
