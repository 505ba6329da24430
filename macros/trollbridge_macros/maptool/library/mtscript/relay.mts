[h: "Hands a click to one GM who has not yet had it. It passes from GM to GM until it reaches the one with the bridge."]
[h: tbParcel = macro.args]
[h, macro("gms@lib:trollbridge"): ""]
[h: tbUntried = json.difference(macro.return, json.get(tbParcel, "tried"))]
[h, if(json.isEmpty(tbUntried)), code: {
  [h: tbText = "The GM who runs the bridge is not connected, so nothing was done. Try again when they are, or have another GM run Set up."]
  [h, macro("miss@lib:trollbridge"): json.get(tbParcel, "click")]
  [h, macro("reply@lib:trollbridge"): json.set(tbParcel, "text", tbText + macro.return)]
  [h: return(0, "")]
}]

[h: tbMe = "t:" + getPlayerName()]
[h: tbTo = if(json.contains(tbUntried, tbMe), tbMe, json.get(tbUntried, 0))]
[h: tbLink = macroLinkText("serve@lib:trollbridge", "none", json.set(tbParcel, "to", tbTo), "")]

[h: "Every GM hears it and one takes it, since execLink reads a GM who is called GM as all of them."]
[h: "It is deferred so that the tracker has finished moving."]
[h: execLink(tbLink, 1, if(tbTo == tbMe, "self", "gm"))]
