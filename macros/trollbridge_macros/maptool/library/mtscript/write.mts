[h: "Carries out one operation. A token, state or bar that is not there is passed over, as it would end the macro."]
[h: tbOperation = macro.args]
[h: tbKind = json.get(tbOperation, "kind")]
[h: tbId = json.get(tbOperation, "token")]
[h: tbKey = json.get(tbOperation, "key")]
[h: tbValue = json.get(tbOperation, "value")]
[h, macro("locate@lib:trollbridge"): tbId]
[h: tbMap = macro.return]
[h: return(tbMap != "", "")]

[h, if(tbKind == "value"): setProperty(tbKey, substring(tbValue, 2), tbId, tbMap)]
[h: tbStates = getTokenStates("json")]
[h, if(tbKind == "icon" && json.contains(tbStates, tbKey)): setState(tbKey, tbValue, tbId, tbMap)]
[h, if(tbKind == "initiative"), code: {
  [h, if(tbValue == ""): removeFromInitiative(tbId, tbMap); addToInitiative(0, tbValue, tbId, tbMap)]
}]

[h: return(tbKind == "bar", "")]
[h: tbGroups = json.get(getInfo("campaign"), "bars")]
[h, foreach(tbGroup, tbGroups), code: {
  [h, foreach(tbBar, json.get(tbGroups, tbGroup)), code: {
    [h, if(json.get(tbBar, "name") == tbKey): setBar(json.get(tbBar, "name"), tbValue, tbId, tbMap)]
  }]
}]
