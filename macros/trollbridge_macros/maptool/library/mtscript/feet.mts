[h: "How many feet one unit of this map is. MapTool gives a unit no name, so only 5 or 10 to a cell are known to be feet."]
[h: tbPerCell = json.get(json.get(getInfo("map"), "grid"), "units per cell")]
[h: tbUnit = getLibProperty("unit at " + tbPerCell, "lib:trollbridge")]
[h, if(!json.isEmpty(tbUnit)): return(0, json.get(tbUnit, "feet"))]
[h: return(tbPerCell != 5 && tbPerCell != 10, 1)]

[h, if(!isGM()), code: {
  [h: tbLink = macroLink("Map units", "units@lib:trollbridge", "none", "", "")]
  [h: broadcast("<b>Trollbridge:</b> A player's click needs a distance. On their map, click " + tbLink + ".", "gm")]
  [h, macro("stop@lib:trollbridge"): "The GM has not yet said what this map's units are, and has now been asked. Press the button again when they have."]
}]
[h, macro("units@lib:trollbridge"): ""]
