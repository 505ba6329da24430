[h: "The player characters on this map, and then everyone who has or shares a place on its tracker."]
[h: tbTokens = getTokens("json", json.set("", "layer", "TOKEN", "pc", 1))]
[h: tbEntries = json.get(getInitiativeList(), "tokens")]
[h, foreach(tbEntry, tbEntries), code: {
  [h, macro("band@lib:trollbridge"): json.get(tbEntry, "tokenId")]
  [h, foreach(tbId, macro.return): tbTokens = if(json.contains(tbTokens, tbId), tbTokens, json.append(tbTokens, tbId))]
}]
[h: macro.return = tbTokens]
