[h: "The box that paste.mts opened has been filled in."]
[h: tbWishes = decode(json.get(macro.args, "wishes"))]
[h: tbOptions = json.set("", json.get(tbWishes, "option"), "t:" + json.get(macro.args, "text"))]
[h, macro("click@lib:trollbridge"): json.set(json.remove(tbWishes, "option"), "options", tbOptions, "dialog", 0)]
