"""Status icons show conditions, and a GM may put them on or take them off by hand."""

from collections.abc import Collection

from ...rules import RuleSet, Token, conditions_of, with_conditions
from .profile import Profile


class Icons:
    def __init__(self, ruleset: RuleSet, profile: Profile, available: Collection[str] | None) -> None:
        self.available = available
        self._ruleset = ruleset
        self._by_condition: dict[str, str] = {}
        for condition, candidates in profile.icons.items():
            for icon in candidates:
                if available is None or icon in available:
                    self._by_condition.setdefault(condition, icon)

    def of(self, token: Token) -> set[str]:
        if not token.conditions:
            return set()
        return {self._by_condition[name] for name in conditions_of(token) if name in self._by_condition}

    def follow(self, token: Token, left: Collection[str], found: Collection[str]) -> Token:
        """The token, given the icons that the bridge `left` on it and those that are `found` there now."""
        if set(left) == set(found):
            return token
        ended = [name for name, icon in self._by_condition.items() if icon in left and icon not in found]
        new = set(found) - set(left) - self.of(token)
        started: dict[str, str] = {}
        for name, icon in self._by_condition.items():
            if icon in new and name in self._ruleset.conditions:
                started.setdefault(icon, name)
        return with_conditions(self._ruleset, token, started.values(), ended)
