[h: "Opens an action's dialog, if it has anything to ask. Gives the actor, the targets and what was filled in."]
[h: tbForm = json.get(macro.args, "form")]
[h: tbOffers = json.get(macro.args, "offers")]
[h: tbList = json.get(macro.args, "list")]
[h: tbWho = json.get(macro.args, "heading")]
[h: return(tbList != "" || json.get(tbForm, "asks"), json.remove(json.get(tbOffers, 0), "label"))]

[h: tbLabels = "[]"]
[h: tbTicks = "tbTab3|More targets|More targets|TAB"]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbLabels = json.append(tbLabels, json.get(tbOffer, "label"))]
  [h, if(roll.count < 12): tbTicks = tbTicks + "##tbTick" + roll.count + "|0|" + json.get(tbOffer, "label") + "|CHECK"]
}]

[h: tbPick = 0]
[h: tbTab2 = ""]
[h: tbTab3 = ""]
[h: abort(input(
  json.get(tbForm, "head"),
  if(tbWho == "", "", "tbHeading|" + tbWho + "|Who|LABEL"),
  if(tbList == "", "", "tbPick|" + tbLabels + "|" + tbList + "|LIST|DELIMITER=JSON"),
  json.get(tbForm, "body"),
  if(json.get(tbForm, "several"), tbTicks, "")
))]

[h: tbChosen = json.remove(json.get(tbOffers, tbPick), "label")]
[h: tbTargets = json.get(tbChosen, "targets")]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbTicked = roll.count != tbPick && indexOf(tbTab3, "tbTick" + roll.count + "=1") >= 0]
  [h, if(tbTicked): tbTargets = json.merge(tbTargets, json.get(tbOffer, "targets"))]
}]
[h: macro.return = json.set(tbChosen, "targets", tbTargets, "filled", tbTab1 + tbTab2, "legend", json.get(tbForm, "legend"))]
