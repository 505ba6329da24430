[h: "A click has reached a GM. If this is the computer that ran Set up, take it to the bridge."]
[h: tbParcel = macro.args]
[h: tbMe = "t:" + getPlayerName()]
[h: return(isGM() && json.contains(json.append("[]", json.get(tbParcel, "to")), tbMe), "")]

[h: tbLink = getLibProperty("link", "lib:trollbridge")]
[h, macro("computer@lib:trollbridge"): ""]
[h, if(json.get(tbLink, "computer") != macro.return), code: {
  [h, macro("relay@lib:trollbridge"): json.set(tbParcel, "tried", json.append(json.get(tbParcel, "tried"), tbMe))]
  [h: return(0, "")]
}]

[h: tbClick = json.get(tbParcel, "click")]
[h: tbAutomatic = json.contains(tbClick, "automatic")]
[h, macro("gms@lib:trollbridge"): ""]
[h: tbClick = json.set(tbClick, "gm", tbAutomatic || json.contains(macro.return, json.get(tbClick, "user")))]

[h: "MapTool freezes during a click, so the second half of the GM's own double click comes late."]
[h: tbClick = json.set(tbClick, "freezes", json.get(tbClick, "user") == tbMe && !json.contains(tbClick, "filled"))]

[h, macro("catchUp@lib:trollbridge"): tbLink]
[h: tbReply = macro.return]
[h, if(json.isEmpty(tbReply)), code: {
  [h, macro("converse@lib:trollbridge"): json.set("", "link", tbLink, "message", tbClick, "shown", json.get(tbParcel, "shown"))]
  [h: tbReply = macro.return]
}]

[h, if(json.get(tbReply, "type") == "failure"), code: {
  [h, macro("miss@lib:trollbridge"): tbClick]
  [h: "One step of the tracker is several clicks, and needs one line."]
  [h: return(!tbAutomatic || json.get(tbClick, "action") == "end-turn", "")]
  [h, macro("tell@lib:trollbridge"): json.get(tbReply, "text") + macro.return]
  [h: return(json.get(tbClick, "user") != tbMe, "")]
  [h, macro("reply@lib:trollbridge"): json.set(tbParcel, "text", "That click did not get through. The GM has been told what to do.")]
  [h: return(0, "")]
}]

[h: "Sorting keeps the turn with the same token, but a new round starts at the top."]
[h: tbNewRound = tbAutomatic && json.get(tbClick, "action") == "initiative"]
[h, macro("round@lib:trollbridge"): json.get(getInitiativeList(), "round")]
[h, if(tbNewRound && macro.return == json.get(tbClick, "round")), code: {
  [h: setCurrentInitiative(0)]
  [h, macro("startTurn@lib:trollbridge"): json.set("", "actor", getInitiativeToken(), "round", json.get(tbClick, "round"))]
}]

[h, macro("announce@lib:trollbridge"): tbReply]
[h, macro("refresh@lib:trollbridge"): json.set("", "link", tbLink, "edition", json.get(tbReply, "edition"))]
