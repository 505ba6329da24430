[h: "The tracker is about to move, on the client of whoever moved it. The bridge counts each turn once."]
[h: tbMove = macro.args]
[h: execLink(macroLinkText("redraw@lib:trollbridge", "none", "", ""), 1, "all")]
[h: return(json.get(tbMove, "direction") == "NEXT", "")]
[h: return(!json.isEmpty(getLibProperty("link", "lib:trollbridge")), "")]
[h: tbOldRound = json.get(json.get(tbMove, "old"), "round")]
[h: tbNewRound = json.get(json.get(tbMove, "new"), "round")]
[h: tbActor = json.get(json.get(tbMove, "old"), "token")]
[h: tbNext = json.get(json.get(tbMove, "new"), "token")]

[h: "Round numbers start again in every fight, so each fight has a mark of its own."]
[h, if(tbOldRound < 1 || tbActor == ""), code: {
  [h, macro("unique@lib:trollbridge"): ""]
  [h: setLibProperty("fight " + getCurrentMapID(), macro.return, "lib:trollbridge")]
  [h: "MapTool stores that a moment later, so it is not read back."]
  [h, macro("startTurn@lib:trollbridge"): json.set("", "actor", tbNext, "round", "round " + tbNewRound + " of " + macro.return)]
  [h: return(0, "")]
}]

[h, macro("round@lib:trollbridge"): tbOldRound]
[h: tbTurn = json.set("", "actor", tbActor, "round", macro.return)]

[h: "A round's first turn starts once the bridge has sorted the tracker, which it may have been away for."]
[h: tbPlace = json.get(json.get(tbMove, "old"), "offset")]
[h, if(tbPlace == 0), code: {
  [h, macro("startTurn@lib:trollbridge"): tbTurn]
}]
[h, macro("send@lib:trollbridge"): json.set(tbTurn, "action", "end-turn", "automatic", 1)]
[h, if(tbNewRound == tbOldRound), code: {
  [h, macro("startTurn@lib:trollbridge"): json.set(tbTurn, "actor", tbNext)]
}]

[h, if(tbNewRound > tbOldRound), code: {
  [h, macro("round@lib:trollbridge"): tbNewRound]
  [h: tbClick = json.set("", "action", "initiative", "round", macro.return, "automatic", 1)]
  [h, macro("send@lib:trollbridge"): json.set(tbClick, "options", json.set("", "refresh", 1))]
}]
