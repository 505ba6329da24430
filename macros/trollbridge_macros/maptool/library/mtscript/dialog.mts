[h: "Opens an action's dialog, if it has anything to ask. Gives back the click, with its targets and what was filled in."]
[h: tbForm = json.get(macro.args, "form")]
[h: tbClick = json.get(macro.args, "click")]
[h: tbOffers = json.get(macro.args, "offers")]
[h: tbActor = json.get(tbClick, "actor")]
[h: tbFirst = json.get(tbOffers, 0)]
[h: tbChooses = json.length(tbOffers) > 1 || json.get(tbForm, "targeting") == "pick"]
[h: return(tbChooses || json.get(tbForm, "asks"), json.set(tbClick, "targets", json.get(tbFirst, "targets")))]

[h: tbLabels = "[]"]
[h: tbTicks = "tbTab3|More targets|More targets|TAB"]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbLabels = json.append(tbLabels, json.get(tbOffer, "label"))]
  [h, if(roll.count < 12): tbTicks = tbTicks + "##tbTick" + roll.count + "|0|" + json.get(tbOffer, "label") + "|CHECK"]
}]
[h: tbList = "tbPick|" + tbLabels + "|" + if(tbActor == "", "Who", "Target") + "|LIST|DELIMITER=JSON"]

[h: tbWho = if(tbChooses || json.get(tbForm, "targeting") == "none", "", json.get(tbFirst, "label"))]
[h, if(tbActor != ""), code: {
  [h, macro("label@lib:trollbridge"): tbActor]
  [h: tbWho = macro.return]
}]

[h: tbPick = 0]
[h: tbTab2 = ""]
[h: tbTab3 = ""]
[h: abort(input(
  json.get(tbForm, "head"),
  if(tbWho == "", "", "tbHeading|" + tbWho + "|Who|LABEL"),
  if(tbChooses, tbList, ""),
  json.get(tbForm, "body"),
  if(json.get(tbForm, "several"), tbTicks, "")
))]

[h: tbTargets = json.get(json.get(tbOffers, tbPick), "targets")]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbTicked = roll.count != tbPick && indexOf(tbTab3, "tbTick" + roll.count + "=1") >= 0]
  [h, if(tbTicked): tbTargets = json.merge(tbTargets, json.get(tbOffer, "targets"))]
}]
[h: macro.return = json.set(tbClick, "targets", tbTargets, "filled", tbTab1 + tbTab2, "legend", json.get(tbForm, "legend"))]
