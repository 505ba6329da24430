"""The part of Set up in which the GM picks a rule set and ticks add-ons. `rules-form.js` keeps it in step."""

import json
from itertools import groupby

from markupsafe import Markup

from trollbridge.vtt.protocol import AddonChoice, RulesChoice, Welcome

_FIRST_RULESET = "trollsmyth"


def rules_form(welcome: Welcome) -> Markup:
    chosen = welcome.ruleset or welcome.suggested or _FIRST_RULESET
    groups = Markup().join(
        Markup('<optgroup label="{}">{}</optgroup>').format(
            group, Markup().join(_option(rules, chosen) for rules in members)
        )
        for group, members in groupby(welcome.all_rulesets, lambda rules: rules.group)
    )
    return Markup(
        '<div class="form-group"><label for="tb-ruleset">Rule set</label>'
        '<div class="form-fields"><select id="tb-ruleset" name="ruleset">{}</select></div></div>'
        '<p class="hint tb-about"></p>{}'
    ).format(groups, Markup().join(_tick(addon, welcome) for addon in welcome.all_addons))


def _option(rules: RulesChoice, chosen: str) -> Markup:
    facts = json.dumps({"text": rules.text, "has": rules.has, "takes": rules.takes})
    return Markup('<option value="{}" data-rules="{}"{}>{}</option>').format(
        rules.value, facts, " selected" * (rules.value == chosen), rules.label
    )


def _tick(addon: AddonChoice, welcome: Welcome) -> Markup:
    return Markup(
        '<label class="tb-addon"><input type="checkbox" name="addon:{0.value}" data-addon="{1}"{2}>'
        '<span><b>{0.label}</b> <i></i><span class="hint">{0.text}</span></span></label>'
    ).format(addon, addon.model_dump_json(exclude={"text"}), " checked" * (addon.value in welcome.addons))
