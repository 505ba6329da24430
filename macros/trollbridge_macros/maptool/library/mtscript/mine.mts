[h: "This user's forms and links. They are kept in the campaign, since a player's client cannot ask the bridge."]
[h: tbMenu = getLibProperty("menu", "lib:trollbridge")]
[h, if(json.isEmpty(tbMenu)): tbMadeFor = ""; tbMadeFor = json.get(tbMenu, "addon")]
[h, if(tbMadeFor != "@EDITION@"), code: {
  [h: tbSetUp = macroLink("Set up", "setUp@lib:trollbridge", "none", "", "")]
  [h: tbAdvice = if(isGM(), "Start the bridge, then click " + tbSetUp + ".", "Ask the GM to run Set up.")]
  [h, macro("stop@lib:trollbridge"): if(json.isEmpty(tbMenu), "This campaign is not set up yet. ", "This add-on is new to the campaign. ") + tbAdvice]
}]
[h: macro.return = json.get(tbMenu, if(isGM(), "gm", "player"))]
