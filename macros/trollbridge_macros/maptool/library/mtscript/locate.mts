[h: "The id of the map that holds a token, or nothing if the token is gone."]
[h: tbMaps = getTokenMapIDs(macro.args, "json")]
[h, if(json.isEmpty(tbMaps)): macro.return = ""; macro.return = json.get(tbMaps, 0)]
