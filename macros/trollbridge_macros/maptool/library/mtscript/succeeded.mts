[h: "Ends every macro that led here, and says why, if a reply is a failure."]
[h: return(json.get(macro.args, "type") == "failure", "")]
[h, macro("stop@lib:trollbridge"): json.get(macro.args, "text")]
