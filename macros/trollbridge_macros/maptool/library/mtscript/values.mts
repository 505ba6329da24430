[h: "Some properties of one token, as marked text: the token's own value, or else the campaign's default."]
[h: "What a token holds is read raw: evaluating it would run, as the GM, whatever a player had typed."]
[h: tbAsked = macro.args]
[h: tbId = json.get(tbAsked, "token")]
[h: tbMap = json.get(tbAsked, "map")]
[h: tbType = getPropertyType(tbId, tbMap)]
[h: tbValues = "{}"]
[h, foreach(tbPath, json.get(tbAsked, "paths")): tbValues = json.set(tbValues, tbPath,
  if(isPropertyEmpty(tbPath, tbId, tbMap), "t:" + getPropertyDefault(tbPath, tbType), "t:" + getRawProperty(tbPath, tbId, tbMap))
)]
[h: return(!matches(substring(tbValues, 1, length(tbValues) - 1), decode("@PLAIN@")), tbValues)]

[h: "A formula that is not worked out goes as it is, and the bridge refuses it by name."]
[h, foreach(tbPath, tbValues), code: {
  [h: tbComputed = isPropertyEmpty(tbPath, tbId, tbMap) && !matches(json.get(tbValues, tbPath), decode("@PLAIN@"))]
  [h, if(tbComputed), code: {
    [h, macro("arithmetic@lib:trollbridge"): json.set(tbAsked, "name", tbPath, "depth", 0)]
    [h, if(macro.return): tbValues = json.set(tbValues, tbPath, "t:" + getProperty(tbPath, tbId, tbMap))]
  }]
}]
[h: macro.return = tbValues]
