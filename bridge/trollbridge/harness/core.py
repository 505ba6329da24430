"""The route straight to the rules, with the tokens in memory."""

from collections import defaultdict
from collections.abc import Mapping

from ..dice import seeded_draw
from ..errors import Refusal
from ..rules import LiveDice, Pending, Request, Result, RuleSet, Token, actions_of, resolve
from ..vtt.wording import account_of
from .route import Answerer, Move, Played


class CoreRoute:
    def __init__(self, rules: RuleSet, tokens: Mapping[str, Token], seed: int) -> None:
        self._rules = rules
        self._tokens = dict(tokens)
        self._draw = seeded_draw(seed)
        self._history: list[Result] = []

    def tokens(self) -> Mapping[str, Token]:
        return dict(self._tokens)

    def play(self, move: Move, answer: Answerer) -> Played:
        if move.action == "undo":
            return self._undo()
        result = self._resolve(move, answer)
        self._tokens |= result.after
        if actions_of(self._rules)[move.action].undoable:
            self._history.append(result)
        rolled: defaultdict[str, list[int]] = defaultdict(list)
        for each in result.rolls:
            if each.roll.faces:
                rolled[each.purpose] += each.roll.faces
        account = account_of(self._rules, result)
        lines = [line.text + (" (house default)" if line.house else "") for line in account.lines]
        return Played([account.title, *lines], dict(rolled))

    def _resolve(self, move: Move, answer: Answerer) -> Result:
        """As in live play, each answer runs the rule again on the same dice."""
        company = tuple(self._tokens)
        request = Request(
            move.action, self.tokens(), move.actor, move.targets, move.options, company, move.near
        )
        answers: dict[str, str] = {}
        dice = LiveDice(self._draw, move.dice)
        while True:
            try:
                return resolve(self._rules, request, dice)
            except Pending as pending:
                question = pending.question
                answers[question.key] = answer(question.id, question.default)
                offered = [choice.value for choice in question.choices]
                if answers[question.key] not in offered:
                    raise Refusal(
                        f"{question.text} The answer must be one of: {', '.join(offered)}."
                    ) from None
                dice = LiveDice(self._draw, move.dice, dice.kept, answers)

    def _undo(self) -> Played:
        """Takes back the last result that had a card, and the clock ticks on its tokens since."""
        told = [place for place, result in enumerate(self._history) if not result.quiet]
        if not told:
            raise Refusal("There is nothing to undo.")
        undone, *later = self._history[told[-1] :]
        restored = dict(undone.before)
        del self._history[told[-1] :]
        for result in later:
            if restored.keys() & result.before.keys():
                restored = dict(result.before) | restored
            else:
                self._history.append(result)
        self._tokens |= restored
        return Played([f"Undone: {account_of(self._rules, undone).title}"], {})
