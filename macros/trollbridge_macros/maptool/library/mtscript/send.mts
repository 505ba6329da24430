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

[h, if(!json.contains(tbClick, "unseen")), code: {
  [h, macro("unseen@lib:trollbridge"): tbClick]
  [h: tbClick = json.set(tbClick, "unseen", macro.return)]
}]

[h, macro("relay@lib:trollbridge"): json.set("", "click", tbClick, "tried", "[]")]
