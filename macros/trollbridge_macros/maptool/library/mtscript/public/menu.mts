[h: "The buttons as links in chat, for anyone whose Campaign panel lacks them."]
[h, macro("mine@lib:trollbridge"): ""]
[h, macro("tell@lib:trollbridge"): json.get(macro.return, "links")]
