[h: "Those worth a look: the player characters on this map, and everyone on its tracker. For a player, only their own."]
[h: tbPresent = getPC("json")]
[h: tbEntries = json.get(getInitiativeList(), "tokens")]
[h, foreach(tbEntry, tbEntries): tbPresent = json.union(tbPresent, json.append("[]", json.get(tbEntry, "tokenId")))]
[h, if(!isGM()): tbPresent = json.intersection(tbPresent, getOwned(getPlayerName(), "json"))]
[h, if(json.isEmpty(tbPresent)), code: {
  [h, macro("stop@lib:trollbridge"): "Select one or more tokens, then press the button again."]
}]
[h: macro.return = tbPresent]
