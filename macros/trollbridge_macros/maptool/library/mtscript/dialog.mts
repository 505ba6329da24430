[h: "Opens an action's dialog, if it has anything to ask. Gives the actors, the targets and what was filled in."]
[h: tbCall = macro.args]
[h: tbForm = json.get(tbCall, "form")]
[h: tbOffers = json.get(tbCall, "offers")]
[h: tbList = json.get(tbCall, "list")]
[h: tbWho = json.get(tbCall, "heading")]
[h, if(json.contains(tbForm, "for_monsters")), code: {
  [h, macro("monsters@lib:trollbridge"): json.get(json.get(tbOffers, 0), "targets")]
  [h, if(macro.return): tbForm = json.merge(tbForm, json.get(tbForm, "for_monsters"))]
}]
[h: tbGiven = json.fields(json.get(json.get(tbCall, "click"), "options"), "json")]
[h: tbChosen = json.remove(json.get(tbOffers, 0), "label")]

[h: "A macro that names its actor may have more to do in this turn."]
[h: tbInTurn = json.get(tbForm, "takes_turn") && !json.contains(tbCall, "actor")]
[h, if(tbInTurn), code: {
  [h, macro("band@lib:trollbridge"): getInitiativeToken()]
  [h: tbInTurn = !json.isEmpty(json.intersection(macro.return, json.get(tbChosen, "actors")))]
}]
[h: tbHabit = "turn ends for " + getPlayerName()]
[h: tbEnds = getLibProperty(tbHabit, "lib:trollbridge") == 1]
[h, macro("moment@lib:trollbridge"): ""]
[h: tbMoment = macro.return]

[h: tbComplete = json.isEmpty(json.difference(json.get(tbForm, "required"), tbGiven))]
[h: tbWished = !json.isEmpty(tbGiven) || !json.isEmpty(json.get(tbCall, "targets"))]
[h: tbSettled = json.get(tbCall, "aimed") == 1 && (json.get(tbForm, "quick") || tbWished)]
[h: tbSettled = tbSettled || (json.get(tbForm, "quick") && !json.get(tbForm, "actor"))]
[h: tbOpens = tbList != "" || !tbComplete || (json.get(tbForm, "asks") && !tbSettled)]
[h, if(json.contains(tbCall, "dialog")): tbOpens = json.get(tbCall, "dialog") == 1]
[h: return(tbOpens, if(tbInTurn && tbEnds, json.set(tbChosen, "echo", tbMoment), tbChosen))]

[h: tbLabels = "[]"]
[h: tbTicks = "tbTab3|More targets|More targets|TAB"]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbLabels = json.append(tbLabels, json.get(tbOffer, "label"))]
  [h, if(roll.count < 16): tbTicks = tbTicks + "##tbTick" + roll.count + "|0|" + json.get(tbOffer, "label") + "|CHECK"]
}]

[h, macro("boxes@lib:trollbridge"): json.set("", "form", tbForm, "action", json.get(tbCall, "action"), "given", tbGiven, "actors", json.get(tbChosen, "actors"))]
[h: tbBody = json.get(macro.return, "body")]
[h: tbLegend = json.get(macro.return, "legend")]

[h: tbPick = 0]
[h: tbTab2 = ""]
[h: tbTab3 = ""]
[h: abort(input(
  json.get(tbForm, "head"),
  if(tbWho == "", "", "tbHeading|" + tbWho + "|Who|LABEL"),
  if(tbList == "", "", "tbPick|" + tbLabels + "|" + tbList + "|LIST|DELIMITER=JSON"),
  if(tbInTurn, "tbEnds|" + tbEnds + "|Then end the turn|CHECK", ""),
  tbBody,
  if(json.get(tbCall, "several") == 1, tbTicks, "")
))]

[h: tbChosen = json.remove(json.get(tbOffers, tbPick), "label")]
[h: tbTargets = json.get(tbChosen, "targets")]
[h, foreach(tbOffer, tbOffers), code: {
  [h: tbTicked = indexOf(tbTab3, "tbTick" + roll.count + "=1") >= 0]
  [h, if(tbTicked): tbTargets = json.merge(tbTargets, json.difference(json.get(tbOffer, "targets"), tbTargets))]
}]
[h, if(tbInTurn): setLibProperty(tbHabit, tbEnds, "lib:trollbridge")]
[h, if(tbInTurn && tbEnds): tbChosen = json.set(tbChosen, "echo", tbMoment)]
[h: macro.return = json.set(tbChosen, "targets", tbTargets, "filled", tbTab1 + tbTab2, "legend", tbLegend)]
