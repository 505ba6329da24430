import re
from html import unescape


def shown_to(player, cards):
    """All the words on that player's screen: each card's lines, then its buttons."""
    lines = []
    for card in cards:
        if card.everyone or player in card.users:
            lines += [unescape(re.sub("<.*?>", "", line)) for line in card.public.split("</div>") if line]
            lines += [button.label for button in card.buttons if not button.gm_only]
    return "\n".join(lines)
