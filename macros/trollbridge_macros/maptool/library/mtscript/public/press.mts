[h: "A button of the Campaign or GM panel was pressed."]
[h, macro("click@lib:trollbridge"): json.set("", "action", macro.args)]
