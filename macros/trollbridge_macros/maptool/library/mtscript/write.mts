[h: "Carries out one operation. A token, state or bar that is not there is passed over, as it would end the macro."]
[h: tbOperation = json.get(macro.args, "operation")]
[h: tbKind = json.get(tbOperation, "kind")]
[h: tbId = json.get(tbOperation, "token")]
[h: tbKey = json.get(tbOperation, "key")]
[h: tbValue = json.get(tbOperation, "value")]
[h: tbPresent = json.contains(json.get(macro.args, if(tbKind == "bar", "bars", "states")), tbKey)]
[h, macro("locate@lib:trollbridge"): tbId]
[h: tbMap = macro.return]
[h: return(tbMap != "", "")]

[h, if(tbKind == "value"): setProperty(tbKey, substring(tbValue, 2), tbId, tbMap)]
[h, if(tbKind == "value" && tbKey == "@RECORD@ glance"), code: {
  [h, macro("adorn@lib:trollbridge"): json.set(tbOperation, "map", tbMap)]
}]
[h, if(tbKind == "icon" && tbPresent): setState(tbKey, tbValue, tbId, tbMap)]
[h, if(tbKind == "initiative"), code: {
  [h, if(tbValue == ""): removeFromInitiative(tbId, tbMap); addToInitiative(0, tbValue, tbId, tbMap)]
}]
[h, if(tbKind == "bar" && tbPresent), code: {
  [h, if(tbValue == ""): setBarVisible(tbKey, 0, tbId, tbMap); setBar(tbKey, tbValue, tbId, tbMap)]
}]
