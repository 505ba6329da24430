"""A campaign with no network: a conversation, a journal and a table of plain tokens."""

from itertools import count

from trollbridge.campaign.click import Click
from trollbridge.campaign.journal import Journal
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token, conditions_of
from trollbridge.rulesets import Library
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.clicks.conversation import Conversation
from trollbridge.vtt.plain import PlainAdapter, PlainTable
from trollbridge.vtt.protocol import Next
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place, tokens_on

LIBRARY = Library(None)
PLAIN = PlainAdapter()
PLAIN_PROFILE = Profiles(None).get(PLAIN, "plain")

KNIGHT = {"role": "pc", "class": "fighter", "level": 3, "hp": 20, "max_hp": 20, "ac": 4, "weapon": "sword"}
OGRE = {"hd": 4, "hp": 100, "max_hp": 100, "ac": 5, "damage": "1d10"}


class Game:
    def __init__(self, path=None, profile=PLAIN_PROFILE, ruleset="trollsmyth", adapter=PLAIN):
        self.path = path
        self.adapter = adapter
        self.setting = Setting(LIBRARY.get(ruleset), profile, {})
        self.table = PlainTable()
        self.now = 1000.0
        self.draws = 0
        self._draw = seeded_draw(1)
        self._numbers = count(1)
        self.conversation = None
        self.restart()

    def restart(self):
        if self.conversation:
            self.conversation.journal.close()
        self.conversation = Conversation(
            self.adapter, Journal(self.path), self._setting_for, self.draw, lambda: self.now
        )

    def _setting_for(self, kept):
        return self.setting._replace(ruleset=kept or self.setting.ruleset)

    def draw(self, count, sides):
        self.draws += count
        return self._draw(count, sides)

    def add(self, name, fields=OGRE, owners=(), **more):
        token = Token.model_validate(fields | more | {"name": name})
        address = place(self.table, token, self.adapter, self.setting)
        self.table.edit(address, owners=tuple(owners))
        return address

    def token(self, address):
        return tokens_on(self.table, [address], self.adapter, self.setting)[address]

    def conditions(self, address):
        return conditions_of(self.token(address))

    def hp(self, address):
        return self.table.sheets[address].values["hp"]

    def edit(self, address, **values):
        self.table.edit(address, values=self.table.sheets[address].values | values)

    def make(self, action, *targets, user="GM", **details):
        self.now += 1
        details = {"id": f"click-{next(self._numbers)}", "gm": user == "GM"} | details
        return Click(user=user, action=action, targets=targets, **details)

    def hit(self, amount, *targets, **details):
        """A click for damage that is not yet sent."""
        return self.make("damage", *targets, options={"amount": amount}, **details)

    def handle(self, message, client="a"):
        return self.conversation.handle(client, message)

    def send(self, message=None, client="a"):
        """Obeys to the end, and gives the cards that were posted."""
        posted = len(self.table.chat)
        self.reply = self.handle(message or Next(), client)
        while self.reply.type in ("read", "apply"):
            self.reply = self.handle(self.obey(self.reply), client)
        return list(self.table.chat.values())[posted:]

    def obey(self, order):
        return self.table.read(order) if order.type == "read" else self.table.apply(order)

    def until_apply(self, click, client="a"):
        """Leaves the result journalled and sent, with nothing written."""
        return self.handle(self.obey(self.handle(click, client)), client)

    def click(self, action, *targets, **details):
        return self.send(self.make(action, *targets, **details))

    def damage(self, amount, *targets, **details):
        return self.send(self.hit(amount, *targets, **details))

    def press(self, card, label, **details):
        (button,) = [button for button in card.buttons if button.label == label]
        return self.click(button.action, *button.targets, options=button.options, **details)


def text_of(cards):
    return "\n".join(line for card in cards for line in card.lines)


def refusal(cards):
    (card,) = cards
    assert card.kind == "refusal", card.lines
    return card.lines[-1]
