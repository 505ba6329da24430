"""What some players may know of a click's tokens. Rules never have to think of it.

A result is cut down to what they could have seen before it is put into words, so the words cannot hold an
unseen token's numbers. Every text then passes through `Audience.hears`, whoever wrote it.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from ...campaign.click import Click
from ...campaign.entry import Presence
from ...campaign.permissions import owns
from ...rules import Result, Token, events
from ...rules.engine import state
from ...rules.names import without_serial

SOMEONE = "someone unseen"

_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]")  # a name such as "7" cannot be told from the text around it
_SENTENCE_START = re.compile(r"(^|[.!?] )$")


class Audience:
    """The `readers` of one wording. They know a token if it is in sight, or if all of them own it."""

    def __init__(self, readers: Collection[str], click: Click, present: Mapping[str, Presence]) -> None:
        self.readers = tuple(dict.fromkeys(readers))
        self._present = present
        self.unseen = frozenset(
            address
            for address, token in present.items()
            if not token.visible or (click.is_secret and address in click.acting)
            if not all(owns(reader, token.owners) for reader in readers)
        )

    def knows(self, address: str) -> bool:
        return not self.readers or (address in self._present and address not in self.unseen)

    def hears(self, text: str) -> str:
        """The text without the name of anyone unseen."""
        if not self.unseen:
            return text
        pattern, secrets = self._names

        def veil(found: re.Match[str]) -> str:
            if found[1].casefold() not in secrets:
                return found[0]
            return SOMEONE.capitalize() if _SENTENCE_START.search(text, 0, found.start()) else SOMEONE

        return pattern.sub(veil, text)

    def sees(self, result: Result) -> Result:
        """The result as it looks from where they stand. The unseen are blank tokens in it."""
        if not self.unseen:
            return result
        request = result.request
        targets, actors = self._named(request.targets), self._named(request.actors)
        blanks = dict.fromkeys(self.unseen, Token(name=SOMEONE))
        return result._replace(
            request=request._replace(
                tokens={**request.tokens, **blanks},
                actor=actors[0] if actors else request.actor,
                actors=actors,
                targets=targets,
            ),
            events=tuple(self._events(result, aimed=self.unseen.intersection(targets))),
            after={address: token for address, token in result.after.items() if address not in blanks},
        )

    def _named(self, addresses: tuple[str, ...]) -> tuple[str, ...]:
        """Those in sight. If there are none, one stands for all, so that they cannot be counted."""
        return tuple(address for address in addresses if address not in self.unseen) or addresses[:1]

    def _events(self, result: Result, aimed: Collection[str]) -> Iterator[events.Event]:
        """`aimed` is the unseen token that was knowingly struck at, if there is one."""
        request, unseen = result.request, self.unseen
        sides = {address: state.side_of(token).casefold() for address, token in request.tokens.items()}
        unmet = set(sides.values()) - {side for address, side in sides.items() if address not in unseen}
        is_theirs = request.actor in unseen  # whether the dice now being rolled are an unseen token's
        for event in result.events:
            match event:
                case events.Attacked(attacker=attacker, target=target):
                    is_theirs = attacker in unseen or (target in unseen and target not in aimed)
                    if not is_theirs:
                        yield event
                    elif target not in unseen and event.outcome != "miss":
                        yield events.Said(target, "Critical hit!" if event.outcome == "critical" else "Hit!")
                case events.Rolled() if is_theirs or event.label.casefold() in unmet:
                    pass
                case events.Rolled(purpose="bystander"):
                    pass  # the size of the die would count the unseen
                case events.Remarked(remark="sides-tie") if unmet:
                    pass
                case _ if not self._is_about_the_unseen(event):
                    yield event

    def _is_about_the_unseen(self, event: events.Event) -> bool:
        """By any of its fields, so that a new kind of event is covered from the start."""
        values = (value for field in event for value in (field if type(field) is tuple else (field,)))
        return any(isinstance(value, str) and value in self.unseen for value in values)

    @cached_property
    def _names(self) -> tuple[re.Pattern[str], set[str]]:
        """What finds every token's name, the longest first, and the names that only the unseen bear."""
        names: dict[bool, set[str]] = {True: set(), False: set()}
        for address, token in self._present.items():
            spellings = (token.name.strip(), without_serial(token.name))
            names[address in self.unseen].update(filter(_WORD.search, spellings))
        longest_first = sorted(names[True] | names[False] | {SOMEONE}, key=len, reverse=True)
        either = "|".join(map(re.escape, longest_first))
        pattern = re.compile(rf"(?<!\w)(?:(?:the|an?) )?({either})(?!\w)", re.IGNORECASE)
        known, unknown = ({name.casefold() for name in names[is_unseen]} for is_unseen in (False, True))
        return pattern, unknown - known | {SOMEONE}
