[h: "Tells the bridge that an actor's turn in a round has begun."]
[h: return(json.get(macro.args, "actor") != "", "")]
[h, macro("send@lib:trollbridge"): json.set(macro.args, "action", "start-turn", "automatic", 1)]
