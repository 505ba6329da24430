[h: "Checks what a macro has asked for. Gives its tokens as ids, and under click all that goes to the bridge as it is."]
[h: tbWishes = macro.args]
[h, if(json.type(tbWishes) == "OBJECT"): tbKeys = json.fields(tbWishes, "json"); tbKeys = "[]"]
[h: tbKnown = json.fromList("action,actor,targets,options,dialog,again,dice,secret")]
[h: tbStrange = json.difference(tbKeys, json.append(tbKnown, "lead", "aim"))]
[h, if(!json.contains(tbKeys, "action") || !json.isEmpty(tbStrange)), code: {
  [h, macro("stop@lib:trollbridge"): "A macro's click must be a JSON object with an action. It may hold only: " + json.toList(tbKnown, ", ") + "."]
}]

[h: tbFound = "{}"]
[h, foreach(tbKey, "actor,targets"), code: {
  [h: tbNames = json.get(tbWishes, tbKey)]
  [h, if(json.type(tbNames) != "ARRAY"): tbNames = if(tbNames == "", "[]", json.append("[]", tbNames))]
  [h: tbIds = "[]"]
  [h, foreach(tbName, tbNames): tbIds = json.append(tbIds, findToken(tbName))]
  [h: tbFound = json.set(tbFound, tbKey, tbIds)]
  [h, if(json.contains(tbIds, "")), code: {
    [h, macro("stop@lib:trollbridge"): "The macro's " + tbKey + " must be on this map, but one is not. Check its name or id."]
  }]
}]

[h: tbClick = json.set("", "action", json.get(tbWishes, "action"), "options", "{}")]
[h: tbPassed = json.intersection(tbKeys, json.fromList("options,dice,secret"))]
[h, foreach(tbKey, tbPassed): tbClick = json.set(tbClick, tbKey, json.get(tbWishes, tbKey))]
[h, if(json.get(tbWishes, "again") == 1): tbClick = json.set(tbClick, "at", 0)]
[h: macro.return = json.set(tbWishes, "actors", json.get(tbFound, "actor"), "targets", json.get(tbFound, "targets"), "click", tbClick)]
