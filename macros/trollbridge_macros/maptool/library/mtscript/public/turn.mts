[h: "The tracker is about to move, on the client of whoever moved it. The bridge counts each turn once."]
[h: tbMove = macro.args]
[h: execLink(macroLinkText("redraw@lib:trollbridge", "none", "", ""), 1, "all")]
[h: return(json.get(tbMove, "direction") == "NEXT", "")]
[h: return(!json.isEmpty(getLibProperty("link", "lib:trollbridge")), "")]
[h: tbOldRound = json.get(json.get(tbMove, "old"), "round")]
[h: tbNewRound = json.get(json.get(tbMove, "new"), "round")]
[h: tbActor = json.get(json.get(tbMove, "old"), "token")]

[h: "Round numbers start again in every fight, so each fight has a mark of its own."]
[h, if(tbOldRound < 1 || tbActor == ""), code: {
  [h, macro("unique@lib:trollbridge"): ""]
  [h: setLibProperty("fight " + getCurrentMapID(), macro.return, "lib:trollbridge")]
  [h: return(0, "")]
}]

[h, macro("round@lib:trollbridge"): tbOldRound]
[h: tbClick = json.set("", "action", "end-turn", "actor", tbActor, "round", macro.return, "automatic", 1)]
[h, macro("send@lib:trollbridge"): tbClick]

[h, if(tbNewRound > tbOldRound), code: {
  [h, macro("round@lib:trollbridge"): tbNewRound]
  [h: tbClick = json.set("", "action", "initiative", "round", macro.return, "automatic", 1)]
  [h, macro("send@lib:trollbridge"): json.set(tbClick, "options", json.set("", "refresh", 1))]
}]
