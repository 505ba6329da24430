[h: "The one selected token."]
[h: tbSelected = getSelected("json")]
[h, if(json.length(tbSelected) != 1), code: {
  [h, macro("stop@lib:trollbridge"): "Select the one token that acts, then press the button again."]
}]
[h: macro.return = json.get(tbSelected, 0)]
