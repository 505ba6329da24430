[h: "Reports tokens as they stand. Text is marked with t: as it is read, or MTScript would make numbers and JSON of it."]
[h: tbRead = macro.args]
[h: tbSheets = "[]"]
[h: tbGms = json.get(getInfo("server"), "gm")]
[h, macro("view@lib:trollbridge"): json.get(tbRead, "shown")]
[h: tbView = macro.return]
[h, foreach(tbId, json.get(tbRead, "tokens")), code: {
  [h, macro("locate@lib:trollbridge"): tbId]
  [h: tbMap = macro.return]
  [h, if(tbMap != ""), code: {
    [h, macro("values@lib:trollbridge"): json.set("", "token", tbId, "map", tbMap, "paths", json.get(tbRead, "paths"))]
    [h: tbValues = macro.return]
    [h, macro("sight@lib:trollbridge"): json.set("", "token", tbId, "map", tbMap, "view", tbView)]
    [h: tbSheets = json.append(tbSheets, json.set("",
      "address", tbId,
      "name", "t:" + getName(tbId, tbMap),
      "kind", if(isPC(tbId, tbMap), "pc", "npc"),
      "sight", macro.return,
      "owners", json.difference(getOwners("json", tbId, tbMap), tbGms),
      "shared", isOwnedByAll(tbId, tbMap),
      "values", tbValues,
      "icons", getTokenStates("json", "*", tbId, tbMap),
      "initiative", "t:" + getInitiative(tbId, tbMap)
    ))]
  }]
}]
[h: macro.return = json.set("", "type", "values", "id", json.get(tbRead, "id"), "sheets", tbSheets, "icons", getTokenStates("json"))]
