[h: "Who acts and on whom, as far as the wishes and the selection say. If either side might be the one to act, both ways are given."]
[h: tbCall = macro.args]
[h: tbForm = json.get(tbCall, "form")]
[h: tbTargets = json.get(tbCall, "targets")]
[h: tbActors = json.get(tbCall, "actors")]
[h: tbSelected = json.difference(getSelected("json"), tbTargets)]
[h: tbLead = json.get(tbCall, "lead")]
[h, if(!json.isEmpty(tbActors)): tbLead = json.get(tbActors, 0)]

[h: "A player cannot act with someone else's token, so to select one is to aim at it."]
[h, if(isGM()): tbUsable = tbSelected; tbUsable = json.intersection(tbSelected, getOwned(getPlayerName(), "json"))]
[h, if(tbLead == "" && json.length(tbUsable) == 1): tbLead = json.get(tbUsable, 0)]
[h, if(tbLead == ""), code: {
  [h, macro("lead@lib:trollbridge"): tbUsable]
  [h: tbLead = macro.return]
}]

[h: tbParty = "[]"]
[h: tbInvolved = if(tbLead == "", tbUsable, json.append(tbUsable, tbLead))]
[h, foreach(tbId, tbInvolved), code: {
  [h, macro("glance@lib:trollbridge"): tbId]
  [h, if(json.get(macro.return, "party")): tbParty = json.union(tbParty, json.append("[]", tbId))]
}]
[h: tbFoes = json.difference(tbUsable, tbParty)]
[h: tbBands = json.append("[]", tbParty, tbFoes)]
[h, if(tbLead != ""), code: {
  [h: tbBand = json.append("[]", tbLead)]
  [h: tbWhole = json.get(tbForm, "mob") && json.contains(tbUsable, tbLead)]
  [h, if(tbWhole): tbBand = if(json.contains(tbParty, tbLead), tbParty, tbFoes)]
  [h: tbInTurn = json.get(tbForm, "mob") && json.isEmpty(tbUsable) && tbLead == getInitiativeToken()]
  [h, if(tbInTurn && isGM()), code: {
    [h, macro("band@lib:trollbridge"): tbLead]
    [h: tbBand = macro.return]
  }]
  [h: tbBands = json.append("[]", if(json.isEmpty(tbActors), tbBand, tbActors))]
}]

[h: tbWays = "[]"]
[h, foreach(tbBand, tbBands), code: {
  [h: tbMay = json.length(tbBand) == 1 || (json.length(tbBand) > 1 && json.get(tbForm, "mob"))]
  [h: tbAimed = if(json.isEmpty(tbTargets), json.difference(tbSelected, tbBand), tbTargets)]
  [h, if(json.get(tbForm, "targeting") == "none"): tbAimed = "[]"]
  [h, if(tbMay): tbWays = json.append(tbWays, json.set("", "actors", tbBand, "targets", tbAimed))]
}]
[h: tbUnclear = tbLead == "" && json.get(tbForm, "targeting") == "none" && json.length(tbSelected) > 1]
[h, if(json.isEmpty(tbWays) || tbUnclear), code: {
  [h, macro("stop@lib:trollbridge"): "Select the one token that acts, then press the button again."]
}]
[h: macro.return = tbWays]
