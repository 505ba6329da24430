[h: "A button was pressed. Gathers who acts, on whom and how, on the client of whoever pressed it."]
[h: tbAction = macro.args]
[h, macro("form@lib:trollbridge"): tbAction]
[h: tbForm = macro.return]
[h, if(json.isEmpty(tbForm)), code: {
  [h: tbWhy = if(isGM(), "That is not part of the rule set now in use.", "That button is for the GM.")]
  [h, macro("stop@lib:trollbridge"): tbWhy + " Type /trollbridge to see what you can do."]
}]

[h: tbActor = ""]
[h, if(json.get(tbForm, "actor")), code: {
  [h, macro("actor@lib:trollbridge"): ""]
  [h: tbActor = macro.return]
}]
[h: tbFeet = 0]
[h, if(json.get(tbForm, "measures")), code: {
  [h, macro("feet@lib:trollbridge"): ""]
  [h: tbFeet = macro.return]
}]
[h, macro("offers@lib:trollbridge"): json.set("", "form", tbForm, "actor", tbActor)]
[h, macro("dialog@lib:trollbridge"): json.set(macro.return, "form", tbForm)]
[h: tbClick = json.set(macro.return, "action", tbAction)]
[h: tbActor = json.get(tbClick, "actor")]
[h: tbTargets = json.get(tbClick, "targets")]

[h, if(json.isEmpty(tbTargets) && json.get(tbForm, "all_maps")), code: {
  [h, macro("everyone@lib:trollbridge"): ""]
  [h: "One hidden monster must not make a secret of what happens to everyone."]
  [h: tbClick = json.set(tbClick, "targets", macro.return, "unseen", 0)]
}]

[h: "Either token may have been deleted while the dialog was open. The bridge will say so."]
[h, if(tbActor == "" || json.isEmpty(tbTargets)): tbTarget = ""; tbTarget = findToken(json.get(tbTargets, 0))]
[h, if(tbTarget != ""): tbActor = findToken(tbActor)]
[h, if(tbTarget != "" && tbActor != ""), code: {
  [h: tbRange = json.set("", "token", tbTarget, "upto", 1, "distancePerCell", 0)]
  [h: tbBeside = getTokens("json", json.set("", "layer", "TOKEN", "range", tbRange))]
  [h: tbClick = json.set(tbClick, "near", json.difference(tbBeside, json.append(tbTargets, tbActor)))]
  [h, if(tbFeet > 0): tbClick = json.set(tbClick, "distance", round(tbFeet * getDistance(tbTarget, 1, tbActor)))]
}]
[h, macro("send@lib:trollbridge"): tbClick]
