[h: "Whether none of some tokens is of the party."]
[h, foreach(tbId, macro.args), code: {
  [h, macro("glance@lib:trollbridge"): tbId]
  [h: return(!json.get(macro.return, "party"), 0)]
}]
[h: macro.return = 1]
