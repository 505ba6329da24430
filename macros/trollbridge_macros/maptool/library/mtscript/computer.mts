[h: "What tells this computer from the others at the table."]
[h: macro.return = "t:" + json.get(getInfo("client"), "client id")]
