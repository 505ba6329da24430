[h: "What a dialog lets the user choose among: offers of an actor and targets, a label for their list, and a heading."]
[h: "An offer with no targets stands for everyone."]
[h: tbForm = json.get(macro.args, "form")]
[h: tbActor = json.get(macro.args, "actor")]
[h: tbTargeting = json.get(tbForm, "targeting")]
[h: tbSelected = getSelected("json")]
[h: tbCount = json.length(tbSelected)]
[h, if(tbCount == 0 && (tbTargeting == "selected" || tbTargeting == "done by")), code: {
  [h, macro("stop@lib:trollbridge"): "Select one or more tokens, then press the button again."]
}]

[h: tbWho = if(tbCount == 0, "Everyone", "The " + tbCount + " selected tokens")]
[h, if(tbCount == 1), code: {
  [h, macro("label@lib:trollbridge"): json.get(tbSelected, 0)]
  [h: tbWho = macro.return]
}]
[h: tbThese = json.set("", "label", tbWho, "actor", tbActor, "targets", if(tbTargeting == "none", "[]", tbSelected))]
[h: tbChoice = json.set("", "heading", tbWho, "list", "", "offers", json.append("[]", tbThese))]

[h, if(tbCount > 0 && (tbTargeting == "either" || tbTargeting == "all")), code: {
  [h: "Tokens are often still selected from a turn or a fireball, and time must not pass for them alone by mistake."]
  [h: tbAllMaps = json.get(tbForm, "all_maps")]
  [h: tbEveryone = json.set(tbThese, "label", if(tbAllMaps, "Everyone, on every map", "Everyone"), "targets", "[]")]
  [h: tbThese = json.set(tbThese, "label", tbWho + " only")]
  [h: tbOffers = if(tbAllMaps || tbCount == 1, json.append("[]", tbEveryone, tbThese), json.append("[]", tbThese, tbEveryone))]
  [h, if(tbTargeting == "all"): tbOffers = json.append("[]", tbEveryone)]
  [h: return(0, json.set(tbChoice, "heading", "", "list", "Who", "offers", tbOffers))]
}]

[h: tbPicks = tbTargeting == "pick"]
[h: return(tbPicks || tbTargeting == "done by", tbChoice)]
[h: tbOffers = if(tbPicks, "[]", json.append("[]", json.set(tbThese, "label", "-")))]
[h, macro("candidates@lib:trollbridge"): json.set("", "from", json.get(tbSelected, 0), "friendly", json.get(tbForm, "friendly"))]
[h, foreach(tbCandidate, macro.return), code: {
  [h: tbId = json.get(tbCandidate, "id")]
  [h: tbOffer = if(tbPicks, json.set(tbThese, "targets", json.append("[]", tbId)), json.set(tbThese, "actor", tbId))]
  [h: tbOffers = json.append(tbOffers, json.set(tbOffer, "label", json.get(tbCandidate, "label")))]
}]
[h: macro.return = json.set(tbChoice, "list", if(tbPicks, "Target", "Done by"), "offers", tbOffers)]
