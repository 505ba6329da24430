[h: "Every PC and every token that has a record, on any map. For a player, only their own."]
[h: tbNames = getAllMapNames("json")]

[h: "MapTool lists the tokens of another map only by that map's name."]
[h: tbDifferent = json.unique(tbNames)]
[h, if(json.length(tbDifferent) < json.length(tbNames)), code: {
  [h, macro("stop@lib:trollbridge"): "Two maps have the same name, so some tokens would be missed. Rename one in the Map menu, then press the button again."]
}]

[h: tbEveryone = "[]"]
[h, for(tbPlace, 0, json.length(tbNames)), code: {
  [h: tbTokens = getTokens("json", json.set("", "mapName", json.get(tbNames, tbPlace)))]
  [h, foreach(tbId, tbTokens), code: {
    [h, macro("locate@lib:trollbridge"): tbId]
    [h: tbMap = macro.return]
    [h: tbMatters = isPC(tbId, tbMap) || !isPropertyEmpty("@RECORD@", tbId, tbMap)]
    [h: tbAllowed = isGM() || isOwner(getPlayerName(), tbId, tbMap)]
    [h, if(tbMatters && tbAllowed): tbEveryone = json.append(tbEveryone, tbId)]
  }]
}]
[h, if(json.isEmpty(tbEveryone)), code: {
  [h, macro("stop@lib:trollbridge"): "Select one or more tokens, then press the button again."]
}]
[h: macro.return = tbEveryone]
