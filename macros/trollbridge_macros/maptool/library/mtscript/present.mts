[h: "Those worth a look: the player characters on this map, and everyone in its fight. For a player, only their own."]
[h, macro("fighting@lib:trollbridge"): ""]
[h: tbPresent = macro.return]
[h, if(!isGM()): tbPresent = json.intersection(tbPresent, getOwned(getPlayerName(), "json"))]
[h, if(json.isEmpty(tbPresent)), code: {
  [h, macro("stop@lib:trollbridge"): "Select one or more tokens, then press the button again."]
}]
[h: macro.return = tbPresent]
