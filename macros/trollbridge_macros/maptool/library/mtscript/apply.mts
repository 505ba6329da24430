[h: "Checks every operation before it writes any, since MTScript cannot take back a macro that fails half way."]
[h: tbApply = macro.args]
[h: tbId = json.get(tbApply, "id")]
[h: tbOperations = json.get(tbApply, "operations")]

[h: tbClashes = "[]"]
[h, for(tbPlace, 0, json.length(tbOperations)), code: {
  [h, macro("clashes@lib:trollbridge"): json.get(tbOperations, tbPlace)]
  [h, if(macro.return): tbClashes = json.append(tbClashes, tbPlace)]
}]
[h: return(json.isEmpty(tbClashes), json.set("", "type", "conflict", "id", tbId, "operations", tbClashes))]

[h, macro("overlays@lib:trollbridge"): ""]
[h: tbOverlays = macro.return]
[h: tbSort = 0]
[h, foreach(tbOperation, tbOperations), code: {
  [h, macro("write@lib:trollbridge"): json.set(tbOverlays, "operation", tbOperation)]
  [h: tbSort = tbSort || json.get(tbOperation, "kind") == "initiative"]
}]
[h, if(tbSort), code: {
  [h: "Clearing a tracker that has been emptied sets its round back."]
  [h: tbEntries = json.get(getInitiativeList(), "tokens")]
  [h, if(json.isEmpty(tbEntries)): removeAllFromInitiative(); sortInitiative(0)]
}]

[h, if(tbId != getLibProperty("posted", "lib:trollbridge")), code: {
  [h, foreach(tbCard, json.get(tbApply, "cards")), code: {
    [h, macro("show@lib:trollbridge"): tbCard]
  }]
}]
[h: macro.return = json.set("", "type", "done", "id", tbId)]
