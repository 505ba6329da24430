[h: "Signs a click, adds what only this client can see, and starts it on its way to the GM."]
[h: tbClick = macro.args]
[h, macro("unique@lib:trollbridge"): ""]
[h: tbClick = json.set(tbClick, "type", "click", "id", macro.return, "user", "t:" + getPlayerName())]
[h, if(!json.contains(tbClick, "at")): tbClick = json.set(tbClick, "at", json.get(getInfo("server"), "timeInMs"))]
[h, macro("company@lib:trollbridge"): ""]
[h: tbClick = json.set(tbClick, "company", macro.return)]
[h, if(!json.contains(tbClick, "round")), code: {
  [h, macro("round@lib:trollbridge"): json.get(getInitiativeList(), "round")]
  [h: tbClick = json.set(tbClick, "round", macro.return)]
}]

[h, if(isGM()): tbShown = "[]"; tbShown = getTokens("json", json.set("", "layer", "TOKEN", "visible", 1))]
[h, macro("relay@lib:trollbridge"): json.set("", "click", tbClick, "shown", tbShown, "tried", "[]")]
