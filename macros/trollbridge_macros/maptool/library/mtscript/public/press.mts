[h: "A button was pressed. Gathers who acts, on whom and how, on the client of whoever pressed it."]
[h: tbAction = macro.args]
[h, macro("mine@lib:trollbridge"): ""]
[h: tbForm = json.get(json.get(macro.return, "forms"), tbAction)]
[h, if(json.isEmpty(tbForm)), code: {
  [h: tbWhy = if(isGM(), "That is not part of the rule set now in use.", "That button is for the GM.")]
  [h, macro("stop@lib:trollbridge"): tbWhy + " Type /trollbridge to see what you can do."]
}]
[h: tbClick = json.set("", "action", tbAction, "actor", "")]

[h, if(json.get(tbForm, "actor")), code: {
  [h, macro("actor@lib:trollbridge"): ""]
  [h: tbClick = json.set(tbClick, "actor", macro.return)]
}]

[h, macro("offers@lib:trollbridge"): json.set("", "form", tbForm, "click", tbClick)]
[h, macro("dialog@lib:trollbridge"): json.set("", "form", tbForm, "click", tbClick, "offers", macro.return)]
[h: tbClick = macro.return]
[h: tbTargets = json.get(tbClick, "targets")]

[h, if(json.isEmpty(tbTargets) && json.get(tbForm, "all_maps")), code: {
  [h, macro("everyone@lib:trollbridge"): ""]
  [h: tbClick = json.set(tbClick, "targets", macro.return)]
}]

[h, if(json.get(tbClick, "actor") != "" && !json.isEmpty(tbTargets)), code: {
  [h: tbClick = json.set(tbClick, "distance", round(getDistance(json.get(tbTargets, 0), 1, json.get(tbClick, "actor"))))]
  [h: tbRange = json.set("", "token", json.get(tbTargets, 0), "upto", 1, "distancePerCell", 0)]
  [h: tbBeside = getTokens("json", json.set("", "layer", "TOKEN", "range", tbRange))]
  [h: tbClick = json.set(tbClick, "near", json.difference(tbBeside, json.append(tbTargets, json.get(tbClick, "actor"))))]
}]
[h, macro("send@lib:trollbridge"): tbClick]
