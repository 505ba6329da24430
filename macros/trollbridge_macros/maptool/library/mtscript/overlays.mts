[h: "The names of the campaign's states and bars."]
[h: tbBars = "[]"]
[h: tbGroups = json.get(getInfo("campaign"), "bars")]
[h, foreach(tbGroup, tbGroups), code: {
  [h, foreach(tbBar, json.get(tbGroups, tbGroup)): tbBars = json.append(tbBars, json.get(tbBar, "name"))]
}]
[h: macro.return = json.set("", "states", getTokenStates("json"), "bars", tbBars)]
