"""A few tokens and a rule set, played through `resolve` with typed-in dice."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from trollbridge.dice import read_faces, seeded_draw
from trollbridge.harness.tokens import declared_tokens
from trollbridge.rules import LiveDice, Request, RuleSet, conditions_of, resolve, values_in_force
from trollbridge.rulesets import Library
from trollbridge.vtt.cards import account_of

LIBRARY = Library()
BASES = ["bx", "labyrinth-lord", "swords-wizardry", "basic-fantasy", "5e"]
RULE_SETS = ["trollsmyth", "trollsmyth-scifi", "trollsmyth-5e", "bastards-blade"]


@cache
def with_ruling(ruleset, key, value):
    data = LIBRARY.get(ruleset).model_dump()
    data["rulings"][key] = value
    return RuleSet.model_validate(data)


class AnsweringDice(LiveDice):
    def __init__(self, draw, typed, answers):
        super().__init__(draw, typed)
        self.answers, self.questions = answers, []

    def ask(self, question):
        self.questions.append(question)
        return self.answers.get(question.id, question.default)


class Fight:
    """Tokens are declared as in a scenario file. `fight.hero.hp` is a value in force."""

    def __init__(self, ruleset, addons=(), **tokens):
        self.rules = LIBRARY.get(ruleset, addons) if isinstance(ruleset, str) else ruleset
        self.tokens = declared_tokens(self.rules, tokens, Path("test"))
        self.draw = seeded_draw(1)

    def __getattr__(self, id):
        token = self.tokens[id]
        return SimpleNamespace(**values_in_force(self.rules, token), has=conditions_of(token))

    def do(
        self, action, actor=None, on="", dice="", answers=None, near="", round=None, now=0, gm=True, **options
    ):
        """`actor`, `on` and `near` are ids with spaces between. Every typed-in face must be rolled."""
        targets, company = tuple(on.split()), tuple(self.tokens)
        request = Request(
            action, dict(self.tokens), actor, targets, options, company, tuple(near.split()), round, now, gm
        )
        request = request._replace(trusted=options.pop("trusted", True))
        if actor and " " in actor:
            request = request._replace(actor=None, actors=tuple(actor.split()))
        source = AnsweringDice(self.draw, read_faces(dice), answers or {})
        self.result = resolve(self.rules, request, source)
        assert source.unused() == {}
        self.tokens |= self.result.after
        self.questions = source.questions
        self.asked = [question.id for question in source.questions]
        self.rolled = {rolled.purpose for rolled in self.result.rolls if rolled.roll.faces}
        self.account = account_of(self.rules, self.result)
        self.card = "\n".join(line.text + " (house)" * line.house for line in self.account.lines)
        self.public = "\n".join(line.public for line in self.account.lines if line.public)
        return self
