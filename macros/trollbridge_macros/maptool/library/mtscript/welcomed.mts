[h: "Ends Set up, and says why, unless the reply is a welcome."]
[h: return(json.get(macro.args, "type") != "welcome", "")]
[h, macro("stop@lib:trollbridge"): json.get(macro.args, "text")]
