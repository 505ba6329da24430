[h: "How a token stands to the players: seen; hidden, on their tracker too; or out of sight, which the tracker ignores."]
[h: tbId = json.get(macro.args, "token")]
[h: tbMap = json.get(macro.args, "map")]
[h: tbView = json.get(macro.args, "view")]
[h: return(getLayer(tbId, tbMap) != "GM", "hidden")]

[h: "MapTool tells a macro little of another map, so there a monster must be on the screen of the player who clicked."]
[h, if(json.get(tbView, "map") != tbMap), code: {
  [h: tbSeen = getMapVisible(tbMap) && (isPC(tbId, tbMap) || json.contains(json.get(tbView, "shown"), tbId))]
  [h: return(0, if(tbSeen, "seen", "out of sight"))]
}]

[h: return(getVisible(tbId) && !getOwnerOnlyVisible(tbId), "hidden")]
[h: return(getMapVisible(), "out of sight")]
[h, if(json.contains(tbView, "exposed")): return(json.contains(json.get(tbView, "exposed"), tbId), "out of sight")]
[h: return(json.contains(tbView, "eyes") && !isPC(tbId), "seen")]
[h, foreach(tbEye, json.get(tbView, "eyes")): return(json.isEmpty(canSeeToken(tbId, tbEye)), "seen")]
[h: macro.return = "out of sight"]
