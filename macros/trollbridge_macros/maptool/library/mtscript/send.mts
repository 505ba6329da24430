[h: "Signs a click, adds what only this client can see, and starts it on its way to the GM."]
[h: tbClick = macro.args]
[h, macro("unique@lib:trollbridge"): ""]
[h: tbClick = json.set(tbClick, "type", "click", "id", macro.return, "user", "t:" + getPlayerName())]
[h: tbClick = json.set(tbClick, "at", json.get(getInfo("server"), "timeInMs"))]
[h, macro("company@lib:trollbridge"): ""]
[h: tbClick = json.set(tbClick, "company", macro.return)]
[h, if(!json.contains(tbClick, "round")), code: {
  [h, macro("round@lib:trollbridge"): json.get(getInitiativeList(), "round")]
  [h: tbClick = json.set(tbClick, "round", macro.return)]
}]

[h: "A card would give a hidden token away."]
[h: tbActor = json.get(tbClick, "actor")]
[h, if(tbActor != "" && findToken(tbActor) != ""): tbClick = json.set(tbClick, "unseen", !getVisible(tbActor) || getLayer(tbActor) == "GM")]

[h, macro("relay@lib:trollbridge"): json.set("", "click", tbClick, "tried", "[]")]
