[h: "Renews the buttons and dialogs if the rules are no longer of this edition. Gives the new menu, or nothing."]
[h: return(json.get(macro.args, "edition") != getLibProperty("edition", "lib:trollbridge"), "")]
[h, macro("post@lib:trollbridge"): json.set(macro.args, "message", json.set("", "type", "describe"))]
[h: tbWelcome = macro.return]

[h: "Rules that cannot be loaded just now have no actions, and must not cost the GM the buttons."]
[h: return(!json.isEmpty(json.get(tbWelcome, "actions")), "")]
[h, macro("furnish@lib:trollbridge"): tbWelcome]
[h: macro.return = json.get(tbWelcome, "menu")]
