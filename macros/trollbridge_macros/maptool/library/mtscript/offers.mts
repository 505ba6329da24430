[h: "The sets of targets to choose among, each with a label. One that is empty stands for everyone."]
[h: tbTargeting = json.get(json.get(macro.args, "form"), "targeting")]
[h: tbSelected = getSelected("json")]
[h: tbCount = json.length(tbSelected)]
[h: tbEveryone = json.set("", "label", "Everyone", "targets", "[]")]
[h: tbThese = json.set("", "label", "The " + tbCount + " selected tokens", "targets", tbSelected)]
[h, if(tbCount == 1), code: {
  [h, macro("label@lib:trollbridge"): json.get(tbSelected, 0)]
  [h: tbThese = json.set(tbThese, "label", macro.return)]
}]

[h, if(tbTargeting == "pick"), code: {
  [h, macro("candidates@lib:trollbridge"): macro.args]
  [h: return(0, macro.return)]
}]
[h, if(tbTargeting == "selected" && tbCount == 0), code: {
  [h, macro("stop@lib:trollbridge"): "Select one or more tokens, then press the button again."]
}]
[h: return(tbTargeting != "none" && tbCount > 0, json.append("[]", tbEveryone))]
[h: return(tbTargeting == "either", json.append("[]", tbThese))]

[h: "One token is often still selected from its turn. Several were selected on purpose."]
[h: macro.return = if(tbCount == 1, json.append("[]", tbEveryone, tbThese), json.append("[]", tbThese, tbEveryone))]
