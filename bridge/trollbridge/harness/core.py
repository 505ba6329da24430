"""The route straight to the rules, with the tokens in memory."""

from collections import defaultdict
from collections.abc import Mapping

from ..campaign.click import UNDO, Click
from ..campaign.entry import Entry, TokenChange
from ..campaign.journal import Journal
from ..campaign.undo import take_back, undoable
from ..dice import seeded_draw
from ..errors import Refusal
from ..rules import LiveDice, Pending, Request, Result, RuleSet, Token, actions_of, resolve
from ..vtt.cards import Text, account_of
from .route import Answerer, Move, Played


class CoreRoute:
    def __init__(self, rules: RuleSet, tokens: Mapping[str, Token], seed: int) -> None:
        self._rules = rules
        self._tokens = dict(tokens)
        self._draw = seeded_draw(seed)
        self._journal = Journal()
        self._stamps = dict.fromkeys(tokens, "")
        self._titles: dict[str, str] = {}

    def close(self) -> None:
        self._journal.close()

    def tokens(self) -> Mapping[str, Token]:
        return dict(self._tokens)

    def play(self, move: Move, answer: Answerer) -> Played:
        if move.action == UNDO:
            return self._undo()
        result = self._resolve(move, answer)
        account = account_of(self._rules, result)
        self._keep(result, account.title)
        rolled: defaultdict[str, list[int]] = defaultdict(list)
        for each in result.rolls:
            if each.roll.faces:
                rolled[each.purpose] += each.roll.faces
        lines = [Text(line.text, line.house).plain for line in account.lines]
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

    def _keep(self, result: Result, title: str) -> None:
        """Journals it as a campaign would, so that the same undo serves both."""
        id, action = str(len(self._titles)), actions_of(self._rules)[result.request.action]
        changes = {
            address: TokenChange(before=result.before[address], after=after, earlier=self._stamps[address])
            for address, after in result.after.items()
        }
        entry = Entry(click=Click(id=id, user="GM", action=action.id), at=0, state="done", changes=changes)
        descending = self._rules.ac.descending
        self._journal.save(entry.but(undoable=action.undoable, quiet=result.quiet, descending=descending))
        self._titles[id] = title
        self._tokens |= result.after
        self._stamps |= dict.fromkeys(result.after, id)

    def _undo(self) -> Played:
        wanted = undoable(self._journal, "")
        undoing = take_back(self._journal, self._rules, wanted, self._tokens, self._stamps)
        self._journal.save(*(entry.but(state="undone") for entry in undoing.entries))
        self._tokens |= undoing.tokens
        self._stamps = undoing.stamps
        return Played(["Undone", self._titles[wanted.id]], {})
