[h: "A link on a card was clicked. It holds a ready-made click, which may yet need an actor."]
[h: tbClick = macro.args]
[h, macro("mine@lib:trollbridge"): ""]
[h: tbForm = json.get(json.get(macro.return, "forms"), json.get(tbClick, "action"))]
[h, if(json.get(tbForm, "actor") == 1 && json.get(tbClick, "actor") == ""), code: {
  [h, macro("actor@lib:trollbridge"): ""]
  [h: tbClick = json.set(tbClick, "actor", macro.return)]
}]
[h, macro("send@lib:trollbridge"): tbClick]
